"""Writes to Kuzu, which must fill a table of edges again in order to change it safely.

Kuzu keeps a table's edges in regions of 1,024 nodes. When it saves changes to two of them at once, the lists in the
second get the contents of other lists, whichever repository they belong to. So a table with lists is never saved
changed: it is read out, dropped and filled again. The engine does not log that, so it is safe only in a draft.
"""

from pathlib import Path
from typing import Any

from ..model.schema import table_schema
from .encoding import is_list_type
from .engine import Engine, checksum
from .replacement import working_in
from .store import EdgeTable
from .transaction import Transaction, primary_key

FORWARDS = "HINT (a JOIN r) JOIN b"
BACKWARDS = "HINT a JOIN (b JOIN r)"
"""Each edge is stored twice, once with each of its ends. These choose which is read."""


class RefillingTransaction(Transaction):
    def __init__(self, engine: Engine, scratch: Path) -> None:
        super().__init__(engine)
        self._scratch = scratch
        self._to_refill: set[EdgeTable] = set()

    def will_change(self, table: EdgeTable) -> None:
        if list_columns(table.kind):
            self._to_refill.add(table)

    def commit(self) -> None:
        files = {table: f"edges{number}.parquet" for number, table in enumerate(self._to_refill)}
        # Should this be interrupted, the draft lacks tables and must not be saved.
        self._indivisible = True
        expected = {table: self._fingerprint(table) for table in files}
        with working_in(self._scratch):
            for table, file in files.items():
                self._take_out(table, file)
            super().commit()
            if files:
                # Only a save while a table is gone frees its room.
                self._engine.save()
            for table, file in files.items():
                self._put_back(table, file)
            super().commit()
        for table in files:
            if self._fingerprint(table) != expected[table]:
                raise RuntimeError(f"The copy of the table {table.kind} differs from it.")
        self._to_refill.clear()
        self._indivisible = False

    def _commit_early(self) -> None:
        """Commits only if no table needs a refill, which is slow and changes the ids of edges that have been read."""
        if not self._to_refill:
            self.commit()

    def _fingerprint(self, table: EdgeTable) -> list[Any]:
        """The number of edges, and a checksum of their lists."""
        kind, source, target = table
        lists = checksum(f"r.{name}" for name in list_columns(kind))
        return self._engine.rows(
            f"MATCH (a:`{source}`)-[r:`{kind}`]->(b:`{target}`) {FORWARDS} RETURN count(*), {lists}"
        )

    def _take_out(self, table: EdgeTable, file: str) -> None:
        kind, source, target = table
        ends = f"a.{primary_key(source)} AS a, b.{primary_key(target)} AS b"
        edges = f"MATCH (a:`{source}`)-[r:`{kind}`]->(b:`{target}`) {FORWARDS} RETURN {ends}, r.*"
        self._begin()
        self._engine.rows(f"COPY ({edges}) TO '{file}'")
        self._engine.rows(f"ALTER TABLE `{kind}` DROP FROM `{source}` TO `{target}`")

    def _put_back(self, table: EdgeTable, file: str) -> None:
        kind, source, target = table
        self._begin()
        self._engine.rows(f"ALTER TABLE `{kind}` ADD FROM `{source}` TO `{target}`")
        self._engine.rows(f"COPY `{kind}` FROM '{file}' (from='{source}', to='{target}')")


def list_columns(kind: str) -> list[str]:
    return [name for name, column_type in table_schema().tables[kind].columns.items() if is_list_type(column_type)]


def directions_differ(engine: Engine, table: EdgeTable, prefix: str) -> bool:
    """Whether the two copies of a repository's edges have different lists, as any other program's write can cause."""
    kind, source, target = table
    values = (f"a.{primary_key(source)}", f"b.{primary_key(target)}", *(f"r.{name}" for name in list_columns(kind)))
    match = f"MATCH (a:`{source}`)-[r:`{kind}`]->(b:`{target}`) WHERE a.path STARTS WITH $prefix"
    forwards, backwards = (
        engine.rows(f"{match} {hint} RETURN {checksum(values)}", prefix=prefix) for hint in (FORWARDS, BACKWARDS)
    )
    return forwards != backwards
