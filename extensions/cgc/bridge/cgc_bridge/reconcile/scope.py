"""The part of a repository that a sync looks at."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from ..database.store import HeldEdge, HeldNode, Store
from ..model.graph import SHARED_OWNER, Edge, Node
from ..model.schema import Key

Owned = dict[str, list[Node]]


@dataclass(frozen=True)
class Scope:
    owners: Collection[str]
    """With all their nodes and outgoing edges."""
    callers: Collection[str] = ()
    """Unchanged in themselves, so only their edges count: those to `targets`, or all if none is given."""
    targets: Collection[str] = ()
    shared: Collection[Key] = ()
    """Single shared nodes, without their edges. `SHARED_OWNER` among the owners stands for all, with their edges."""

    def with_callers_of(self, targets: Collection[str], owned: Owned) -> "Scope":
        if not targets:
            return self
        callers = {
            owner
            for owner, nodes in owned.items()
            if owner != SHARED_OWNER
            and owner not in self.owners
            and any(end.owner in targets for node in nodes for _, end in node.links)
        }
        reads_all_edges = self.callers and not self.targets
        all_targets = () if reads_all_edges else {*self.targets, *targets}
        return replace(self, callers={*self.callers, *callers}, targets=all_targets)

    def wanted_nodes(self, owned: Owned) -> Iterator[Node]:
        yield from self._owned_nodes(owned)
        yield from (node for node in owned.get(SHARED_OWNER, ()) if node.key in self.shared)

    def held_nodes(self, store: Store) -> Iterator[HeldNode]:
        yield from store.nodes(self.owners)
        if self.shared:
            yield from (node for node in store.nodes([SHARED_OWNER]) if node.key in self.shared)

    def _owned_nodes(self, owned: Owned) -> Iterator[Node]:
        return (node for owner, nodes in owned.items() if owner in self.owners for node in nodes)

    def wanted_edges(self, owned: Owned) -> Iterator[Edge]:
        for node in self._owned_nodes(owned):
            yield from node.edges()
        for caller in self.callers:
            for node in owned[caller]:
                yield from (edge for edge in node.edges() if not self.targets or edge.target.owner in self.targets)

    def held_edges(self, store: Store) -> Iterator[HeldEdge]:
        yield from store.edges(self.owners)
        if self.callers:
            yield from store.edges(self.callers, self.targets)
