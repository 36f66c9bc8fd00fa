"""Kuzu and Ladybug: typed tables, addressed by primary key."""

import functools
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import nullcontext
from typing import Any

from ..model.graph import SHARED_OWNER, Edge, Node
from ..model.schema import SHARED, Key, Properties, table_schema
from .engine import Engine
from .refill import directions_differ, list_columns
from .store import Change, EdgeTable, HeldEdge, HeldNode, grouped, present, table_of
from .transaction import Transaction, primary_key

# The engine searches a list once for every row, and for a join it reads whole tables. Past this the join is quicker.
MAX_SEARCHED = 300


class EmbeddedStore:
    # Listing every path fills a buffer pool of 256 MB in a repository of under 1,000 files.
    any_depth = "* SHORTEST"

    def __init__(self, engine: Engine, transaction: Transaction | None = None) -> None:
        self._engine = engine
        self.transaction = transaction or Transaction(engine)

    def rows(self, cypher: str, **parameters: Any) -> list[Any]:
        return self._engine.rows(cypher, **parameters)

    def ask(self, cypher: str, root: str, timeout_ms: int) -> tuple[list[str], Iterator[Sequence[Any]]]:
        from codegraphcontext.core.database_embedded_kuzu import EmbeddedSessionWrapper

        # `cgc query` takes Neo4j's dialect on every backend, by this translation.
        translated = EmbeddedSessionWrapper(self._engine.connection)._translate_query(cypher, {"root": root})
        self._engine.connection.set_query_timeout(timeout_ms)
        result = self._engine.connection.execute(*translated)
        return result.get_column_names(), iter(result)

    @functools.cached_property
    def _tables(self) -> dict[str, str]:
        """Whether each table is a NODE or a REL. A database made by an older cgc lacks some."""
        known = table_schema().tables
        return {name: kind for name, kind in self.rows("CALL show_tables() RETURN name, type") if name in known}

    @functools.cached_property
    def _edge_tables(self) -> set[EdgeTable]:
        kinds = [name for name, kind in self._tables.items() if kind != "NODE"]
        return {
            EdgeTable(kind, source, target)
            for kind in kinds
            for source, target, *_ in self.rows(f"CALL show_connection('{kind}') RETURN *")
        }

    @functools.cached_property
    def _filled_edge_tables(self) -> list[EdgeTable]:
        """Those that hold an edge. Edges are read and deleted before any is added, so this is asked once."""
        labels = self.labels()
        return [
            EdgeTable(kind, source, target)
            for kind, source, target in sorted(self._edge_tables)
            if source in labels
            and target in labels
            and self.rows(f"MATCH (:`{source}`)-[:`{kind}`]->(:`{target}`) RETURN 1 LIMIT 1")
        ]

    def has_every_table(self) -> bool:
        return self._tables.keys() == table_schema().tables.keys()

    def labels(self) -> list[str]:
        tables = table_schema()
        return [
            label
            for label, kind in self._tables.items()
            if kind == "NODE"
            and (label in SHARED or tables.has_property(label, "path"))
            and self.rows(f"MATCH (n:`{label}`) RETURN 1 LIMIT 1")
        ]

    def _starting_at(
        self, label: str, owners: Collection[str], link: str, columns: str, *conditions: str, **parameters: Any
    ) -> list[Any]:
        if label in SHARED:
            return self.rows(f"MATCH (a:`{label}`){link} RETURN {columns}") if SHARED_OWNER in owners else []
        paths = [owner for owner in owners if owner != SHARED_OWNER]
        match = _match("a", label, "path", len(paths), link, *conditions)
        return self.rows(f"{match} RETURN {columns}", rows=paths, **parameters) if paths else []

    def nodes(self, owners: Collection[str]) -> Iterator[HeldNode]:
        for label in self.labels():
            for (node,) in self._starting_at(label, owners, "", "a"):
                handle = node[primary_key(label)]
                yield HeldNode((label, handle), _stored(node), handle)

    def edges(self, owners: Collection[str], targets: Collection[str] = ()) -> Iterator[HeldEdge]:
        conditions, parameters = (["b.path IN $targets"], {"targets": list(targets)}) if targets else ([], {})
        for table in self._filled_edge_tables:
            kind, source, target = table
            if not (targets and target in SHARED):
                link, columns = f"-[r:`{kind}`]->(b:`{target}`)", _edge_columns(source, target)
                yield from _held_edges(
                    table, self._starting_at(source, owners, link, columns, *conditions, **parameters)
                )

    def _edges_at(self, nodes: Sequence[HeldNode]) -> list[HeldEdge]:
        """Those that start or end at one of these nodes, each once."""
        keys = {node.key for node in nodes}
        found = {}
        for label, group in grouped(nodes, _label_of).items():
            # A few paths are searched far more quickly than the keys of all their nodes.
            column = primary_key(label) if label in SHARED else "path"
            values = list({node.handle if label in SHARED else node.properties["path"] for node in group})
            for table in self._filled_edge_tables:
                kind, source, target = table
                for variable, own, link in (
                    ("a", source, f"-[r:`{kind}`]->(b:`{target}`)"),
                    ("b", target, f"<-[r:`{kind}`]-(a:`{source}`)"),
                ):
                    if own == label:
                        match = _match(variable, label, column, len(values), link)
                        edges = _held_edges(
                            table, self.rows(f"{match} RETURN {_edge_columns(source, target)}", rows=values)
                        )
                        found.update(
                            {(table, edge.handle): edge for edge in edges if keys & {edge.source, edge.target}}
                        )
        return list(found.values())

    def _scrambled_tables(self, prefix: str) -> list[EdgeTable]:
        with_lists = (table for table in self._filled_edge_tables if list_columns(table.kind))
        return [table for table in with_lists if directions_differ(self._engine, table, prefix)]

    def contradicts_itself(self, prefix: str) -> bool:
        return bool(self._scrambled_tables(prefix))

    def settle_contradictions(self, prefix: str) -> None:
        for table in self._scrambled_tables(prefix):
            self.transaction.will_change(table)
        self.transaction.commit()

    def neighbours(self, label: str, prefix: str) -> Iterator[tuple[Key, str, bool | None]]:
        labels = self.labels()
        for kind, source, target in self._edge_tables:
            for own, other, arrow in ((source, target, f"-[:`{kind}`]->"), (target, source, f"<-[:`{kind}`]-")):
                if own == label and (other in labels or not table_schema().has_property(other, "path")):
                    for key, inside in self.rows(
                        f"MATCH (a:`{own}`){arrow}(b:`{other}`) "
                        f"RETURN DISTINCT a.{primary_key(own)}, {_path('b', other)} STARTS WITH $prefix",
                        prefix=prefix,
                    ):
                        yield (label, key), other, inside

    def accepts(self, edge: Edge) -> bool:
        return (edge.kind, edge.source.label, edge.target.label) in self._edge_tables

    def create_nodes(self, label: str, nodes: Sequence[Node]) -> None:
        self.transaction.copy_nodes(label, [_node_row(node) for node in nodes])

    def change_nodes(self, changes: Sequence[Change], keeps: Callable[[HeldEdge], bool]) -> list[Node]:
        """Setting one string makes Kuzu store its whole column again, so a node is deleted and created instead."""
        replaced = {change.held.key: change for change in changes}
        old_nodes = [held for held, _ in replaced.values()]
        old_edges = self._edges_at(old_nodes)
        kept = list(filter(keeps, old_edges))
        linked = {end for edge in kept for end in (edge.source, edge.target)}

        def new_key(end: Key) -> Any:
            return _key_value(replaced[end].wanted.key if end in replaced else end)

        nodes = [node for held, node in replaced.values() if held.key in linked]
        # No later sync could bring back an edge that is another repository's.
        with self.transaction.indivisible() if kept else nullcontext():
            self._delete(old_nodes, old_edges)
            for label, new_nodes in grouped(nodes, _label_of).items():
                self.create_nodes(label, new_nodes)
            for table, edges in grouped(kept, table_of).items():
                rows = [{**edge.properties, "a": new_key(edge.source), "b": new_key(edge.target)} for edge in edges]
                self.transaction.copy_edges(table, rows)
        return [node for held, node in replaced.values() if held.key not in linked]

    def update_nodes(self, label: str, changes: Sequence[Change]) -> None:
        def changed(change: Change) -> tuple[tuple[str, bool], ...]:
            held, wanted = change.held.properties, present(change.wanted.properties)
            return tuple(
                (name, name in wanted) for name in sorted({*held, *wanted}) if held.get(name) != wanted.get(name)
            )

        for columns, group in grouped(changes, changed).items():
            rows = [
                {"a": held.handle, **{name: node.properties.get(name) for name, _ in columns}} for held, node in group
            ]
            values = ", ".join(f"a.{name} = {f'row.{name}' if is_set else 'NULL'}" for name, is_set in columns)
            self.transaction.each(rows, f"MATCH {_by_key('a', label)} SET {values}")

    def delete_nodes(self, label: str, nodes: Sequence[HeldNode]) -> None:
        self._delete(nodes, self._edges_at(nodes))

    def _delete(self, nodes: Sequence[HeldNode], their_edges: Sequence[HeldEdge]) -> None:
        # Not DETACH DELETE, which would change tables of edges without telling the transaction.
        for table, edges in grouped(their_edges, table_of).items():
            self.delete_edges(table, edges)
        for label, group in grouped(nodes, _label_of).items():
            match = _match("a", label, primary_key(label), len(group))
            self.transaction.exactly(f"{match} DELETE a", [node.handle for node in group])

    def create_edges(self, table: EdgeTable, edges: Sequence[Edge]) -> None:
        rows = [
            {**edge.properties, "a": _key_value(edge.source.key), "b": _key_value(edge.target.key)} for edge in edges
        ]
        self.transaction.copy_edges(table, rows)

    def delete_edges(self, table: EdgeTable, edges: Sequence[HeldEdge]) -> None:
        kind, source, target = table
        link = f"-[r:`{kind}`]->(:`{target}`)"
        self.transaction.will_change(table)
        if len(edges) <= MAX_SEARCHED:
            within, paths = _within(source, (edge.source_path for edge in edges))
            clauses = f"MATCH (a:`{source}`){link} WHERE {within} offset(id(r)) IN $rows DELETE r"
            self.transaction.exactly(clauses, [edge.handle for edge in edges], **paths)
        else:
            rows = [{"a": _key_value(edge.source), "r": edge.handle} for edge in edges]
            self.transaction.each(rows, f"MATCH {_by_key('a', source)}{link} WHERE offset(id(r)) = row.r DELETE r")


