"""Makes the database equal to a fresh plain index of the given files."""

import hashlib
import traceback
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from codegraphcontext.cli import config_manager

from ..database import overview
from ..database.connect import connect, exists
from ..database.growth import kept_compact
from ..database.store import Store
from ..database.target import find_target
from ..errors import BridgeError
from ..incremental.bounds import NeedsFullBuild
from ..incremental.part import build_part
from ..incremental.record import Record, new_record, open_record
from ..incremental.whole import build_and_record
from ..model.build import BuildError
from ..model.graph import SHARED_OWNER
from ..priority import lower_priority
from ..protocol import Progress, Request
from ..reconcile.apply import reconcile
from ..reconcile.digests import Digests, changed_between, digests, without
from ..reconcile.ownership import Ownership
from ..reconcile.scope import Scope


def run(request: Request, progress: Progress) -> dict[str, Any]:
    lower_priority()
    sync = _Sync(request, progress)
    try:
        return sync.write_part()
    except NeedsFullBuild as error:
        reason = str(error)
    return {**sync.write_whole(), "fullBuild": reason}


class _Sync:
    """In either way, all that can be done without the database comes first, so that its lock is held briefly."""

    def __init__(self, request: Request, progress: Progress) -> None:
        self._request, self._progress = request, progress
        self._folder = Path(request["root"]).resolve(strict=True)
        self._root = self._folder.as_posix()
        self._files = request["files"]
        self._hashes = {file["path"]: file["hash"] for file in self._files}
        self._record_file = Path(request["workDir"], "record.sqlite")
        self._target = find_target(request.get("context"), self._folder)
        self._notices: dict[str, Any] = {}
        if not exists(self._target):
            self._check_consent()

    def write_part(self) -> dict[str, Any]:
        with self._last_record() as record:
            last_census, rewritten = record.note("census"), record.note("rewritten")
            try:
                part = build_part(self._folder, self._files, self._target.schema, record)
            except BuildError as error:
                traceback.print_exc()
                raise NeedsFullBuild(f"the build of a part failed ({error})") from error

            with self._database() as (store, ownership):
                is_untouched = _is_untouched(store, ownership, last_census)
                if is_untouched:
                    reconcile(store, part.scope, part.owned, ownership, self._edited(ownership), self._progress)
                census = overview.census(store, ownership.root)
            if not is_untouched:
                raise NeedsFullBuild("another program has written to this index")
            record.put_notes(
                holds=self._state_of(self._hashes), census=census, rewritten={*rewritten, *part.scope.owners}
            )

        # Counting as cgc does walks the whole repository.
        counts = {
            name: count + census.get(name, 0) - last_census.get(name, 0)
            for name, count in self._request["heldCounts"].items()
        }
        counts["modules"] += part.more_modules
        return {"counts": counts, "linked": part.linked, **self._notices}

    def write_whole(self) -> dict[str, Any]:
        with new_record(self._record_file) as record:
            owned = build_and_record(self._folder, self._files, self._target.schema, record, self._progress)
            wanted = digests(owned)
            last_census, written = self._last_digests()
            with self._database(owned) as (store, ownership):
                if _is_untouched(store, ownership, last_census):
                    scope = changed_between(written, wanted)
                else:
                    store.settle_contradictions(ownership.prefix)
                    scope = Scope({SHARED_OWNER, *owned, *overview.held_paths(store, ownership.root, ownership.prefix)})
                reconcile(store, scope, owned, ownership, self._edited(ownership), self._progress)
                counts, census = overview.counts(store, ownership.root), overview.census(store, ownership.root)
            # Where another repository has the same files, its syncs change them too, and nothing recorded would last.
            holds = None if ownership.overlaps else self._state_of(self._hashes)
            record.put_notes(holds=holds, census=census, digests=wanted, rewritten=set())
        return {"counts": counts, **self._notices}

    @contextmanager
    def _last_record(self) -> Iterator[Record]:
        """It counts only if the write that it describes is the one that the client's baseline is from."""
        if self._request["held"] is None:
            raise NeedsFullBuild("what the database holds is not known")
        with open_record(self._record_file) as record:
            if record.note("holds") != self._state_of(self._request["held"]):
                raise NeedsFullBuild("there is no record of the last write")
            yield record

    def _last_digests(self) -> tuple[overview.Census | None, Digests]:
        try:
            with self._last_record() as record:
                return record.note("census"), without(record.note("digests"), record.note("rewritten"))
        except NeedsFullBuild:
            return None, {}

    def _state_of(self, hashes: dict[str, str]) -> str:
        state = (self._target.backend, self._target.location, self._root, sorted(hashes.items()))
        return hashlib.sha1(ascii(state).encode()).hexdigest()

    def _edited(self, ownership: Ownership) -> set[str]:
        held = self._request["held"] or {}
        return {ownership.prefix + path for path, content in held.items() if self._hashes.get(path, content) != content}

    def _check_consent(self) -> None:
        if not self._request.get("create", True):
            raise BridgeError("unindexed", f"{self._root} is not in the database.")

    @contextmanager
    def _database(self, owners: Collection[str] = ()) -> Iterator[tuple[Store, Ownership]]:
        self._request["beforeWrite"]()
        # As any cgc command does, these create its settings on first use and a per-repo context's folder.
        config_manager.ensure_first_run_bootstrap()
        config_manager.resolve_context(self._request.get("context"), cwd=self._folder)
        with (
            kept_compact(self._target, Path(self._request["databaseDir"]), self._progress) as growth,
            connect(self._target, writing=True) as store,
        ):
            repositories = overview.repositories(store)
            if self._root not in repositories:
                self._check_consent()
                growth.is_new_data = True
            if name := self._target.context.context_name:
                config_manager.register_repo_in_context(name, str(self._folder), auto_create=False)
            yield (
                store,
                Ownership(self._root, repositories, owners or [f"{self._root}/{path}" for path in self._hashes]),
            )
        self._notices |= growth.notices


def _is_untouched(store: Store, ownership: Ownership, census: overview.Census | None) -> bool:
    return not ownership.overlaps and overview.census(store, ownership.root) == census
