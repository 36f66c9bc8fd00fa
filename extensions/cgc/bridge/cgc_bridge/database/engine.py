"""One open file of Kuzu or Ladybug, which saves only when it is told to."""

import functools
import importlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from .locking import retry_while_locked

UNLIMITED_POOL = 0

_left_open: list["Engine"] = []
"""Closing one that has failed to save can crash the process before it has said why. They go when the process does."""


class Engine:
    def __init__(self, connect: Callable[[], Any]) -> None:
        self._connect = connect
        self.connection = connect()
        self.failed_to_save = False

    def rows(self, cypher: str, **parameters: Any) -> list[Any]:
        result = self.connection.execute(cypher, parameters)
        try:
            return list(result)
        finally:
            result.close()

    def commit(self) -> None:
        """Also saves, if the transaction has copied rows in bulk."""
        self._saving("COMMIT")
        # A connection keeps the parameters of every statement that it has run.
        self.connection.close()
        self.connection = self._connect()

    def save(self) -> None:
        """Moves what is committed from the log into the file."""
        self._saving("CHECKPOINT")

    def _saving(self, statement: str) -> None:
        try:
            self.rows(statement)
        except RuntimeError:
            self.failed_to_save = True
            raise


def checksum(values: Iterable[str]) -> str:
    """The Cypher for a sum over the hash of these values in every row, which does not depend on the rows' order."""
    hashes = ", ".join(f"CAST(hash({value}) AS STRING), ' '" for value in values)
    return f"CAST(sum(CAST(hash(concat({hashes})) AS INT128)) AS STRING)"


def _configured_pool() -> int:
    from codegraphcontext.core import database_embedded_kuzu as embedded

    # cgc has had this setting since 0.6.11.
    resolve = getattr(embedded, "resolve_embedded_buffer_pool_size", None)
    return int(resolve()) if resolve else UNLIMITED_POOL


@contextmanager
def open_file(backend: str, path: str, *, writing: bool, pool_bytes: int | None = None) -> Iterator[Engine]:
    """The buffer pool is the one that cgc is set to, unless another is given."""
    module = importlib.import_module(backend.removesuffix("db"))
    pool = _configured_pool() if pool_bytes is None else pool_bytes
    start = functools.partial(module.Database, path, read_only=not writing, buffer_pool_size=pool)
    database = retry_while_locked(start) if writing else start()
    engine = Engine(lambda: module.Connection(database))
    try:
        if writing:
            # A checkpoint that fails leaves a column empty in memory, and another one on closing would save that.
            engine.rows("CALL force_checkpoint_on_close=false")
        yield engine
    finally:
        if engine.failed_to_save:
            _left_open.append(engine)
        else:
            engine.connection.close()
            database.close()
