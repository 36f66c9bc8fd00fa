"""Bulk writes on Kuzu and Ladybug, gathered into few transactions because each commit rewrites the file's metadata."""

from collections.abc import Callable
from typing import Any

from ..model.schema import Properties, table_schema
from .encoding import decoders, encode

# The most work that a kill can lose: a few seconds of it.
ROWS_PER_COMMIT = 50_000


class Transaction:
    def __init__(self, run: Callable[..., list[Any]]) -> None:
        self._run = run
        self._rows = 0

    def copy(self, table: str, rows: list[Properties], ends: tuple[str, str] | None = None) -> None:
        """Adds nodes, or edges between `ends`, whose rows then have the two primary keys as `a` and `b`."""
        known, used = table_schema().tables[table].columns, columns_of(rows)
        columns = {name: kind for name, kind in known.items() if name in used} or known
        names = f"({', '.join(columns)})" if columns else ""
        options = ""
        if ends:
            columns = {"a": "STRING", "b": "STRING", **columns}
            options = f"(from='{ends[0]}', to='{ends[1]}')"
        values = ", ".join(f"{value} AS c{index}" for index, value in enumerate(decoders(columns)))
        statement = f"COPY `{table}`{names} FROM (UNWIND $rows AS row RETURN {values}) {options}"
        self.write(statement, [encode(row, columns) for row in rows])

    def each(self, rows: list[Properties], clauses: str) -> None:
        """Runs `clauses` for every `row`, which must match exactly once."""
        columns = columns_of(rows)
        uniform = [{name: row.get(name) for name in columns} for row in rows]
        [[written]] = self.write(f"UNWIND $rows AS row {clauses} RETURN count(*)", uniform)
        # Ladybug is known to skip rows of a batch without an error.
        if written != len(rows):
            raise RuntimeError(f"The database wrote {written} of {len(rows)} rows for: {clauses}")

    def commit(self) -> None:
        if self._rows:
            self._rows = 0
            self._run("COMMIT")

    def write(self, statement: str, rows: list[Any]) -> list[Any]:
        if self._rows >= ROWS_PER_COMMIT:
            self.commit()
        if not self._rows:
            self._run("BEGIN TRANSACTION")
        self._rows += len(rows)
        return self._run(statement, rows=rows)


def columns_of(rows: list[Properties]) -> list[str]:
    """A column that is null throughout is left out, since the engine could not tell its type."""
    return sorted({name for row in rows for name, value in row.items() if value is not None})
