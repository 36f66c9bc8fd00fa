"""Keeps the file of Kuzu or Ladybug near the size that its data needs, by rewriting it when it has outgrown that."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .. import storage
from ..errors import BridgeError
from ..protocol import Progress
from .faults import is_locked
from .rewrite import MIB, rewrite
from .target import EMBEDDED, Target

MAX_GROWTH = 1.5
# Most of such a file is the engine's own indexes, whatever has been written to it.
SMALL_BYTES = 40 * MIB
# What a small file that we have never measured is taken to need. It is measured once it has grown by an eighth.
ASSUMED_SHARE = 0.75


@contextmanager
def kept_compact(target: Target, folder: Path, progress: Progress) -> Iterator["Growth"]:
    """Goes around a write. The servers reuse their room by themselves. `folder` is for our state about the database."""
    growth = Growth(target, folder / "size", progress)
    if target.backend not in EMBEDDED:
        yield growth
        return
    growth.before_write()
    try:
        yield growth
    except BridgeError as error:
        if error.code == "database":
            growth.after_failure()
        raise
    growth.after_write()


class Growth:
    """`record` holds how many bytes the data needed when that was last known. Without it, the file is measured anew."""

    def __init__(self, target: Target, record: Path, progress: Progress) -> None:
        self._backend = target.backend
        self._file = Path(target.path)
        self._record = record
        self._progress = progress
        self._size_before = 0
        self._needed = 0
        self.is_new_data = False
        """Whether the write adds a repository, so that what the file gains is needed."""
        self.notices: dict[str, Any] = {}
        """What the user should hear of. A routine rewrite is not among it."""

    def before_write(self) -> None:
        found = self._size()
        recorded = storage.load(self._record)
        if recorded is not None:
            # A file that is smaller than its data has been deleted and made again.
            self._needed = min(recorded, found)
        elif found <= SMALL_BYTES:
            self._needed = int(found * ASSUMED_SHARE)
        self._rewrite_if_outgrown()
        self._size_before = self._size()
        if found > self._size_before * MAX_GROWTH:
            self.notices["compacted"] = {"beforeBytes": found, "afterBytes": self._size_before}

    def after_write(self) -> None:
        if self.is_new_data:
            self._needed += max(0, self._size() - self._size_before)
        # The write is done, whoever has taken the file since. The next one finds it outgrown.
        with suppress(BridgeError):
            self._rewrite_if_outgrown()
        storage.save(self._record, self._needed)

    def after_failure(self) -> None:
        """A commit fails mostly because one column has bloated, which the size of the whole file need not show."""
        storage.save(self._record, 0)

    def _size(self) -> int:
        return self._file.stat().st_size if self._file.exists() else 0

    def _rewrite_if_outgrown(self) -> None:
        if self._size() <= self._needed * MAX_GROWTH:
            return
        self._progress("compacting the database", 0, 0)
        try:
            self._needed = rewrite(self._backend, self._file)
        except Exception as error:
            if is_locked(error):
                raise BridgeError("locked", str(error)) from error
            traceback.print_exc()
            self.notices["compactionProblem"] = str(error)
            # The file is whole, and the sync is still worth doing. The next try comes after some more growth.
            self._needed = int(self._size() * ASSUMED_SHARE)
