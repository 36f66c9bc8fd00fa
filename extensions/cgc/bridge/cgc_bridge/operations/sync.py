"""Makes the database equal to a fresh plain index of the given files."""

from pathlib import Path
from typing import Any

from codegraphcontext.cli import config_manager

from ..database import overview
from ..database.connect import connect, exists
from ..database.growth import kept_compact
from ..database.store import Store
from ..database.target import find_target
from ..errors import BridgeError
from ..model.build import build
from ..model.graph import SHARED_OWNER
from ..priority import lower_priority
from ..protocol import Progress, Request
from ..reconcile.apply import reconcile
from ..reconcile.ledger import Ledger, changed_between, digests
from ..reconcile.scope import Scope
from ..reconcile.territory import Territory


def run(request: Request, progress: Progress) -> dict[str, Any]:
    lower_priority()
    folder = Path(request["root"]).resolve(strict=True)
    root, held = folder.as_posix(), request["held"]
    hashes = {file["path"]: file["hash"] for file in request["files"]}
    target = find_target(request.get("context"), folder)
    unindexed = None if request.get("create", True) else BridgeError("unindexed", f"{root} is not in the database.")
    if unindexed and not exists(target):
        raise unindexed
    # All that can be done without the database comes first, so that its lock is held briefly.
    owned = build(folder, request["files"], target.schema, progress).by_owner()
    wanted = digests(owned)
    request["beforeWrite"]()
    # As any cgc command does, these create its settings on first use and a per-repo context's folder.
    config_manager.ensure_first_run_bootstrap()
    config_manager.resolve_context(request.get("context"), cwd=folder)
    ledger = Ledger(Path(request["workDir"]), f"{target.backend} {target.location} {root}")

    with kept_compact(target, Path(request["databaseDir"]), progress) as growth, connect(target, writing=True) as store:
        repositories = overview.repositories(store)
        if unindexed and root not in repositories:
            raise unindexed
        growth.is_new_data = root not in repositories
        if target.context.context_name:
            config_manager.register_repo_in_context(target.context.context_name, str(folder), auto_create=False)
        territory = Territory(root, repositories, owned)
        written = ledger.take(held)
        if written is None or territory.overlaps or not _as_we_left_it(store, root, request.get("heldCounts")):
            scope = Scope({SHARED_OWNER, *owned, *overview.held_paths(store, root, territory.prefix)})
        else:
            scope = changed_between(written, wanted)
        edited = {
            territory.prefix + path for path, content in (held or {}).items() if hashes.get(path, content) != content
        }
        reconcile(store, scope, owned, territory, edited, progress)
        counts = overview.counts(store, root)

    ledger.put(hashes, wanted)
    return {"counts": counts, **growth.news}


def _as_we_left_it(store: Store, root: str, counts: dict[str, int] | None) -> bool:
    return counts is not None and counts["files"] > 0 and counts == overview.counts(store, root)
