"""cgc's parser for one file, with no database behind it."""

import functools
from pathlib import Path
from typing import Any, NamedTuple

from .. import patches
from ..errors import BridgeError


class Entry(NamedTuple):
    """All that a sync needs from one source file, so that it never has to read the file."""

    parsed: dict[str, Any]
    names: dict[str, list[str]]
    """This file's share of cgc's pre-scan: where each name is defined."""


@functools.cache
def builder() -> Any:
    """cgc's `GraphBuilder`, good for parsing only."""
    from .. import settings

    settings.load_once()
    patches.compile_queries_once()
    patches.order_captures()
    patches.defer_notebooks()
    return patches.builder_without_database()


def parse(root: Path, path: Path) -> Entry:
    language = builder().get_parser(path.suffix)
    if not language and not builder().get_parser(".py"):
        # Caching every file as unparsable would outlive the repair of the installation.
        raise BridgeError("failed", "cgc's tree-sitter grammars do not load")
    patches.reuse_last_tree(language)
    return Entry(builder().parse_file(root, path), builder().pre_scan_imports([path]))
