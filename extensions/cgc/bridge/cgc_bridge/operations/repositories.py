"""The roots that are indexed in the database."""

from pathlib import Path
from typing import Any

from ..database import overview
from ..database.connect import connect, exists
from ..database.target import find_target
from ..protocol import Progress, Request


def run(request: Request, _progress: Progress) -> dict[str, Any]:
    target = find_target(request.get("context"), Path.cwd())
    if not exists(target):
        return {"paths": []}
    with connect(target, writing=False) as store:
        return {"paths": overview.repositories(store)}
