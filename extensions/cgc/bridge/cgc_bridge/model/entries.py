"""The parse results that a build starts from."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from .. import storage
from ..errors import BridgeError
from ..parsing.parser import Entry


def load_entries(root: Path, files: Sequence[dict[str, Any]]) -> list[Entry]:
    """In the order of their paths. Every damaged one is deleted before this fails, so that one parse fixes them all."""
    entries, lost = [], []
    for file in sorted(files, key=lambda file: file["path"]):
        if file["result"] is None:
            entries.append(Entry({"path": str(root / file["path"]), "error": "no parser"}, {}))
        elif stored := storage.load(Path(file["result"])):
            entries.append(Entry(*stored))
        else:
            Path(file["result"]).unlink(missing_ok=True)
            lost.append(file["path"])
    if lost:
        raise BridgeError("unparsed", f"The parse result of {lost[0]} is missing or damaged.")
    return entries


def extension_of(path: str) -> str:
    return ".d.ts" if path.endswith(".d.ts") else os.path.splitext(path)[1]


def extension_order(paths: Iterable[str]) -> list[str]:
    """cgc scans one extension at a time, in the order in which they first come up."""
    return list(dict.fromkeys(map(extension_of, sorted(paths))))


def definitions(entries: Sequence[Entry], extensions: Sequence[str] = ()) -> dict[str, list[str]]:
    """cgc's resolver takes the first path of a name, so a part of a workspace needs the whole one's `extensions`."""
    by_extension: dict[str, list[Entry]] = {extension: [] for extension in extensions}
    for entry in entries:
        by_extension.setdefault(extension_of(entry.parsed["path"]), []).append(entry)
    paths: dict[str, dict[str, None]] = {}
    for group in by_extension.values():
        for entry in group:
            for name, defined_in in entry.names.items():
                paths.setdefault(name, {}).update(dict.fromkeys(defined_in))
    return {name: list(defined_in) for name, defined_in in paths.items()}
