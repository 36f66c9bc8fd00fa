"""A digest of what our last finished write left for each path, so that a sync need not read the whole database."""

import hashlib
import marshal
from collections.abc import Collection
from typing import Any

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


def without(written: Digests, rewritten: Collection[str]) -> Digests:
    """Spoils the digests of owners that have been written since, and of the edges to them."""
    doubted = {
        owner: {part: b"" if part in rewritten else digest for part, digest in parts.items()}
        for owner, parts in written.items()
    }
    return doubted | {owner: {owner: b""} for owner in rewritten}
