"""The limits on minified code.

cgc tells symbols apart by name and line. Where one line defines a name many times, it joins each of the callers to
each of the callees, and every one of those edges holds the whole text of the call.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

MAX_CALLS_ON_A_LINE = 10_000
MAX_REPEATED_EDGES = 100_000
# This much of a call's text takes about as much memory as an edge does.
CHARACTERS_PER_EDGE = 1000
_SHORTEST_CALL = len("f()")


def why_too_crowded(source: bytes, parser: Any) -> str | None:
    """Asked before cgc's parse, which on such a line takes from seconds to minutes. `parser` is tree-sitter's."""
    if max(map(len, source.split(b"\n"))) < MAX_CALLS_ON_A_LINE * _SHORTEST_CALL:
        return None
    calls: Counter[int] = Counter()
    for line in _lines_of_calls(parser.parse(source).root_node):
        calls[line] += 1
        if calls[line] > MAX_CALLS_ON_A_LINE:
            return f"it is minified, with over {MAX_CALLS_ON_A_LINE:,} calls on one line"
    return None


def _lines_of_calls(root: Any) -> Iterator[int]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node.type.endswith(("call", "call_expression", "invocation", "invocation_expression")):
            yield node.start_point[0]
        waiting.extend(node.named_children)


def why_too_ambiguous(parsed: dict[str, Any]) -> str | None:
    if _repeated_edges(parsed) <= MAX_REPEATED_EDGES:
        return None
    return f"it is minified, and same-named symbols on one line could add over {MAX_REPEATED_EDGES:,} edges"


def _repeated_edges(parsed: dict[str, Any]) -> int:
    """How many more edges the file could get than with each symbol on a line of its own. For ordinary source, none."""
    functions, classes = parsed.get("functions") or [], parsed.get("classes") or []
    on_one_line = Counter((symbol.get("name"), symbol.get("line_number")) for symbol in [*functions, *classes])
    namesakes: dict[str, int] = {}
    for (name, _line), count in on_one_line.items():
        namesakes[name] = max(count, namesakes.get(name, 1))

    def repeats(source: Any, target: Any) -> int:
        return namesakes.get(_name_in(source), 1) * namesakes.get(_name_in(target), 1) - 1

    edges = 0
    for function in functions:
        if container := function.get("class_context") or function.get("context"):
            edges += repeats(container, function.get("name"))
    for call in parsed.get("function_calls") or []:
        if repeated := repeats(call.get("context"), call.get("name")):
            # The arguments are stored twice, and the call's text once.
            characters = 2 * len(str(call.get("args"))) + len(str(call.get("full_name")))
            edges += repeated * (1 + characters // CHARACTERS_PER_EDGE)
    return edges


def _name_in(context: Any) -> str:
    """cgc's parsers give an enclosing symbol as its name, or as its name, kind and line."""
    return str(context[0] if context and isinstance(context, tuple | list) else context)
