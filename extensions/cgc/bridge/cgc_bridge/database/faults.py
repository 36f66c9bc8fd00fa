"""Gives a driver's exception its code. The drivers have few types of exception, so it is their wording that tells."""

import functools
import json
import re
from pathlib import Path

from ..errors import BridgeError, Code

# A folder named `corrupted` or `authentication` must not decide the verdict. The ending `.shadow` may.
_PATHS = re.compile(r"""(?:^|(?<=[\s'"]))(?:[A-Z]:)?[/\\](?:(?!\.shadow:)[^\s'"])+""")
_CAUSES: tuple[Code, ...] = ("locked", "permissions", "configuration", "server")


def database_fault(error: Exception, *, opened: bool) -> BridgeError:
    message = str(error)
    for cause in _CAUSES:
        if _matches(cause, message):
            return BridgeError(cause, message)
    if is_pool_full(error):
        return BridgeError("database", "the database's buffer pool is full, so raise CGC_EMBEDDED_BUFFER_POOL_MB")
    if isinstance(error, ValueError) and not opened:
        # This is how cgc refuses its settings.
        return BridgeError("configuration", message)
    if _matches("damaged", message):
        return BridgeError("damaged" if opened else "unopenable", message)
    return BridgeError("database", message)


def falkor_lite_fault(error: Exception) -> BridgeError:
    """For a server that did not start, where cgc's own commands would answer from another backend."""
    message = str(error)
    if _matches("badServerFile", message) or _matches("serverDied", message):
        return BridgeError("unopenable", "FalkorDB Lite cannot load its database file")
    code: Code = "permissions" if _matches("permissions", message) else "fallback"
    return BridgeError(code, f"FalkorDB Lite was requested but is not functional ({message})")


def is_locked(error: Exception) -> bool:
    return error.code == "locked" if isinstance(error, BridgeError) else _matches("locked", str(error))


def is_pool_full(error: Exception) -> bool:
    return _matches("poolFull", str(error))


def _matches(topic: str, message: str) -> bool:
    return any(re.search(pattern, _PATHS.sub("", message), re.I) for pattern in _wording()[topic])


@functools.cache
def _wording() -> dict[str, list[str]]:
    """Shared with `cgc/faults.ts`, which meets the same messages in the output of cgc's commands."""
    return dict(json.loads(Path(__file__).with_name("wording.json").read_text(encoding="utf-8")))
