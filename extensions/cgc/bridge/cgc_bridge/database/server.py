"""Neo4j and FalkorDB: no tables, and nodes addressed by the server's own ids.

Matching on a node's identity would go through an index that FalkorDB loses whenever it restarts.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from ..model.graph import SHARED_OWNER, Edge, Node
from ..model.schema import SHARED, Key, identity
from .store import Change, EdgeTable, HeldEdge, HeldNode, batches, grouped, only_value, present

PATHS_PER_READ = 200
NODES_PER_WRITE = 5000
_IDENTITY_FIELDS = sorted({field for label in (*SHARED, "Parameter", "Function") for field in identity(label)})


class ServerStore(ABC):
    any_depth = "*"
    id: str
    """The Cypher function that gives a node's or an edge's id."""

    def __init__(self) -> None:
        self._ids: dict[Key, Any] = {}

    @abstractmethod
    def rows(self, cypher: str, **parameters: Any) -> list[Any]: ...

    def _collect(self, clauses: str, values: str, **parameters: Any) -> list[Any]:
        """All in one row, because a FalkorDB server may be set to cut a long result short without saying so."""
        return list(only_value(self.rows(f"{clauses} RETURN collect({values})", **parameters)))

    def labels(self) -> list[str]:
        return [label for (label,) in self.rows("CALL db.labels()") if label.isidentifier()]

    def _starting_at(
        self, label: str, owners: Collection[str], clauses: str, values: str, **parameters: Any
    ) -> Iterator[Any]:
        if label not in SHARED:
            for paths in batches(list(owners), PATHS_PER_READ):
                yield from self._collect(
                    f"MATCH (a:`{label}`) WHERE a.path IN $paths {clauses}", values, paths=paths, **parameters
                )
        elif SHARED_OWNER in owners:
            yield from self._collect(f"MATCH (a:`{label}`) {clauses}", values)

    def nodes(self, owners: Collection[str]) -> Iterator[HeldNode]:
        for label in self.labels():
            for handle, properties in self._starting_at(label, owners, "", f"[{self.id}(a), properties(a)]"):
                yield HeldNode((label, *map(properties.get, identity(label))), dict(properties), handle)

    def edges(self, owners: Collection[str], targets: Collection[str] = ()) -> Iterator[HeldEdge]:
        link = "MATCH (a)-[r]->(b)" + (" WITH a, r, b WHERE b.path IN $targets" if targets else "")
        for label in self.labels():
            values = (
                f"[type(r), {_listed('a', identity(label))}, a.path, labels(b)[0], {_listed('b', _IDENTITY_FIELDS)}, "
                f"properties(r), [{self.id}(a), {self.id}(r)]]"
            )
            for row in self._starting_at(label, owners, link, values, targets=list(targets)):
                kind, source, source_path, target_label, target_values, properties, handle = row
                if targets and target_label in SHARED:
                    continue
                target = dict(zip(_IDENTITY_FIELDS, target_values, strict=True))
                target_key = (target_label, *map(target.get, identity(target_label)))
                yield HeldEdge(
                    kind, (label, *source), target_key, dict(properties), source_path, target["path"], handle
                )

    def neighbours(self, label: str, prefix: str) -> Iterator[tuple[Key, str, bool | None]]:
        values = f"DISTINCT [{_listed('a', identity(label))}, labels(b)[0], b.path STARTS WITH $prefix]"
        for key, other, inside in self._collect(f"MATCH (a:`{label}`)--(b)", values, prefix=prefix):
            yield (label, *key), other, inside

    def contradicts_itself(self, prefix: str) -> bool:
        return False

    def settle_contradictions(self, prefix: str) -> None:
        return None

    def accepts(self, edge: Edge) -> bool:
        return True

    def create_nodes(self, label: str, nodes: Sequence[Node]) -> None:
        rows = [[index, present(node.properties)] for index, node in enumerate(nodes)]
        create = f"UNWIND $rows AS row CREATE (a:`{label}`) SET a = row[1]"
        for index, handle in self._collect(create, f"[row[0], {self.id}(a)]", rows=rows):
            self._ids[nodes[index].key] = handle

    def update_nodes(self, label: str, changes: Sequence[Change]) -> None:
        self._write([[held.handle, present(node.properties)] for held, node in changes], "SET a = row[1]")

    def change_nodes(self, changes: Sequence[Change], keeps: Callable[[HeldEdge], bool]) -> list[Node]:
        # No two nodes may have one identity even for a moment, so one that is in another's way steps aside first.
        taken = {node.key for _, node in changes}
        in_the_way = [held for held, node in changes if held.key != node.key and held.key in taken]
        for batch in batches(in_the_way, NODES_PER_WRITE):
            self._write([[held.handle] for held in batch], "SET a.occurrence_index = -1 - a.occurrence_index")
        for label, group in grouped(changes, lambda change: change.wanted.label).items():
            for changed in batches(group, NODES_PER_WRITE):
                self.update_nodes(label, changed)
        return []

    def delete_nodes(self, label: str, nodes: Sequence[HeldNode]) -> None:
        self._write([[node.handle] for node in nodes], "DETACH DELETE a")

    def create_edges(self, table: EdgeTable, edges: Sequence[Edge]) -> None:
        self._look_up({end for edge in edges for end in (edge.source, edge.target) if end.key not in self._ids})
        rows = [[self._ids[edge.source.key], self._ids[edge.target.key], present(edge.properties)] for edge in edges]
        create = f"WITH a, row, row[1] AS y MATCH (b) WHERE {self.id}(b) = y CREATE (a)-[r:`{table.kind}`]->(b)"
        has_properties = any(properties for _source, _target, properties in rows)
        self._write(rows, f"{create} SET r = row[2]" if has_properties else create)

    def delete_edges(self, table: EdgeTable, edges: Sequence[HeldEdge]) -> None:
        ids_by_source = defaultdict(list)
        for edge in edges:
            source_id, edge_id = edge.handle
            ids_by_source[source_id].append(edge_id)
        rows = [[source_id, edge_ids] for source_id, edge_ids in ids_by_source.items()]
        self._write(rows, f"WITH a, row MATCH (a)-[r:`{table.kind}`]->() WHERE {self.id}(r) IN row[1] DELETE r")

    def _write(self, rows: list[list[Any]], clauses: str) -> None:
        # FalkorDB seeks by id only for a plain variable. Given `row[0]` it scans every node for every row.
        self.rows(f"UNWIND $rows AS row WITH row, row[0] AS x MATCH (a) WHERE {self.id}(a) = x {clauses}", rows=rows)

    def _look_up(self, nodes: set[Node]) -> None:
        for label, group in grouped(nodes, lambda node: node.label).items():
            values = f"[{_listed('a', identity(label))}, {self.id}(a)]"
            for key, handle in self._starting_at(label, {node.owner for node in group}, "", values):
                self._ids.setdefault((label, *key), handle)


class FalkorStore(ServerStore):
    id = "id"

    def __init__(self, graph: Any) -> None:
        super().__init__()
        self._graph = graph

    def rows(self, cypher: str, **parameters: Any) -> list[Any]:
        from falkordb.helpers import stringify_param_value

        values = " ".join(f"{name}={stringify_param_value(value)}" for name, value in parameters.items())
        # FalkorDB reads a query only up to a NUL, so one in a source file would fail every sync.
        header = f"CYPHER {values} ".replace("\0", "\ufffd") if parameters else ""
        return list(self._graph.query(header + cypher).result_set)

    def ask(self, cypher: str, root: str, timeout_ms: int) -> tuple[list[str], Iterator[Sequence[Any]]]:
        result = self._graph.ro_query(cypher, {"root": root}, timeout=timeout_ms)
        return [name for _, name in result.header], iter(result.result_set)


class Neo4jStore(ServerStore):
    id = "elementId"

    def __init__(self, session: Any) -> None:
        super().__init__()
        self._session = session

    def rows(self, cypher: str, **parameters: Any) -> list[Any]:
        return list(self._session.run(cypher, parameters).values())

    def ask(self, cypher: str, root: str, timeout_ms: int) -> tuple[list[str], Iterator[Sequence[Any]]]:
        from neo4j import Query

        result = self._session.run(Query(cypher, timeout=timeout_ms / 1000), {"root": root})
        return list(result.keys()), iter(result)


def _listed(variable: str, fields: Sequence[str]) -> str:
    return f"[{', '.join(f'{variable}.{field}' for field in fields)}]"
