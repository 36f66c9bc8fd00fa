"""cgc's parser for one file, with no database behind it."""

import functools
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from ..errors import BridgeError
from ..patching import deferred, replaced


class Entry(NamedTuple):
    """All that a sync needs from one source file, so that it never has to read the file."""

    parsed: dict[str, Any]
    names: dict[str, list[str]]
    """This file's share of cgc's pre-scan: where each name is defined."""


@functools.cache
def builder() -> Any:
    """cgc's `GraphBuilder`, good for parsing only."""
    from .. import settings
    from . import queries

    settings.load_once()
    queries.install()
    # Only notebooks need these two, and they take a second to load.
    with deferred("nbformat", "nbconvert"):
        import codegraphcontext.tools.languages.python  # noqa: F401
    from codegraphcontext.tools.graph_builder import GraphBuilder

    no_database = SimpleNamespace(get_driver=lambda *_name: None, get_backend_type=str)
    with replaced(GraphBuilder, create_schema=lambda _self: None):
        return GraphBuilder(no_database, None, None)


def parse(root: Path, path: Path) -> Entry:
    language = builder().get_parser(path.suffix)
    if not language and not builder().get_parser(".py"):
        # Caching every file as unparsable would outlive the repair of the installation.
        raise BridgeError("failed", "cgc's tree-sitter grammars do not load")
    if language and not isinstance(language.parser, _OnceParser):
        language.parser = language.language_specific_parser.parser = _OnceParser(language.parser)
    return Entry(builder().parse_file(root, path), builder().pre_scan_imports([path]))


class _OnceParser:
    """The pre-scan asks for the tree that the parse has just built."""

    def __init__(self, parser: Any) -> None:
        self.parse = functools.lru_cache(maxsize=1)(parser.parse)
