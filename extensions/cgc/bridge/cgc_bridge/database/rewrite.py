"""Copies a Kuzu or Ladybug database into a new file, compares the two, and puts the new one in the old one's place.

The engines never reuse the room of a replaced string, so this is the only way to get it back. The old file is only
read, and is replaced by one rename, so a kill or a full disk at any moment leaves it whole.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from .engine import Engine, open_file
from .faults import is_pool_full

MIB = 1024**2
# The engine keeps every page that it has read until its pool is full, so the pool follows the size of the file.
MIN_POOL_BYTES = 256 * MIB
UNLIMITED_POOL = 0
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
    _empty_log(backend, file)
    try:
        return _rewrite(backend, file, max(MIN_POOL_BYTES, file.stat().st_size))
    except RuntimeError as error:
        if not is_pool_full(error):
            raise
    return _rewrite(backend, file, UNLIMITED_POOL)


def _rewrite(backend: str, file: Path, pool: int) -> int:
    with ExitStack() as cleanup, ExitStack() as handles:
        # Opened for writing, since that lock keeps every other process out until the new file is in place.
        old = handles.enter_context(open_file(backend, str(file), writing=True, pool_bytes=pool))
        if _log_of(file).exists():
            raise RuntimeError("another process has just left unsaved changes in it")
        copy = cleanup.enter_context(_scratch_folder(file)) / "copy"
        expected = _fingerprint(old)
        with open_file(backend, str(copy), writing=True, pool_bytes=pool) as new:
            _copy_tables(old, new, [table for table, (rows, _) in expected.tables.items() if rows])
        shutil.copymode(file, copy)
        _flush(copy)
        found = _fingerprint(handles.enter_context(open_file(backend, str(copy), writing=False, pool_bytes=pool)))
        if found != expected:
            raise RuntimeError(f"its copy differs from it in {_first_difference(expected, found)}")

        needed = copy.stat().st_size
        if needed < file.stat().st_size * WORTHWHILE:
            if os.name == "nt":
                # Windows renames no open file, and so also none that another process has opened meanwhile.
                handles.close()
            os.replace(copy, file)
            _flush(file.parent)
        return needed


def _log_of(file: Path) -> Path:
    return file.with_name(f"{file.name}.wal")


def _empty_log(backend: str, file: Path) -> None:
    """A log belongs to one file, and two files cannot be replaced at once. It is often there for want of memory."""
    if _log_of(file).exists():
        with open_file(backend, str(file), writing=True, pool_bytes=UNLIMITED_POOL) as engine:
            engine.save()


@contextmanager
def _scratch_folder(file: Path) -> Iterator[Path]:
    """Beside the file, for the rename. It is the working folder, as the engine would read a path as a pattern."""
    folder, before = file.with_name(f"{file.name}.rewrite"), Path.cwd()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(mode=0o700)
    try:
        os.chdir(folder)
        yield folder
    finally:
        os.chdir(before)
        shutil.rmtree(folder, ignore_errors=True)


def _flush(path: Path) -> None:
    if os.name == "nt":
        return
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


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
        hashes = ", ".join(f"CAST(hash({column}) AS STRING), ' '" for column in table.columns)
        total = f"CAST(sum(CAST(hash(concat({hashes})) AS INT128)) AS STRING)"
        [[rows, digest]] = engine.rows(f"MATCH {table.pattern} RETURN count(*), {total}")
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
            pattern = f"(a:`{source}`)-[x:`{name}`]->(b:`{target}`)"
            ends = (f"a.`{source_key}`", f"b.`{target_key}`")
            yield Table(name, pattern, (*ends, *columns), f"(from='{source}', to='{target}')")
