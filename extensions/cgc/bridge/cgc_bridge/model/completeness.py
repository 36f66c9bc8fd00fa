"""A cheap check that a built graph holds the files and symbols of its parse results."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..parsing.parser import Entry
from .graph import Graph

NodeCounts = dict[tuple[str, str], int]
"""A number of nodes, by label and path."""

_LABELS = {"functions": "Function", "classes": "Class", "variables": "Variable"}


class IncompleteGraph(Exception):
    pass


def fewest_nodes(entries: Sequence[Entry]) -> NodeCounts:
    """Symbols on one line can share a node, so it is the lines that are counted."""
    counts: NodeCounts = {}
    for entry in entries:
        if entry.parsed.get("unsupported"):
            continue
        path = Path(entry.parsed["path"]).resolve().as_posix()
        counts["File", path] = 1
        if "error" not in entry.parsed:
            for kind, label in _LABELS.items():
                counts[label, path] = len({symbol.get("line_number") for symbol in entry.parsed.get(kind) or ()})
    return counts


def check_complete(graph: Graph, fewest: NodeCounts) -> None:
    held = Counter((node.label, node.properties.get("path")) for node in graph.nodes.values())
    for (label, path), count in fewest.items():
        if held[label, path] < count:
            raise IncompleteGraph(f"it holds {held[label, path]} of the {count} {label} nodes of {path}")
