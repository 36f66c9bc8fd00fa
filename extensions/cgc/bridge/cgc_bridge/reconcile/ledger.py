"""A digest of what our last finished write left for each path, so that a sync need not read the whole database."""

import hashlib
import marshal
from pathlib import Path
from typing import Any

from .. import storage
from ..model.graph import SHARED_OWNER, Node
from .scope import Scope

Digests = dict[str, dict[str, bytes]]
"""For each owner, a digest of its edges to each other owner. Under its own name are its nodes and all the rest."""

# Past this many, testing each edge against the list of targets costs more than reading all edges.
MAX_TARGETS = 50


def digests(owned: dict[str, list[Node]]) -> Digests:
    return {owner: _digests_of(owner, nodes) for owner, nodes in owned.items()}


def _digests_of(owner: str, nodes: list[Node]) -> dict[str, bytes]:
    parts: dict[str, list[Any]] = {owner: [(node.key, node.properties) for node in nodes]}
    for node in nodes:
        for (kind, target), parallel in node.links.items():
            part = owner if SHARED_OWNER in (owner, target.owner) else target.owner
            parts.setdefault(part, []).append((node.key, kind, target.key, parallel))
    # Later formats depend on reference counts, so equal values would not give equal bytes.
    return {part: hashlib.sha1(marshal.dumps(content, 2)).digest() for part, content in parts.items()}


def changed_between(written: Digests, wanted: Digests) -> Scope:
    owners, callers, targets = {SHARED_OWNER}, set(), set()
    for owner in {*written, *wanted}:
        parts = {part for part, _ in written.get(owner, {}).items() ^ wanted.get(owner, {}).items()}
        if owner in parts:
            owners.add(owner)
        elif parts:
            callers.add(owner)
            targets |= parts
    return Scope(owners, callers, targets if len(targets) <= MAX_TARGETS else ())


class Ledger:
    def __init__(self, work_dir: Path, database: str) -> None:
        self._file = work_dir / "digests"
        self._database = database

    def take(self, held: dict[str, str] | None) -> Digests | None:
        """The digests, if they describe `held`. They are gone afterwards, since the write may be cut short."""
        stored = storage.load(self._file)
        self._file.unlink(missing_ok=True)
        if stored is None or stored[:2] != (self._database, held):
            return None
        return dict(stored[2])

    def put(self, held: dict[str, str], written: Digests) -> None:
        storage.save(self._file, (self._database, held, written))
