"""A property graph in memory, with the few operations that cgc's statements need."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .schema import SHARED, Key, Properties, Schema, identity

Values = tuple[Any, ...]
SHARED_OWNER = ""


class Node:
    __slots__ = ("key", "label", "links", "properties")

    def __init__(self, key: Key, properties: Properties) -> None:
        self.key = key
        self.label: str = key[0]
        self.properties = properties
        # Outgoing edges by kind and target, then by the values that they were merged on.
        self.links: dict[tuple[str, Node], dict[Values, Properties]] = {}

    @property
    def owner(self) -> str:
        """The path that this node and its outgoing edges are synced with."""
        return SHARED_OWNER if self.label in SHARED else str(self.properties["path"])

    def edges(self) -> Iterator["Edge"]:
        for (kind, target), parallel in self.links.items():
            for properties in parallel.values():
                yield Edge(kind, self, target, properties)

    def merge_edge(self, kind: str, target: "Node", fields: tuple[str, ...], values: Values) -> Properties:
        parallel = self.links.setdefault((kind, target), {})
        if parallel and not fields:
            return next(iter(parallel.values()))
        if values not in parallel:
            parallel[values] = dict(zip(fields, values, strict=True))
        return parallel[values]


class Edge(NamedTuple):
    kind: str
    source: Node
    target: Node
    properties: Properties


class Graph:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.nodes: dict[Key, Node] = {}
        self._labelled: dict[str, list[Node]] = defaultdict(list)
        self._indexes: dict[str, dict[tuple[str, ...], dict[Values, list[Node]]]] = defaultdict(dict)

    def merge(self, label: str, values: Values) -> tuple[Node, bool]:
        """The node with this identity, and whether it is new."""
        key = self.schema.key(label, values)
        if key in self.nodes:
            return self.nodes[key], False
        node = self.nodes[key] = Node(key, dict(zip(identity(label), values, strict=True)))
        self._labelled[label].append(node)
        for fields, index in self._indexes[label].items():
            _enter(index, fields, node)
        return node, True

    def match(self, label: str, fields: tuple[str, ...], values: Values) -> Sequence[Node]:
        """`fields` must be part of the label's identity: other properties change, and an index would not follow."""
        indexes = self._indexes[label]
        if fields not in indexes:
            indexes[fields] = {}
            for node in self._labelled[label]:
                _enter(indexes[fields], fields, node)
        return indexes[fields].get(values, ())

    def by_owner(self) -> dict[str, list[Node]]:
        owned = defaultdict(list)
        for node in self.nodes.values():
            owned[node.owner].append(node)
        return dict(owned)


def _enter(index: dict[Values, list[Node]], fields: tuple[str, ...], node: Node) -> None:
    index.setdefault(tuple(map(node.properties.get, fields)), []).append(node)
