"""A digest of what our last finished write left for each path, so that a sync need not read the whole database."""

import hashlib
import marshal
from pathlib import Path

from .. import storage
from ..model.graph import Node

Digests = dict[str, bytes]


def digests(owned: dict[str, list[Node]]) -> Digests:
    return {owner: _digest(nodes) for owner, nodes in owned.items()}


def _digest(nodes: list[Node]) -> bytes:
    content = [
        (node.key, node.properties, [(kind, target.key, parallel) for (kind, target), parallel in node.links.items()])
        for node in nodes
    ]
    # Later formats depend on reference counts, so equal values would not give equal bytes.
    return hashlib.sha1(marshal.dumps(content, 2)).digest()


class Ledger:
    def __init__(self, work_dir: Path, database: str) -> None:
        self._file = work_dir / "ledger"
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
