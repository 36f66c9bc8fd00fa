"""Questions about whole repositories, in Cypher that every backend takes."""

from typing import Any

from ..model.schema import SHARED
from .store import Store, only_value

_COUNTED = {
    "files": "(n:File)",
    "functions": "(n:Function)",
    "classes": "(n:Class)",
    "modules": "(:File)-[:IMPORTS]->(n:Module)",
}
_CENSUS_LABELS = {"files": "File", "functions": "Function", "classes": "Class"}

Census = dict[str, Any]


def repositories(store: Store) -> list[str]:
    return sorted(_paths(store, "MATCH (n:Repository)"))


def counts(store: Store, root: str) -> dict[str, int]:
    """As `cgc stats` counts them."""
    reached = f"MATCH (:Repository {{path: $root}})-[:`CONTAINS`{store.any_depth}]->"
    return {
        name: only_value(store.rows(f"{reached}{pattern} RETURN count(DISTINCT n)", root=root))
        for name, pattern in _COUNTED.items()
    }


def census(store: Store, root: str) -> Census:
    """Changes with any index by cgc, and with nearly any other write. Unlike `counts`, it follows no edge."""
    stamps = store.rows("MATCH (n:Repository {path: $root}) RETURN n.indexed_at", root=root)
    found: Census = {"indexed": [stamp for (stamp,) in stamps]}
    for name, label in _CENSUS_LABELS.items():
        cypher = f"MATCH (n:{label}) WHERE n.path STARTS WITH $prefix RETURN count(n)"
        found[name] = only_value(store.rows(cypher, prefix=f"{root.rstrip('/')}/"))
    return found


def folders(store: Store, prefix: str) -> set[str]:
    return _paths(store, "MATCH (n:Directory) WHERE n.path STARTS WITH $prefix", prefix=prefix)


def held_paths(store: Store, root: str, prefix: str) -> set[str]:
    """Every path that a node under `root` has, linked to the repository or not."""
    # A symbolic link's file goes by its target's path, which may lie anywhere.
    paths = _paths(store, "MATCH (:Repository {path: $root})-[:`CONTAINS`]->(n:File)", root=root)
    for label in set(store.labels()).difference(SHARED):
        paths |= _paths(store, f"MATCH (n:`{label}`) WHERE n.path STARTS WITH $prefix", prefix=prefix)
    return paths


def _paths(store: Store, match: str, **parameters: str) -> set[str]:
    return set(only_value(store.rows(f"{match} RETURN collect(DISTINCT n.path)", **parameters)) or ())
