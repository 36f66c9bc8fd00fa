"""Background work yields the processor to the user's own."""

import contextlib
import os

NICENESS = 5


def lower_priority() -> None:
    # Windows has no niceness, and a process that is already nicer may not go back.
    with contextlib.suppress(AttributeError, PermissionError):
        os.setpriority(os.PRIO_PROCESS, 0, max(NICENESS, os.getpriority(os.PRIO_PROCESS, 0)))
