"""What the sync needs from a database."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from ..model.graph import Edge, Node
from ..model.schema import Key, Properties, label_of

Item = TypeVar("Item")
Group = TypeVar("Group", bound=Hashable)


class EdgeTable(NamedTuple):
    """The edges of one kind from the nodes of one label to those of another."""

    kind: str
    source: str
    target: str


class HeldNode(NamedTuple):
    """A node as the database holds it."""

    key: Key
    properties: Properties
    handle: Any
    """What the store that read it needs in order to find it again."""

    @property
    def label(self) -> str:
        return label_of(self.key)


class HeldEdge(NamedTuple):
    kind: str
    source: Key
    target: Key
    properties: Properties
    source_path: str | None
    target_path: str | None
    handle: Any

    @property
    def source_label(self) -> str:
        return label_of(self.source)

    @property
    def target_label(self) -> str:
        return label_of(self.target)


class Change(NamedTuple):
    held: HeldNode
    wanted: Node


class Store(Protocol):
    """`owners` are paths, and `SHARED_OWNER` among them stands for all shared nodes of the database."""

    any_depth: str
    """What follows an edge's kind in a pattern, to reach every node at the end of a chain of them."""

    def rows(self, cypher: str, **parameters: Any) -> list[Any]: ...

    def ask(self, cypher: str, root: str, timeout_ms: int) -> tuple[list[str], Iterator[Sequence[Any]]]:
        """The columns and rows of a user's query, which the engine itself keeps from writing."""

    def labels(self) -> list[str]:
        """The labels that a node of a repository may have in this database."""

    def nodes(self, owners: Collection[str]) -> Iterator[HeldNode]: ...

    def edges(self, owners: Collection[str], targets: Collection[str] = ()) -> Iterator[HeldEdge]:
        """The edges that start at those nodes; with `targets`, only those that end at a node which they own."""

    def neighbours(self, label: str, prefix: str) -> Iterator[tuple[Key, str, bool | None]]:
        """For the nodes of a shared label: each neighbour's label, and whether its path, if any, has this prefix."""

    def contradicts_itself(self, prefix: str) -> bool:
        """Whether an edge that starts under this prefix reads differently from its two ends."""

    def settle_contradictions(self, prefix: str) -> None:
        """Makes each such edge read the same from both ends, though maybe still wrongly. Call it before reading any."""

    def accepts(self, edge: Edge) -> bool: ...

    def create_nodes(self, label: str, nodes: Sequence[Node]) -> None: ...

    def update_nodes(self, label: str, changes: Sequence[Change]) -> None:
        """Sets properties in place. Only for labels with few nodes, and for no part of an identity."""

    def change_nodes(self, changes: Sequence[Change], keeps: Callable[[HeldEdge], bool]) -> list[Node]:
        """Makes each held node the wanted one, identity included, with at least those of its edges that it `keeps`.

        Returns the nodes that it has only deleted, for the caller to create.
        """

    def delete_nodes(self, label: str, nodes: Sequence[HeldNode]) -> None: ...

    def create_edges(self, table: EdgeTable, edges: Sequence[Edge]) -> None: ...

    def delete_edges(self, table: EdgeTable, edges: Sequence[HeldEdge]) -> None: ...


def table_of(edge: HeldEdge) -> EdgeTable:
    return EdgeTable(edge.kind, edge.source_label, edge.target_label)


def only_value(rows: list[Any]) -> Any:
    """The result of a query that returns one row with one column."""
    [[value]] = rows
    return value


def present(properties: Properties) -> Properties:
    """No backend tells a null property from an absent one."""
    return {name: value for name, value in properties.items() if value is not None}


def grouped(items: Iterable[Item], by: Callable[[Item], Group]) -> dict[Group, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[by(item)].append(item)
    return groups


def batches(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))
