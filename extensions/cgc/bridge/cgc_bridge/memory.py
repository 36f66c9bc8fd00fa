"""Runs work in a fork of this process, which is killed when it takes too much memory.

A thread could not do this: an engine holds Python's lock while it plans a query, and cannot be interrupted there.
Nor could `setrlimit`, which macOS does not enforce.
"""

import ctypes
import json
import os
import select
import signal
import struct
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from .errors import BridgeError

Answer = dict[str, Any]
POLL_SECONDS = 0.01


def within_memory(limit_mb: int, work: Callable[[], Answer]) -> Answer:
    """Raises `MemoryError` past the limit. `work` must give JSON, and be safe to kill. Windows gets no limit."""
    if not hasattr(os, "fork"):
        return work()
    limit = _resident_bytes(os.getpid()) + limit_mb * 1024**2
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        os.close(reading)
        _report(work, writing)
    os.close(writing)
    try:
        report = _watch(child, reading, limit)
    finally:
        os.close(reading)
        os.kill(child, signal.SIGKILL)
        _, status = os.waitpid(child, 0)
    try:
        outcome = json.loads(report)
    except ValueError:
        ending = os.waitstatus_to_exitcode(status)
        raise BridgeError("failed", f"The engine ended with status {ending}, and gave no answer.") from None
    if "error" in outcome:
        raise BridgeError(*outcome["error"])
    return dict(outcome["answer"])


def _report(work: Callable[[], Answer], pipe: int) -> NoReturn:
    """Whatever happens, the fork must never return into the parent's code."""
    try:
        with os.fdopen(pipe, "w", encoding="ascii") as stream:
            stream.write(json.dumps(_outcome(work)))
    finally:
        os._exit(0)


def _outcome(work: Callable[[], Answer]) -> dict[str, Any]:
    try:
        return {"answer": work()}
    except BridgeError as error:
        return {"error": [error.code, str(error)]}
    except Exception as error:
        traceback.print_exc()
        return {"error": ["failed", f"{type(error).__name__}: {error}"]}


def _watch(child: int, pipe: int, limit: int) -> bytes:
    report = bytearray()
    while _resident_bytes(child) <= limit:
        readable, _, _ = select.select([pipe], [], [], POLL_SECONDS)
        if readable:
            chunk = os.read(pipe, 1024**2)
            if not chunk:
                return bytes(report)
            report += chunk
    raise MemoryError


def _resident_bytes(pid: int) -> int:
    """0 for a process that has ended, and on a system that does not tell."""
    if sys.platform == "darwin":
        return _resident_bytes_on_macos(pid)
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE")


def _resident_bytes_on_macos(pid: int) -> int:
    # This fills a `struct proc_taskinfo`, which starts with the virtual size and the resident size.
    task_info_flavor, task_info = 4, ctypes.create_string_buffer(96)
    ctypes.CDLL(None).proc_pidinfo(pid, task_info_flavor, ctypes.c_uint64(0), task_info, len(task_info))
    _virtual, resident = struct.unpack_from("QQ", task_info)
    return int(resident)
