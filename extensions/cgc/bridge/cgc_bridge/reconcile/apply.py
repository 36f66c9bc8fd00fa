"""Makes the database hold the wanted nodes and edges of some owners, whatever it held before.

Nothing here assumes an earlier state, so a write that was cut short is finished by running it again, and the batches
that it committed are not written twice.
"""

from collections.abc import Callable, Sequence
from typing import Any

from ..database.store import EdgeTable, HeldEdge, Store, batches, grouped, table_of
from ..model.graph import SHARED_OWNER
from ..model.schema import SHARED
from ..protocol import Progress
from .difference import NodeDifference, edge_difference, node_difference
from .ownership import Ownership
from .scope import Owned, Scope

# Small enough that SIGINT, which waits for the running statement, takes effect within a second.
BATCH = 4096

Step = tuple[Callable[[Any, Sequence[Any]], None], dict[Any, list[Any]]]
"""A write, and its rows by table."""


def reconcile(
    store: Store, scope: Scope, owned: Owned, ownership: Ownership, edited: set[str], progress: Progress
) -> None:
    nodes = node_difference(store, scope, owned, ownership)
    edited = edited | nodes.owners()

    def outlasts_its_node(edge: HeldEdge) -> bool:
        """Our own edges within the scope need no saving, since all of them are written below."""
        start = SHARED_OWNER if edge.source_label in SHARED else edge.source_path
        return start not in scope.owners or not ownership.may_unlink(edge, edited)

    repository = [change for change in nodes.changed if change.wanted.label == "Repository"]
    others = [change for change in nodes.changed if change.wanted.label != "Repository"]
    _run("removing symbols", progress, (store.delete_nodes, grouped(nodes.extra, lambda held: held.label)))
    deleted = store.change_nodes(others, outlasts_its_node)
    _run(
        "writing symbols",
        progress,
        (store.update_nodes, {"Repository": repository}),
        (store.create_nodes, grouped([*nodes.missing, *deleted], lambda node: node.label)),
    )
    # Read only now: deleting a node took its edges with it.
    scope = scope.with_callers_of(nodes.with_reused_identities(), owned)
    missing, extra = edge_difference(store, scope, owned, ownership, edited)
    _run(
        "writing links",
        progress,
        (store.delete_edges, grouped(extra, table_of)),
        (store.create_edges, grouped(missing, lambda edge: EdgeTable(edge.kind, edge.source.label, edge.target.label))),
    )
    _settle_shared(store, nodes, ownership)


def _run(phase: str, progress: Progress, *steps: Step) -> None:
    done, total = 0, sum(len(rows) for _, tables in steps for rows in tables.values())
    for write, tables in steps:
        for table, rows in tables.items():
            for batch in batches(rows, BATCH):
                write(table, batch)
                done += len(batch)
                progress(phase, done, total)


def _is_foreign_neighbour(label: str, is_inside: bool | None) -> bool:
    """`is_inside` is None for a neighbour without a path, which counts as foreign unless it is a shared node too."""
    return label not in SHARED if is_inside is None else not is_inside


def _settle_shared(store: Store, nodes: NodeDifference, ownership: Ownership) -> None:
    """Deletes the shared nodes that nothing uses any more, and corrects those that only we use."""
    extra = grouped(nodes.shared_extra, lambda held: held.label)
    changed = grouped(nodes.shared_changed, lambda change: change.wanted.label)
    for label in {*extra, *changed}:
        neighbours = list(store.neighbours(label, ownership.prefix))
        used = {key for key, _, _ in neighbours}
        by_others = {key for key, other, inside in neighbours if _is_foreign_neighbour(other, inside)}
        if orphans := [held for held in extra[label] if held.key not in used]:
            store.delete_nodes(label, orphans)
        if ours := [change for change in changed[label] if change.held.key not in by_others]:
            store.update_nodes(label, ours)
