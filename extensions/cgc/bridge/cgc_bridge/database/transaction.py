"""Writes to Kuzu or Ladybug, in few transactions because each checkpoint rewrites the file's metadata."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ..model.schema import Properties, table_schema
from .encoding import Row, decoders, encode
from .engine import Engine
from .replacement import Replacement
from .store import EdgeTable, batches

# The engine holds the rows of an open transaction in memory.
ROWS_PER_COMMIT = 50_000
# The engine works on this many rows at a time. With more in one statement, some of their lists arrive as null.
ROWS_PER_STATEMENT = 2048


class Transaction:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._is_open = False
        self._rows = 0
        self._indivisible = False

    @contextmanager
    def saved(self, replacement: Replacement) -> Iterator[None]:
        """What the block writes replaces the database afterwards. After an error, the database is as it was."""
        try:
            yield
        except KeyboardInterrupt:
            # The next sync finishes from any state, so what is written so far is worth keeping.
            if not self._indivisible:
                self._save(replacement)
            raise
        self._save(replacement)

    @contextmanager
    def indivisible(self) -> Iterator[None]:
        """An interrupt inside the block saves nothing, so the database gets all of the block or none of it."""
        self._indivisible = True
        yield
        self._indivisible = False

    def will_change(self, table: EdgeTable) -> None:
        """A hook that is called before a table of edges is written to. Afterwards an interrupt could skip it."""

    def copy_nodes(self, label: str, rows: list[Properties]) -> None:
        self._copy(label, rows, {}, "")

    def copy_edges(self, table: EdgeTable, rows: list[Properties]) -> None:
        """Each row has the primary keys of the edge's source and target as `a` and `b`."""
        self.will_change(table)
        self._copy(table.kind, rows, {"a": "STRING", "b": "STRING"}, f"(from='{table.source}', to='{table.target}')")

    def _copy(self, table: str, rows: list[Properties], key_columns: dict[str, str], options: str) -> None:
        for names, values, encoded in _encoded(table, rows, key_columns):
            listed = f"({', '.join(names)})" if names else ""
            self._write(f"COPY `{table}`{listed} FROM (UNWIND $rows AS row RETURN {values}) {options}", encoded)

    def each(self, rows: list[Properties], clauses: str) -> None:
        """Runs `clauses` for every `row`, which must match exactly once."""
        columns = _columns_of(rows)
        uniform = [{name: row.get(name) for name in columns} for row in rows]
        self.exactly(f"UNWIND $rows AS row {clauses}", uniform)

    def exactly(self, clauses: str, rows: Sequence[Any], **parameters: Any) -> None:
        """Runs `clauses`, which must match once for each of `$rows`."""
        [[written]] = self._write(f"{clauses} RETURN count(*)", rows, **parameters)
        # Ladybug is known to skip rows of a batch without an error.
        if written != len(rows):
            raise RuntimeError(f"The database wrote {written} of {len(rows)} rows for: {clauses}")

    def _write(self, statement: str, rows: Sequence[Any], **parameters: Any) -> list[list[int]]:
        if self._rows >= ROWS_PER_COMMIT and not self._indivisible:
            self._commit_early()
        self._begin()
        self._rows += len(rows)
        return self._engine.rows(statement, rows=rows, **parameters)

    def commit(self) -> None:
        if self._is_open:
            self._is_open, self._rows = False, 0
            self._engine.commit()

    def _begin(self) -> None:
        if not self._is_open:
            self._engine.rows("BEGIN TRANSACTION")
            self._is_open = True

    def _commit_early(self) -> None:
        self.commit()

    def _save(self, replacement: Replacement) -> None:
        self.commit()
        self._engine.save()
        replacement.install()


def primary_key(label: str) -> str:
    return table_schema().tables[label].primary_key


def _encoded(
    table: str, rows: list[Properties], key_columns: dict[str, str]
) -> Iterator[tuple[list[str], str, list[Row]]]:
    """For each statement: its columns, the Cypher that reads them from a `row` as `c0` and so on, and its rows."""
    known, used = table_schema().tables[table].columns, _columns_of(rows)
    columns = {name: kind for name, kind in known.items() if name in used} or known
    cells = {**key_columns, **columns}
    values = ", ".join(f"{value} AS c{index}" for index, value in enumerate(decoders(cells)))
    for batch in batches(rows, ROWS_PER_STATEMENT):
        yield list(columns), values, [encode(row, cells) for row in batch]


def _columns_of(rows: list[Properties]) -> list[str]:
    """A column that is null throughout is left out, since the engine could not tell its type."""
    return sorted({name for row in rows for name, value in row.items() if value is not None})
