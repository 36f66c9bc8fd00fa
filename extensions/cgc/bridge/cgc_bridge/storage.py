"""Files that only the bridge reads. Another version's file, or a damaged one, counts as absent."""

import marshal
import os
from pathlib import Path
from typing import Any

VERSION = 1


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        temporary.write_bytes(content)
        os.replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def save(path: Path, value: Any) -> None:
    # Not JSON: cgc's resolver tells tuples from lists. Not pickle: loading must never run code.
    write_atomically(path, marshal.dumps((VERSION, value)))


def load(path: Path) -> Any:
    try:
        version, value = marshal.loads(path.read_bytes())
    except (OSError, EOFError, ValueError, TypeError):
        return None
    return value if version == VERSION else None
