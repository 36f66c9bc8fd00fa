"""Fills the parse cache."""

import hashlib
import json
from pathlib import Path
from typing import Any

from .. import settings, storage
from ..errors import BridgeError
from ..parsing.parser import Entry, builder, parse
from ..priority import lower_priority
from ..protocol import Progress, Request


def run(request: Request, _progress: Progress) -> dict[str, Any]:
    if request.get("background"):
        lower_priority()
    settings.load(None)
    root = Path(request["root"]).resolve()
    return {"stale": [file["path"] for file in request["files"] if not _fill(root, file)]}


def _fill(root: Path, file: dict[str, Any]) -> bool:
    path, result = root / file["path"], Path(file["result"])
    facts = Path(file["facts"]) if file.get("facts") else None
    needs_facts = facts is not None and not facts.exists()
    if result.exists() and not needs_facts:
        return True
    source = _read(path, file["hash"])
    if source is None:
        return False
    stored = storage.load(result)
    entry = Entry(*stored) if stored else parse(root, path)
    if not stored:
        # cgc reads the file by itself, so an edit in between would be cached under the old hash.
        if _read(path, file["hash"]) is None:
            return False
        if entry.parsed.get("unsupported") and path.suffix in builder().parsers and not _some_grammar_loads():
            raise BridgeError("failed", "cgc's tree-sitter grammars do not load.")
        storage.save(result, tuple(entry))
    if facts and needs_facts:
        from ..facts import extract

        found = extract(file["path"], source, builder().parsers.get(path.suffix, ""), _by_position(entry.parsed))
        storage.write_atomically(facts, json.dumps(found, separators=(",", ":")).encode())
    return True


def _some_grammar_loads() -> bool:
    """With none, caching each file as unparsable would outlive the repair of the installation."""
    return builder().get_parser(".py") is not None


def _read(path: Path, expected: str) -> bytes | None:
    try:
        source = path.read_bytes()
    except OSError:
        return None
    return source if hashlib.sha1(source).hexdigest() == expected else None


def _by_position(parsed: dict[str, Any]) -> dict[str, Any]:
    def line(item: Any) -> int:
        return (item.get("line_number") or 0) if isinstance(item, dict) else 0

    return {key: sorted(value, key=line) if isinstance(value, list) else value for key, value in parsed.items()}
