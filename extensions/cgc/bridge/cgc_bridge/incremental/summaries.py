"""What other files can learn from a file while cgc links them, name by name."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from codegraphcontext.tools.type_utils import strip_type_modifiers

from ..model.graph import Node
from ..model.schema import SYMBOL, Properties, identity
from ..parsing.parser import Entry

Item = dict[str, Any]
"""One element of a list in cgc's parse result."""

TYPE_KINDS = ("classes", "interfaces", "traits", "structs", "enums", "records", "unions", "objects", "mixins")
_KINDS = ("functions", "variables", "extensions", *TYPE_KINDS)
# All that cgc's link passes read of a definition in another file, and all that its statements match a node on.
# They also compare the lines of classes, but only within one file or between languages that take the full build.
_ITEM_FIELDS = (
    *("name", "line_number", "lang", "context", "class_context", "module_context"),
    *("args", "parameters", "arg_types", "arg_defaults", "receiver_type", "return_type", "bases"),
)
_NODE_FIELDS = ("context", "class_context", "module_context")
_IDENTIFIER = re.compile(r"[A-Za-z_]\w*")


class Symbol(NamedTuple):
    """A node, as far as an edge needs it."""

    label: str
    name: str
    line: int
    occurrence: int
    scope: Properties


class Summary(NamedTuple):
    """One name in one file."""

    header: Item
    """The file's language and package."""
    paths: dict[str, list[str]]
    """Its share of cgc's pre-scan."""
    items: list[tuple[str, Item]]
    """Each with the list of the parse result that it is from."""
    symbols: list[Symbol]
    needs: list[str]
    """The names that these items refer to."""


def empty_summary(header: Item) -> Summary:
    return Summary(header, {}, [], [], [])


@functools.cache
def short_name(name: str) -> str:
    """cgc knows one type by several names, with and without its package or its type arguments. They share this one."""
    return str(strip_type_modifiers(name)).rpartition(".")[2].strip()


ALIASES = " aliases"
"""The name under which a file lists its type aliases, which cgc applies to every language."""


def calls_of(function: str) -> str:
    """The name under which a file lists what it passes to this function, since an argument may be a callback."""
    return f" calls {function}"


def subtypes_of(base: str) -> str:
    return f" subtypes {base}"


def is_list(name: str) -> bool:
    """Whether this is one of the three above, and so no definition's name."""
    return name.startswith(" ")


def owner_of(function: Item) -> str:
    """The type or function that a function is defined in, if any."""
    context = function.get("context") or function.get("class_context") or ""
    return short_name(str(context[0] if isinstance(context, tuple) else context))


def summarise(entry: Entry, nodes: Iterable[Node]) -> dict[str, Summary]:
    parsed = entry.parsed
    header = {field: parsed[field] for field in ("lang", "package", "package_name") if parsed.get(field)}
    summaries: dict[str, Summary] = defaultdict(lambda: empty_summary(header))
    for name, paths in entry.names.items():
        summaries[short_name(name)].paths[name] = list(dict.fromkeys(paths))
    if "error" not in parsed:
        _add_definitions(summaries, parsed)
        _add_arguments(summaries, parsed)
    for node in nodes:
        if identity(node.label) is SYMBOL:
            name, _, line, occurrence = map(node.properties.__getitem__, SYMBOL)
            scope = {field: node.properties[field] for field in _NODE_FIELDS if field in node.properties}
            summaries[short_name(name)].symbols.append(Symbol(node.label, name, line, occurrence, scope))
    return dict(summaries)


def _add_definitions(summaries: dict[str, Summary], parsed: Item) -> None:
    imported = {
        row.get("alias") or row["name"].rpartition(".")[2]: row["name"]
        for row in parsed.get("imports", ())
        if row.get("name") and not row["name"].endswith(".*")
    }

    def refer(summary: Summary, type_name: str) -> list[str]:
        """cgc takes a type for what it is imported as, if that is defined anywhere."""
        local = strip_type_modifiers(type_name)
        names = [short_name(local)]
        if local in imported:
            summary.items.append(("imports", {"name": imported[local], "alias": local}))
            names.append(short_name(imported[local]))
        summary.needs.extend(names)
        return names

    for alias in parsed.get("typealiases", ()):
        summaries[ALIASES].items.append(("typealiases", alias))
        summaries[ALIASES].needs.append(short_name(alias.get("target") or ""))
    for kind in _KINDS:
        for item in parsed.get(kind, ()):
            name = short_name(item["name"])
            summary = summaries[name]
            fields = ("name",) if kind == "variables" else _ITEM_FIELDS
            summary.items.append((kind, {field: item[field] for field in fields if item.get(field) is not None}))
            for base in filter(None, item.get("bases") or ()):
                for base_name in refer(summary, base):
                    summaries[subtypes_of(base_name)].needs.append(name)
            if item.get("receiver_type"):
                refer(summary, item["receiver_type"])


def _add_arguments(summaries: dict[str, Summary], parsed: Item) -> None:
    passed = defaultdict(set)
    for call in parsed.get("function_calls", ()):
        texts = (str(argument).strip() for argument in call.get("args") or ())
        names = tuple(text if _IDENTIFIER.fullmatch(text) else "" for text in texts)
        if call.get("name") and any(names):
            passed[call["name"]].add(names)
    for function, rows in passed.items():
        summary = summaries[calls_of(function)]
        summary.items.extend(("function_calls", {"name": function, "args": list(row)}) for row in sorted(rows))
        summary.needs.extend(sorted({name for row in rows for name in row if name}))
