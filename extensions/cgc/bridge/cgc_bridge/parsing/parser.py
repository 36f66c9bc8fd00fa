"""cgc's parser for one file, with no database behind it."""

import functools
from pathlib import Path
from typing import Any, NamedTuple

from .. import patches
from . import grammars

# cgc parses the scripts in these files with the grammars of other languages.
_EMBEDDED = dict.fromkeys(("vue", "svelte"), ("javascript", "typescript"))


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


def language_parser(extension: str) -> Any:
    """cgc's `TreeSitterParser`, or None where there is no grammar to be had. Raises `GrammarError`."""
    language = builder().parsers.get(extension)
    if not language:
        return None
    grammars.require(language)
    parser = builder().get_parser(extension)
    if not parser and grammars.is_offered(language):
        raise grammars.GrammarError(language, "cgc's parser for it does not start")
    patches.reuse_last_tree(parser)
    return parser


def parse(root: Path, path: Path) -> Entry:
    """A file that fails to parse gives an entry with an `error`. A grammar that fails to load raises `GrammarError`."""
    parser = language_parser(path.suffix)
    parsed = builder().parse_file(root, path)
    if not parser:
        return Entry(parsed, {})
    if "error" in parsed:
        for language in _EMBEDDED.get(parser.language_name, ()):
            grammars.require(language)
    return Entry(parsed, builder().pre_scan_imports([path]))
