"""Where some owners' nodes and edges in the database differ from the wanted ones."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from ..database.store import Change, HeldEdge, HeldNode, Store, grouped, present
from ..model.graph import Edge, Node
from ..model.schema import SHARED, Properties
from .ownership import Ownership
from .pairing import pair_up
from .scope import Owned, Scope


@dataclass
class NodeDifference:
    missing: list[Node] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    extra: list[HeldNode] = field(default_factory=list)
    # What becomes of a shared node depends on who else uses it, which is known only once the edges are right.
    shared_changed: list[Change] = field(default_factory=list)
    shared_extra: list[HeldNode] = field(default_factory=list)

    def owners(self) -> set[str]:
        wanted = [*self.missing, *(node for _, node in self.changed)]
        return {node.owner for node in wanted} | {held.properties["path"] for held in self.extra}

    def with_reused_identities(self) -> set[str]:
        """The owners in which an identity passes from one symbol to another, so that an equal edge is not the same."""
        given_up = {held.key for held, node in self.changed if held.key != node.key} | {held.key for held in self.extra}
        return {node.owner for node in (*self.missing, *(node for _, node in self.changed)) if node.key in given_up}


def node_difference(store: Store, scope: Scope, owned: Owned, ownership: Ownership) -> NodeDifference:
    difference = NodeDifference()
    pairs, unwanted, difference.missing = pair_up(scope.held_nodes(store), scope.wanted_nodes(owned))
    for held, node in pairs:
        differs = held.key != node.key or held.properties != present(node.properties)
        if differs and ownership.may_update(held):
            (difference.shared_changed if node.label in SHARED else difference.changed).append(Change(held, node))
    for held in unwanted:
        if held.label in SHARED:
            if ownership.may_update(held):
                difference.shared_extra.append(held)
        elif ownership.may_delete(held):
            difference.extra.append(held)
    return difference


def edge_difference(
    store: Store, scope: Scope, owned: Owned, ownership: Ownership, edited: Collection[str]
) -> tuple[list[Edge], list[HeldEdge]]:
    """The missing and the extra edges, duplicates counted."""
    wanted = filter(store.accepts, scope.wanted_edges(owned))
    unmatched = grouped(
        scope.held_edges(store), lambda edge: (edge.kind, edge.source, edge.target, frozen(edge.properties))
    )
    if not unmatched:
        return list(wanted), []
    missing = []
    for edge in wanted:
        if equal_edges := unmatched.get((edge.kind, edge.source.key, edge.target.key, frozen(edge.properties))):
            equal_edges.pop()
        else:
            missing.append(edge)
    left_over = (edge for equal_edges in unmatched.values() for edge in equal_edges)
    return missing, [edge for edge in left_over if ownership.may_unlink(edge, edited)]


def frozen(properties: Properties) -> frozenset[tuple[str, Any]]:
    return frozenset(
        (name, tuple(value) if isinstance(value, list | tuple) else value)
        for name, value in properties.items()
        if value is not None
    )
