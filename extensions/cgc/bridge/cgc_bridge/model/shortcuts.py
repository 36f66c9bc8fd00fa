"""Work that cgc's pipeline repeats or throws away, skipped without changing what it writes."""

import fnmatch
import functools
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from codegraphcontext.tools.indexing import pipeline
from codegraphcontext.utils import secret_scanner

from ..patching import replaced


@contextmanager
def shortcuts(root: Path) -> Iterator[None]:
    scan = secret_scanner.scan_props_and_redact

    def scan_only_to_redact(properties: dict[str, Any], redact: bool = False) -> Any:
        return scan(properties, redact=True) if redact else (properties, [])

    with (
        replaced(Path, resolve=functools.cache(Path.resolve), rglob=_one_walk(root)),
        replaced(secret_scanner, scan_props_and_redact=scan_only_to_redact),
        replaced(pipeline.asyncio, to_thread=_in_this_thread),
    ):
        yield


async def _in_this_thread(work: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    return work(*arguments, **options)


def _one_walk(root: Path) -> Callable[[Path, str], Iterator[Path]]:
    """The Maven, Gradle and MyBatis passes each search the whole tree, ignored folders included."""
    rglob = Path.rglob
    walk = functools.cache(lambda: list(os.walk(root)))

    def search(folder: Path, pattern: str) -> Iterator[Path]:
        if folder != root:
            return rglob(folder, pattern)
        return (Path(parent, name) for parent, _, names in walk() for name in fnmatch.filter(names, pattern))

    return search
