"""Makes cgc's tree-sitter queries quick and repeatable."""

import functools
from typing import Any

import tree_sitter
from codegraphcontext.utils import tree_sitter_manager

_compile = functools.cache(tree_sitter.Query)
_execute = tree_sitter_manager.execute_query


def install() -> None:
    """Call before a language's module is imported, since each binds `execute_query` by name."""
    # cgc compiles every query again for every file, which is most of its parse time.
    tree_sitter.Query = _compile  # type: ignore[assignment, misc]
    tree_sitter_manager.execute_query = _execute_in_order


def _execute_in_order(language: Any, query: str, node: Any) -> list[tuple[Any, str]]:
    """The binding orders the nodes of one capture by memory address, so cgc's own results vary from run to run."""
    captures: list[tuple[Any, str]] = _execute(language, query, node)
    rank = {name: index for index, name in enumerate(dict.fromkeys(name for _, name in captures))}
    return sorted(captures, key=lambda capture: (rank[capture[1]], capture[0].start_byte, -capture[0].end_byte))
