"""Says which files the database holds differently from a fresh index. Writes nothing."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Any

from ..database import overview
from ..database.connect import connect, exists
from ..database.store import HeldNode, Store
from ..database.target import find_target
from ..model.build import build
from ..model.graph import SHARED_OWNER, Graph, Node
from ..model.schema import Key, Properties, label_of
from ..priority import lower_priority
from ..protocol import Progress, Request
from ..reconcile.difference import edge_difference, frozen, node_difference
from ..reconcile.ownership import Ownership
from ..reconcile.scope import Scope

# A restarted FalkorDB Lite leaves these out of cgc's own index, and they say nothing that the symbols do not.
STRUCTURE = ("CONTAINS", "HAS_PARAMETER", "Parameter", "Directory")
FOLDERS = ("Repository", "Directory")


def run(request: Request, progress: Progress) -> dict[str, Any]:
    lower_priority()
    folder = Path(request["root"]).resolve(strict=True)
    target = find_target(request.get("context"), folder)
    if not exists(target):
        return {"differing": sorted(file["path"] for file in request["files"]), "equal": False}
    graph = build(folder, request["files"], target.schema, progress)
    with connect(target, writing=False) as store:
        repositories = overview.repositories(store)
        ownership = Ownership(folder.as_posix(), repositories, graph.by_owner())
        differing = _differing(store, graph, ownership, STRUCTURE if target.backend == "falkordb" else ())
        is_sound = ownership.root in repositories and not store.contradicts_itself(ownership.prefix)
        folders = overview.folders(store, ownership.prefix)
    folders |= {node.owner for node in graph.nodes.values() if node.label in FOLDERS}
    return {
        "differing": sorted(path.removeprefix(ownership.prefix) for path in differing - folders),
        "equal": is_sound and not differing,
    }


def _differing(store: Store, graph: Graph, ownership: Ownership, ignored: Collection[str]) -> set[str]:
    owned = graph.by_owner()
    scope = Scope({*owned, *overview.held_paths(store, ownership.root, ownership.prefix)} - {SHARED_OWNER})
    nodes = node_difference(store, scope, owned, ownership)
    paths = {node.owner for node in nodes.missing if node.label not in ignored}
    paths |= {held.properties["path"] for held in nodes.extra if held.label not in ignored}
    paths |= {node.owner for held, node in nodes.changed if not _equal_enough(held, node)}

    def loosely(kind: str, source: Key, target: Key, properties: Properties) -> tuple[Any, ...]:
        """cgc picks at random among same-named definitions in one scope, so they count as one target."""
        node = graph.nodes.get(target)
        place = node and tuple(map(node.properties.get, ("path", "name", "class_context", "context")))
        return kind, source, label_of(target), place or target, frozen(properties)

    missing, extra = edge_difference(store, scope, owned, ownership, ())
    balance = Counter((e.source.owner, *loosely(e.kind, e.source.key, e.target.key, e.properties)) for e in missing)
    balance.subtract((e.source_path, *loosely(e.kind, e.source, e.target, e.properties)) for e in extra)
    return paths | {path for (path, kind, *_), count in balance.items() if count and kind not in ignored}


def _equal_enough(held: HeldNode, node: Node) -> bool:
    """Whether the two differ only as two indexes of the same files can."""
    if node.label == "Repository":
        return True
    # cgc keeps one of a line's several assignments to a variable, at random. None of them is empty.
    none_emptied = all(held.properties.get(name) for name, value in node.properties.items() if value)
    return node.label == "Variable" and held.key == node.key and none_emptied
