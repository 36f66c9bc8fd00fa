"""Fills the parse cache."""

import hashlib
from pathlib import Path
from typing import Any

from .. import storage
from ..parsing import grammars
from ..parsing.density import why_too_ambiguous, why_too_crowded
from ..parsing.parser import Entry, language_parser, parse
from ..priority import lower_priority
from ..protocol import Progress, Request


class _Stale(Exception):
    """The file is gone, unreadable or no longer has its hash."""


class _Skipped(Exception):
    """The file is past a limit, and is to be stored without its symbols."""


def run(request: Request, _progress: Progress) -> dict[str, Any]:
    """A file that the answer lists has got no entry."""
    if request.get("background"):
        lower_priority()
    root = Path(request["root"]).resolve()
    stale, unloaded, skipped = [], [], []
    # A grammar package may try a download each time that it is asked.
    failed_grammars: dict[str, grammars.GrammarError] = {}
    for file in request["files"]:
        extension = Path(file["path"]).suffix
        try:
            if extension in failed_grammars:
                raise failed_grammars[extension]
            _fill_result(root, file)
        except _Stale:
            stale.append(file["path"])
        except grammars.GrammarError as error:
            failed_grammars[extension] = error
            unloaded.append({"path": file["path"], "why": str(error)})
        except _Skipped as error:
            skipped.append({"path": file["path"], "why": str(error)})
    return {"stale": stale, "unloaded": unloaded, "passedOver": skipped}


def _fill_result(root: Path, file: dict[str, Any]) -> None:
    if Path(file["result"]).exists():
        return
    source = _read(root, file)
    language = language_parser(Path(file["path"]).suffix)
    if language and (why := why_too_crowded(source, language.parser)):
        raise _Skipped(why)
    entry = _parse_unchanged(root, file)
    if why := why_too_ambiguous(entry.parsed):
        raise _Skipped(why)
    storage.save(Path(file["result"]), tuple(entry))


def _parse_unchanged(root: Path, file: dict[str, Any]) -> Entry:
    entry = parse(root, root / file["path"])
    # cgc reads the file by itself, so an edit in between would be cached under the old hash.
    _read(root, file)
    return entry


def _read(root: Path, file: dict[str, Any]) -> bytes:
    try:
        source: bytes = (root / file["path"]).read_bytes()
    except OSError as error:
        raise _Stale from error
    if hashlib.sha1(source).hexdigest() != file["hash"]:
        raise _Stale
    return source
