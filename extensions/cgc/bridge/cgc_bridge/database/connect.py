"""Opens the database that cgc would open, and closes it again."""

import importlib
import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from types import SimpleNamespace
from typing import Any

from codegraphcontext import core
from codegraphcontext.tools.indexing.schema import create_graph_schema

from ..errors import BridgeError
from ..patching import replaced
from .embedded import EmbeddedStore
from .faults import database_fault, falkor_lite_fault
from .server import FalkorStore, Neo4jStore
from .store import Store
from .target import EMBEDDED, Target

# cgc gives up after 5 s and falls back to another backend, though loading a large file simply takes longer.
FALKOR_START_SECONDS = 60


def exists(target: Target) -> bool:
    """False where opening the database would create it."""
    if target.backend == "falkordb":
        # A server that has not saved yet has only its socket.
        return os.path.exists(target.path) or os.path.exists(
            os.path.join(os.path.dirname(target.path), "falkordb.sock")
        )
    return target.backend not in EMBEDDED or (os.path.exists(target.path) and os.path.getsize(target.path) > 0)


@contextmanager
def connect(target: Target, *, writing: bool) -> Iterator[Store]:
    opened = False
    try:
        with _open(target, writing) as store:
            opened = True
            yield store
    except BridgeError:
        raise
    except Exception as error:
        raise database_fault(error, opened=opened) from error


def _open(target: Target, writing: bool) -> AbstractContextManager[Store]:
    if target.backend in EMBEDDED:
        return _embedded(target) if writing else _embedded_read_only(target)
    if target.backend == "falkordb":
        return _falkor_lite(target, writing)
    return _server(target, writing)


def _manager(target: Target) -> Any:
    os.environ["CGC_RUNTIME_DB_TYPE"] = target.backend
    return core.get_database_manager(db_path=target.path)


def _engine(target: Target) -> Any:
    return importlib.import_module(target.backend.removesuffix("db"))


@contextmanager
def _embedded(target: Target) -> Iterator[Store]:
    manager = _manager(target)
    create_tables = manager._initialize_schema

    def create_missing_tables() -> None:
        # cgc tries every statement of its schema on each start, which takes longer than a small sync's writes.
        if not EmbeddedStore(manager._conn).has_every_table():
            create_tables()

    try:
        with replaced(manager, _initialize_schema=create_missing_tables):
            database = manager.get_driver().db
        with _engine(target).Connection(database) as connection:
            store = EmbeddedStore(connection)
            try:
                yield store
            except KeyboardInterrupt:
                # The next sync finishes from any state, so what is written so far is worth keeping.
                store.transaction.commit()
                raise
            store.transaction.commit()
    finally:
        manager.close_driver()


@contextmanager
def _embedded_read_only(target: Target) -> Iterator[Store]:
    from codegraphcontext.core.database_embedded_kuzu import resolve_embedded_buffer_pool_size

    engine = _engine(target)
    with (
        engine.Database(target.path, read_only=True, buffer_pool_size=resolve_embedded_buffer_pool_size()) as database,
        engine.Connection(database) as connection,
    ):
        yield EmbeddedStore(connection)


@contextmanager
def _falkor_lite(target: Target, writing: bool) -> Iterator[Store]:
    from codegraphcontext.core import database_falkordb as lite

    manager = lite.FalkorDBManager(db_path=target.path)
    manager._STARTUP_TIMEOUT_SEC = FALKOR_START_SECONDS
    eager_clock = SimpleNamespace(time=time.time, sleep=lambda _seconds: time.sleep(0.02))
    try:
        try:
            with replaced(lite, time=eager_clock):
                driver = manager.get_driver()
        except lite.FalkorDBUnavailableError as error:
            raise falkor_lite_fault(error) from error
        if writing:
            create_graph_schema(driver, manager)
        yield FalkorStore(driver.graph)
        if writing:
            # Nobody else saves a server that was already running, and cgc's own shutdown hides a failure to save.
            driver.graph.execute_command("SAVE")
    finally:
        # This stops the server only if this manager started it.
        manager.close_driver(teardown=True)


@contextmanager
def _server(target: Target, writing: bool) -> Iterator[Store]:
    manager = _manager(target)
    try:
        driver = manager.get_driver()
        if writing:
            create_graph_schema(driver, manager)
        if target.backend == "falkordb-remote":
            yield FalkorStore(driver.graph)
        else:
            with driver.session(default_access_mode="WRITE" if writing else "READ") as session:
                yield Neo4jStore(session)
    finally:
        manager.close_driver()
