"""Opens the database that cgc would open, and closes it again."""

import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from codegraphcontext import core
from codegraphcontext.tools.indexing.schema import create_graph_schema

from .. import patches
from ..errors import BridgeError
from .embedded import EmbeddedStore
from .engine import open_file
from .faults import database_fault, falkor_lite_fault
from .locking import open_locked, retry_while_locked
from .refill import RefillingTransaction
from .replacement import Replacement, replacing
from .server import FalkorStore, Neo4jStore
from .store import Store
from .target import EMBEDDED, Target
from .transaction import Transaction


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


def _manager(backend: str, path: str) -> Any:
    os.environ["CGC_RUNTIME_DB_TYPE"] = backend
    return core.get_database_manager(db_path=path)


@contextmanager
def _embedded(target: Target) -> Iterator[Store]:
    if exists(target):
        with _draft(target) as (store, replacement):
            if store.has_every_table():
                with store.transaction.saved(replacement):
                    yield store
                return
    else:
        # An empty file is a new database to both engines, and is something to lock and to replace.
        file = Path(target.path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(mode=0o644)
    # The file is new, or was made by an older cgc that had fewer tables.
    with _draft(target, creating_tables=True) as (store, replacement), store.transaction.saved(replacement):
        yield store


def _create_tables(backend: str, file: Path) -> None:
    """cgc adds the tables that are missing as it opens a file, which is too slow to do for every sync."""
    manager = _manager(backend, str(file))
    manager.get_driver()
    manager.close_driver()


@contextmanager
def _draft(target: Target, *, creating_tables: bool = False) -> Iterator[tuple[EmbeddedStore, Replacement]]:
    """Opens a copy of the file, since neither engine survives a kill at every moment of a write.

    Ladybug deletes the pages of an interrupted checkpoint before it replays them, and never opens that file again.
    It also fails to replay a write-ahead log in which cgc has created the tables.
    """
    file = Path(target.path)
    with replacing(target.backend, file, lambda: retry_while_locked(lambda: open_locked(file))) as (old, replacement):
        with replacement.draft.open("wb") as draft:
            shutil.copyfileobj(old, draft)
        if creating_tables:
            _create_tables(target.backend, replacement.draft)
        engine = replacement.handles.enter_context(open_file(target.backend, str(replacement.draft), writing=True))
        is_kuzu = target.backend == "kuzudb"
        transaction = RefillingTransaction(engine, replacement.draft.parent) if is_kuzu else Transaction(engine)
        yield EmbeddedStore(engine, transaction), replacement


@contextmanager
def _embedded_read_only(target: Target) -> Iterator[Store]:
    with open_file(target.backend, target.path, writing=False) as engine:
        yield EmbeddedStore(engine)


@contextmanager
def _falkor_lite(target: Target, writing: bool) -> Iterator[Store]:
    from codegraphcontext.core import database_falkordb as lite

    manager = lite.FalkorDBManager(db_path=target.path)
    try:
        try:
            with patches.patient_falkor_start(manager):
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
    manager = _manager(target.backend, target.path)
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
