"""A new file that takes the place of a Kuzu or Ladybug database.

The old file is only read, and is replaced by one rename, so a kill or a full disk at any moment leaves it whole.
"""

import glob
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from ..errors import BridgeError
from .engine import UNLIMITED_POOL, open_file

Old = TypeVar("Old")


@dataclass(frozen=True)
class Replacement:
    file: Path
    draft: Path
    """Where the new file is to be made, in a scratch folder beside the old."""
    handles: ExitStack
    """All that is open on either file. Closing one descriptor of a file would give up the process's lock on it."""

    def install(self) -> None:
        """The draft must be saved. Nothing may be written to it afterwards."""
        shutil.copymode(self.file, self.draft)
        if os.name == "nt":
            # Windows renames no open file, and so also none that another process has opened meanwhile.
            self.handles.close()
            os.replace(self.draft, self.file)
            return
        _flush(self.draft)
        os.replace(self.draft, self.file)
        _flush(self.file.parent)


@contextmanager
def replacing(
    backend: str, path: Path, hold: Callable[[], AbstractContextManager[Old]]
) -> Iterator[tuple[Old, Replacement]]:
    """`hold` opens the old file with its lock, which is kept throughout. The file is replaced only by `install`."""
    file = path.resolve()
    # Where the path is a symbolic link, the log lies beside whichever name the file was opened by.
    names = (path, file)
    # A write-ahead log cannot be replaced together with its file, so it is saved into the file first. It was often
    # left by a lack of memory, so the pool gets no limit.
    for name in names:
        if _has_log(name):
            with open_file(backend, str(name), writing=True, pool_bytes=UNLIMITED_POOL) as engine:
                engine.save()
    with ExitStack() as handles:
        old = handles.enter_context(hold())
        if any(_has_log(name) for name in names):
            raise BridgeError("locked", "Another process has just written to the database.")
        for left_by_a_kill in file.parent.glob(f"{glob.escape(file.name)}.draft-*"):
            shutil.rmtree(left_by_a_kill, ignore_errors=True)
        folder = Path(tempfile.mkdtemp(prefix=f"{file.name}.draft-", dir=file.parent))
        try:
            yield old, Replacement(file, folder / "database", handles)
        finally:
            handles.close()
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def working_in(folder: Path) -> Iterator[None]:
    """For the names of files in a statement, since the engine would read a whole path as a pattern."""
    before = Path.cwd()
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)


def _has_log(file: Path) -> bool:
    """Ladybug gives the log its second name for the time of a checkpoint."""
    return any(file.with_name(file.name + suffix).exists() for suffix in (".wal", ".wal.checkpoint"))


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
