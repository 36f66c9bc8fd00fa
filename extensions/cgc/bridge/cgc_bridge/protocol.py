"""One JSON object a line: a request in, any progress and then one answer out.

A request with `handshake` is told `ready` before it writes, and goes on only when the client answers with a line.
"""

import errno
import gc
import importlib
import json
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from typing import Any, TextIO

from .errors import BridgeError

Request = dict[str, Any]
Progress = Callable[[str, int, int], None]

# Each is a module with a `run`, imported on first use so that a parse worker never loads a database driver.
OPERATIONS = ("describe", "parse", "sync", "compare", "repositories", "query", "outline", "grammars")
INTERRUPTED = 130
REPORT_SECONDS = 0.2
UNWRITABLE = (errno.EACCES, errno.EROFS, errno.ENOSPC, errno.EDQUOT)


def serve() -> None:
    answers = _claim_stdout()
    # Unwinding on either signal closes the database, and saves and stops a server that we started.
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, signal.default_int_handler)
    # A graph is millions of small objects without cycles; collecting at the default rate triples the time to load it.
    gc.set_threshold(500_000, 50, 50)
    status = 0
    try:
        for line in sys.stdin.buffer:
            if line.strip():
                _answer(line, answers)
    except (KeyboardInterrupt, BrokenPipeError):
        status = INTERRUPTED
    sys.stderr.flush()
    # Every request has closed what it opened, and freeing the graph object by object would only delay the exit.
    os._exit(status)


def _claim_stdout() -> TextIO:
    """Keeps stdout for answers: whatever cgc, a driver or a child prints goes to stderr."""
    answers = os.fdopen(os.dup(1), "w", encoding="ascii", newline="\n")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return answers


def _answer(line: bytes, answers: TextIO) -> None:
    request_id = None
    reported_phase, reported_at = "", 0.0

    def send(**message: Any) -> None:
        answers.write(json.dumps({"id": request_id, **message}, separators=(",", ":"), allow_nan=False) + "\n")
        answers.flush()

    def progress(phase: str, done: int, total: int) -> None:
        nonlocal reported_phase, reported_at
        is_too_soon = phase == reported_phase and time.monotonic() - reported_at < REPORT_SECONDS
        if is_too_soon and done < total:
            return
        reported_phase, reported_at = phase, time.monotonic()
        send(progress={"phase": phase, "done": done, "total": total})

    def before_write() -> None:
        if request.get("handshake"):
            send(ready=True)
            if not sys.stdin.buffer.readline():
                raise KeyboardInterrupt

    try:
        request = {**json.loads(line), "beforeWrite": before_write}
        request_id = request["id"]
        if request["op"] not in OPERATIONS:
            raise BridgeError("failed", f"Unknown operation: {request['op']}")
        send(result=importlib.import_module(f"{__package__}.operations.{request['op']}").run(request, progress))
    except BridgeError as error:
        send(error={"code": error.code, "message": str(error)})
    except Exception as error:
        traceback.print_exc()
        unwritable = isinstance(error, OSError) and error.errno in UNWRITABLE
        send(error={"code": "permissions" if unwritable else "failed", "message": f"{type(error).__name__}: {error}"})
