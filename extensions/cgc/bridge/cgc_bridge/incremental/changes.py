"""The lookups whose answer an edit changes. A definition that has only moved changes none: its edges move with it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .keys import LookupKey
from .summaries import Item, Summary, empty_summary, is_list, owner_of


def changed_keys(path: str, old: dict[str, Summary], new: dict[str, Summary]) -> Iterator[LookupKey]:
    nothing = empty_summary({})
    for name in {*old, *new}:
        before, after = old.get(name, nothing), new.get(name, nothing)
        if before == after:
            continue
        if is_list(name):
            yield "list", name, ""
        elif keys := list(_changed_keys(name, path, before, after)):
            yield from keys
            yield "word", name, ""


def _changed_keys(name: str, path: str, before: Summary, after: Summary) -> Iterator[LookupKey]:
    if before.paths != after.paths:
        yield "defined", name, ""
    old, new = _Shape(before), _Shape(after)
    if old == new:
        return
    yield "in file", name, path
    if old.functions != new.functions or old.surroundings != new.surroundings:
        yield from _method_keys(name, before, after)
    if old.function_nodes != new.function_nodes:
        yield "functions", name, ""
    if old.types or new.types:
        yield "type", name, ""


def _method_keys(name: str, before: Summary, after: Summary) -> Iterator[LookupKey]:
    for kind, item in before.items + after.items:
        if kind == "functions":
            yield "method", name, owner_of(item)
            if "receiver_type" in item:
                yield "extension", name, ""


@dataclass(init=False)
class _Shape:
    """A summary with the order of its lines in place of their numbers."""

    functions: list[Item]
    types: list[Any]
    surroundings: list[Any]
    nodes: list[Any]
    function_nodes: list[Any]

    def __init__(self, summary: Summary) -> None:
        lines = {item.get("line_number") for _, item in summary.items} | {symbol.line for symbol in summary.symbols}
        rank = {line: index for index, line in enumerate(sorted(filter(None, lines)))}

        def unrecognised(item: Item) -> Item:
            return {**item, "line_number": rank.get(item.get("line_number", 0))}

        items = [(kind, unrecognised(item)) for kind, item in summary.items]
        self.functions = [item for kind, item in items if kind == "functions"]
        self.types = [(kind, item) for kind, item in items if kind not in ("functions", "variables", "imports")]
        self.surroundings = [summary.header, [item for kind, item in items if kind == "imports"]]
        self.nodes = [symbol._replace(line=rank.get(symbol.line, -1)) for symbol in summary.symbols]
        places = [function["line_number"] for function in self.functions]
        self.function_nodes = [places, [symbol for symbol in self.nodes if symbol.label == "Function"]]