def _match(variable: str, label: str, column: str, count: int, link: str = "", *conditions: str) -> str:
    """Matches the nodes whose column has one of the `count` values in `$rows`, and what `link` joins them to."""
    if count <= MAX_SEARCHED:
        clauses, conditions = f"MATCH ({variable}:`{label}`){link}", (f"{variable}.{column} IN $rows", *conditions)
    else:
        clauses = f"UNWIND $rows AS value MATCH ({variable}:`{label}` {{{column}: value}}){link}"
    return f"{clauses} WHERE {' AND '.join(conditions)}" if conditions else clauses


def _within(label: str, paths: Iterable[str | None]) -> tuple[str, dict[str, Any]]:
    """A first condition on `a` and its parameters, which spare the engine a search of the list for every row."""
    return ("", {}) if label in SHARED else ("a.path IN $paths AND", {"paths": list(set(paths))})


def _label_of(node: HeldNode | Node) -> str:
    return node.label


def _key_value(key: Key) -> Any:
    """The value of a node's primary key, which follows its label."""
    _label, value = key
    return value


def _node_row(node: Node) -> Properties:
    return {**node.properties, primary_key(node.label): _key_value(node.key)}


def _edge_columns(source: str, target: str) -> str:
    keys = f"a.{primary_key(source)}, b.{primary_key(target)}"
    return f"{keys}, {_path('a', source)} AS a_path, {_path('b', target)} AS b_path, r, offset(id(r))"


def _held_edges(table: EdgeTable, rows: list[Any]) -> Iterator[HeldEdge]:
    kind, source, target = table
    for a, b, a_path, b_path, edge, offset in rows:
        yield HeldEdge(kind, (source, a), (target, b), _stored(edge), a_path, b_path, offset)


def _by_key(variable: str, label: str) -> str:
    return f"({variable}:`{label}` {{{primary_key(label)}: row.{variable}}})"


def _path(variable: str, label: str) -> str:
    return f"{variable}.path" if table_schema().has_property(label, "path") else "CAST(NULL AS STRING)"


def _stored(entity: Properties) -> Properties:
    """The properties that cgc wrote, without the engine's own and without the primary key that it derives."""
    return {name: value for name, value in present(entity).items() if not name.startswith("_") and name != "uid"}
