"""The lock by which Kuzu and Ladybug keep a second process out of a file."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TypeVar

from ..errors import BridgeError
from .faults import is_locked

Opened = TypeVar("Opened")

# As long as cgc's own commands wait for another process to let go of the file.
WAITS_SECONDS = (0.5, 1, 2, 4)


def retry_while_locked(open_locked: Callable[[], Opened]) -> Opened:
    for seconds in WAITS_SECONDS:
        try:
            return open_locked()
        except Exception as error:
            if not is_locked(error):
                raise
            time.sleep(seconds)
    return open_locked()


def open_locked(file: Path) -> BinaryIO:
    """Takes the engine's lock without the engine, whose start costs a third of a second and 200 MB."""
    handle = file.open("r+b")
    # Another writer may have replaced the file between its opening and its locking.
    if _lock(handle) and os.path.samestat(os.fstat(handle.fileno()), file.stat()):
        return handle
    handle.close()
    raise BridgeError("locked", f"Another process holds {file}.")


def _lock(handle: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(handle.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.lockf(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
