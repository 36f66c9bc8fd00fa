"""Fills the parse cache."""

import hashlib
import json
from pathlib import Path
from typing import Any

from .. import storage
from ..parsing.parser import Entry, builder, parse
from ..priority import lower_priority
from ..protocol import Progress, Request


class _Stale(Exception):
    """The file is gone, unreadable or no longer has its hash."""


def run(request: Request, _progress: Progress) -> dict[str, Any]:
    if request.get("background"):
        lower_priority()
    root = Path(request["root"]).resolve()
    stale = []
    for file in request["files"]:
        try:
            _fill(root, file)
        except _Stale:
            stale.append(file["path"])
    return {"stale": stale}


def _fill(root: Path, file: dict[str, Any]) -> None:
    if not file.get("facts"):
        if not Path(file["result"]).exists():
            _entry(root, file)
    elif not Path(file["facts"]).exists():
        from .. import facts

        # A client that names the language spares the worker loading cgc's indexer just to look it up.
        language = file.get("language") or builder().parsers.get(Path(file["path"]).suffix, "")
        parsed = _by_position(_entry(root, file).parsed) if facts.needs_result(file["path"], language) else {}
        found = facts.extract(file["path"], _read(root, file), language, parsed)
        storage.write_atomically(Path(file["facts"]), json.dumps(found, separators=(",", ":")).encode())


def _entry(root: Path, file: dict[str, Any]) -> Entry:
    if stored := storage.load(Path(file["result"])):
        return Entry(*stored)
    _read(root, file)
    entry = parse(root, root / file["path"])
    # cgc reads the file by itself, so an edit in between would be cached under the old hash.
    _read(root, file)
    storage.save(Path(file["result"]), tuple(entry))
    return entry


def _read(root: Path, file: dict[str, Any]) -> bytes:
    try:
        source: bytes = (root / file["path"]).read_bytes()
    except OSError as error:
        raise _Stale from error
    if hashlib.sha1(source).hexdigest() != file["hash"]:
        raise _Stale
    return source


def _by_position(parsed: dict[str, Any]) -> dict[str, Any]:
    def line(item: Any) -> int:
        return (item.get("line_number") or 0) if isinstance(item, dict) else 0

    return {key: sorted(value, key=line) if isinstance(value, list) else value for key, value in parsed.items()}
