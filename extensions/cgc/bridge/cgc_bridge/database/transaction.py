"""Writes on Kuzu and Ladybug, gathered into few transactions because each checkpoint rewrites the file's metadata."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..model.schema import Properties, table_schema
from .encoding import Row, decoders, encode
from .engine import Engine

# The most work that a kill can lose: a few seconds of it.
ROWS_PER_COMMIT = 50_000

Ends = tuple[str, str]
"""The labels of an edge's source and target. Its row has their primary keys as `a` and `b`."""


class Transaction:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._rows = 0
        self._indivisible = False

    @contextmanager
    def saved(self) -> Iterator[None]:
        """What the block writes is in the file afterwards. After an error, nothing more is saved."""
        try:
            yield
        except KeyboardInterrupt:
            # The next sync finishes from any state, so what is written so far is worth keeping.
            self._save()
            raise
        self._save()

    @contextmanager
    def indivisible(self) -> Iterator[None]:
        """All of the block or none of it, even after a kill. It must not `copy`, which the engine does not log."""
        self._commit()
        self._indivisible = True
        yield
        self._indivisible = False
        self._commit()

    def copy(self, table: str, rows: list[Properties], ends: Ends | None = None) -> None:
        """Adds nodes, or edges between `ends`, in bulk."""
        names, values, encoded = _encoded(table, rows, ends)
        listed = f"({', '.join(names)})" if names else ""
        options = f"(from='{ends[0]}', to='{ends[1]}')" if ends else ""
        self.write(f"COPY `{table}`{listed} FROM (UNWIND $rows AS row RETURN {values}) {options}", encoded)

    def create(self, table: str, rows: list[Properties], ends: Ends | None = None) -> None:
        """As `copy`, more slowly, and logged."""
        names, values, encoded = _encoded(table, rows, ends)
        first = 2 if ends else 0
        properties = ", ".join(f"{name}: c{index}" for index, name in enumerate(names, first))
        clauses = f"CREATE (:`{table}` {{{properties}}})"
        if ends:
            source, target = (f"`{label}` {{{primary_key(label)}: c{index}}}" for index, label in enumerate(ends))
            clauses = f"MATCH (a:{source}) WITH * MATCH (b:{target}) CREATE (a)-[:`{table}` {{{properties}}}]->(b)"
        self._counted(f"WITH {values} {clauses}", encoded)

    def each(self, rows: list[Properties], clauses: str) -> None:
        """Runs `clauses` for every `row`, which must match exactly once."""
        columns = _columns_of(rows)
        self._counted(clauses, [{name: row.get(name) for name in columns} for row in rows])

    def write(self, statement: str, rows: list[Row] | list[Properties]) -> list[list[int]]:
        if self._rows >= ROWS_PER_COMMIT and not self._indivisible:
            self._commit()
        if not self._rows:
            self._engine.rows("BEGIN TRANSACTION")
        self._rows += len(rows)
        return self._engine.rows(statement, rows=rows)

    def _counted(self, clauses: str, rows: list[Row] | list[Properties]) -> None:
        [[written]] = self.write(f"UNWIND $rows AS row {clauses} RETURN count(*)", rows)
        # Ladybug is known to skip rows of a batch without an error.
        if written != len(rows):
            raise RuntimeError(f"The database wrote {written} of {len(rows)} rows for: {clauses}")

    def _commit(self) -> None:
        if self._rows:
            self._rows = 0
            self._engine.commit()

    def _save(self) -> None:
        # Closing rolls an indivisible block back, and all before it is committed.
        if not self._indivisible:
            self._commit()
            self._engine.save()


def primary_key(label: str) -> str:
    return table_schema().tables[label].primary_key


def _encoded(table: str, rows: list[Properties], ends: Ends | None) -> tuple[list[str], str, list[Row]]:
    """The columns to write, the Cypher that reads each from a `row` as `c0`, `c1` and so on, and the rows."""
    known, used = table_schema().tables[table].columns, _columns_of(rows)
    columns = {name: kind for name, kind in known.items() if name in used} or known
    cells = {"a": "STRING", "b": "STRING", **columns} if ends else columns
    values = ", ".join(f"{value} AS c{index}" for index, value in enumerate(decoders(cells)))
    return list(columns), values, [encode(row, cells) for row in rows]


def _columns_of(rows: list[Properties]) -> list[str]:
    """A column that is null throughout is left out, since the engine could not tell its type."""
    return sorted({name for row in rows for name, value in row.items() if value is not None})
