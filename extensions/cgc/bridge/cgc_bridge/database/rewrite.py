"""Copies a Kuzu or Ladybug database into a new file, compares the two, and puts the new one in the old one's place.

The engines never reuse the room of a replaced string, so this is the only way to get it back.
"""

import functools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from .engine import UNLIMITED_POOL, Engine, checksum, open_file
from .faults import is_pool_full
from .replacement import replacing, working_in

MIB = 1024**2
# The engine keeps every page that it has read until its pool is full, so the pool follows the size of the file.
MIN_POOL_BYTES = 256 * MIB
# A copy that saves less than a tenth is not worth replacing the user's file for.
WORTHWHILE = 0.9


class Table(NamedTuple):
    """A table of nodes, or the edges of one kind between two such tables."""

    name: str
    pattern: str
    """Binds each row to `x`."""
    columns: tuple[str, ...]
    options: str


def rewrite(backend: str, file: Path) -> int:
    """Returns how many bytes the data needs. Raises, with the file as it was, if the copy is not equal."""
    try:
        return _rewrite(backend, file, max(MIN_POOL_BYTES, file.stat().st_size))
    except RuntimeError as error:
        if not is_pool_full(error):
            raise
    return _rewrite(backend, file, UNLIMITED_POOL)


def _rewrite(backend: str, file: Path, pool: int) -> int:
    hold = functools.partial(open_file, backend, str(file), writing=True, pool_bytes=pool)
    with replacing(backend, file, hold) as (old, replacement):
        draft = replacement.draft
        expected = _fingerprint(old)
        with open_file(backend, str(draft), writing=True, pool_bytes=pool) as new, working_in(draft.parent):
            _copy_tables(old, new, [table for table, (rows, _) in expected.tables.items() if rows])
        with open_file(backend, str(draft), writing=False, pool_bytes=pool) as new:
            found = _fingerprint(new)
        if found != expected:
            raise RuntimeError(f"its copy differs from it in {_first_difference(expected, found)}")

        needed = draft.stat().st_size
        if needed < file.stat().st_size * WORTHWHILE:
            replacement.install()
        return needed


def _copy_tables(old: Engine, new: Engine, tables: list[Table]) -> None:
    old.rows("EXPORT DATABASE 'schema' (SCHEMA_ONLY=true)")
    new.rows("BEGIN TRANSACTION")
    for statement in Path("schema/schema.cypher").read_text(encoding="utf-8").split(";\n"):
        if statement.strip():
            new.rows(statement)
    new.commit()
    for table in tables:
        values = ", ".join(f"{column} AS c{index}" for index, column in enumerate(table.columns))
        old.rows(f"COPY (MATCH {table.pattern} RETURN {values}) TO 'rows.parquet'")
        new.rows("BEGIN TRANSACTION")
        new.rows(f"COPY `{table.name}` FROM 'rows.parquet' {table.options}")
        new.commit()
        os.remove("rows.parquet")
    new.save()


class Fingerprint(NamedTuple):
    tables: dict[Table, tuple[int, str]]
    """The number of rows, and a sum over the hash of each row's every value."""
    indexes: list[Any]


def _fingerprint(engine: Engine) -> Fingerprint:
    sums = {}
    for table in _tables(engine):
        if not engine.rows(f"MATCH {table.pattern} RETURN 1 LIMIT 1"):
            sums[table] = (0, "")
            continue
        [[rows, digest]] = engine.rows(f"MATCH {table.pattern} RETURN count(*), {checksum(table.columns)}")
        sums[table] = (rows, digest)
    return Fingerprint(sums, sorted(engine.rows("CALL show_indexes() RETURN table_name, index_name")))


def _first_difference(expected: Fingerprint, found: Fingerprint) -> str:
    differing = (table.name for table, sums in expected.tables.items() if found.tables.get(table) != sums)
    return next(differing, "its indexes")


def _tables(engine: Engine) -> Iterator[Table]:
    """All that the file has, cgc's or not, with the nodes first."""
    kinds = dict(engine.rows("CALL show_tables() RETURN name, type"))
    for name in sorted(kinds, key=lambda name: (kinds[name] != "NODE", name)):
        columns = [f"x.`{column}`" for (column,) in engine.rows(f"CALL table_info('{name}') RETURN name")]
        if kinds[name] == "NODE":
            yield Table(name, f"(x:`{name}`)", tuple(columns), "")
            continue
        for source, target, source_key, target_key in engine.rows(f"CALL show_connection('{name}') RETURN *"):
            # Each edge is stored with both of its ends, and in a damaged file those two can differ.
            pattern = f"(a:`{source}`)-[x:`{name}`]->(b:`{target}`) HINT (a JOIN x) JOIN b"
            ends = (f"a.`{source_key}`", f"b.`{target_key}`")
            yield Table(name, pattern, (*ends, *columns), f"(from='{source}', to='{target}')")
