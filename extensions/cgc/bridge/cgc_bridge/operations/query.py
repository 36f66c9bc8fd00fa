"""A read-only Cypher query, bounded in rows, time and memory."""

import itertools
import math
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..database import overview
from ..database.connect import connect, exists
from ..database.guard import check_read_only
from ..database.target import EMBEDDED, Target, find_target
from ..errors import BridgeError
from ..memory import within_memory
from ..protocol import Progress, Request

_TIMED_OUT = re.compile(r"^Interrupted|^Query timed out|TransactionTimedOut")
_POOL_IS_FULL = "buffer pool is full"
_POOL_SETTING = "CGC_EMBEDDED_BUFFER_POOL_MB"
POOL_MB = 512
# An embedded engine works out constant expressions, and hands over rows, in memory that its pool does not count.
BESIDE_POOL_MB = 512


def run(request: Request, _progress: Progress) -> dict[str, Any]:
    check_read_only(request["cypher"])
    folder = Path(request["root"]).resolve()
    target = find_target(request.get("context"), folder)
    if not exists(target):
        raise BridgeError("unindexed", "cgc's database does not exist yet: nothing has been indexed.")
    if target.backend not in EMBEDDED:
        return _answer(request, target, folder)
    os.environ[_POOL_SETTING] = str(_pool_mb())
    try:
        return within_memory(_pool_mb() + BESIDE_POOL_MB, lambda: _answer(request, target, folder))
    except MemoryError:
        raise _too_large() from None


def _too_large() -> BridgeError:
    limit_mb = _pool_mb() + BESIDE_POOL_MB
    return BridgeError("query", f"The query needs more memory than the limit of {limit_mb} MB. Ask for fewer rows.")


def _pool_mb() -> int:
    """A size that the user has chosen stands. cgc's own default is up to 4 GiB, and its 0 means most of the machine."""
    chosen = os.getenv(_POOL_SETTING, "").strip()
    return int(chosen) if chosen.isdecimal() and int(chosen) > 0 else POOL_MB


def _answer(request: Request, target: Target, folder: Path) -> dict[str, Any]:
    limit = request["maxRows"]
    with connect(target, writing=False) as store:
        indexed = folder.as_posix() in overview.repositories(store)
        try:
            columns, found = store.ask(request["cypher"], folder.as_posix(), request["timeoutMs"])
            rows = [[_plain(value) for value in row] for row in itertools.islice(found, limit + 1)]
        except Exception as error:
            if _POOL_IS_FULL in str(error):
                raise _too_large() from error
            if _TIMED_OUT.search(str(error)):
                raise BridgeError("timeout", f"The query took longer than {request['timeoutMs']} ms.") from error
            raise BridgeError("query", str(error)) from error
    return {"columns": columns, "rows": rows[:limit], "truncated": len(rows) > limit, "indexed": indexed}


def _plain(value: Any) -> Any:
    """JSON for any driver's value. On every backend a node or an edge is its properties and a `_label`."""
    if value is None or isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    is_falkor_path = callable(getattr(value, "nodes", None))
    if is_falkor_path:
        return {"_nodes": _plain(value.nodes()), "_rels": _plain(value.edges())}
    is_neo4j_path = hasattr(value, "nodes") and hasattr(value, "relationships")
    if is_neo4j_path:
        return {"_nodes": _plain(value.nodes), "_rels": _plain(value.relationships)}
    labels = getattr(value, "labels", None) or [getattr(value, "relation", None) or getattr(value, "type", None)]
    if label := next(iter(labels)):
        return {"_label": label, **_plain(dict(getattr(value, "properties", value)))}
    if isinstance(value, Mapping):
        return _plain_map({(name.lower() if name.startswith("_") else name): item for name, item in value.items()})
    return str(value)


def _plain_map(entries: dict[str, Any]) -> dict[str, Any]:
    # An embedded engine gives a node every column of every table that it might have come from, and its internal ids.
    is_entity = "_label" in entries
    return {
        name: _plain(item)
        for name, item in entries.items()
        if not (is_entity and (item is None or name in ("_id", "_src", "_dst", "uid")))
    }
