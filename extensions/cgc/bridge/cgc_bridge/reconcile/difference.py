"""Where some owners' nodes and edges in the database differ from the wanted ones."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from ..database.store import HeldEdge, HeldNode, Store, grouped, present
from ..model.graph import Edge, Node
from ..model.schema import SHARED, Properties
from .scope import Owned, Scope
from .territory import Territory


@dataclass
class NodeDifference:
    missing: list[Node] = field(default_factory=list)
    changed: list[tuple[HeldNode, Node]] = field(default_factory=list)
    extra: list[HeldNode] = field(default_factory=list)
    # What becomes of a shared node depends on who else uses it, which is known only once the edges are right.
    shared_changed: list[tuple[HeldNode, Node]] = field(default_factory=list)
    shared_extra: list[HeldNode] = field(default_factory=list)

    def owners(self) -> set[str]:
        wanted = [*self.missing, *(node for _, node in self.changed)]
        return {node.owner for node in wanted} | {held.properties["path"] for held in self.extra}


def node_difference(store: Store, scope: Scope, owned: Owned, territory: Territory) -> NodeDifference:
    difference = NodeDifference()
    unmatched = {node.key: node for node in scope.wanted_nodes(owned)}
    for held in store.nodes(scope.owners):
        # Popping makes a second node of one identity an extra one.
        node, shared = unmatched.pop(held.key, None), held.key[0] in SHARED
        if node is not None:
            if held.properties != present(node.properties) and territory.may_update(held):
                (difference.shared_changed if shared else difference.changed).append((held, node))
        elif shared:
            if territory.may_update(held):
                difference.shared_extra.append(held)
        elif territory.may_delete(held):
            difference.extra.append(held)
    difference.missing = list(unmatched.values())
    return difference


def edge_difference(
    store: Store, scope: Scope, owned: Owned, territory: Territory, edited: Collection[str]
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
        if twins := unmatched.get((edge.kind, edge.source.key, edge.target.key, frozen(edge.properties))):
            twins.pop()
        else:
            missing.append(edge)
    return missing, [edge for twins in unmatched.values() for edge in twins if territory.may_unlink(edge, edited)]


def frozen(properties: Properties) -> frozenset[tuple[str, Any]]:
    return frozenset(
        (name, tuple(value) if isinstance(value, list | tuple) else value)
        for name, value in properties.items()
        if value is not None
    )
