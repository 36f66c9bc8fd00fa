"""The keys that a file's edges depend on: the lookups that were seen, and those that cgc makes out of sight."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePath
from typing import Any, cast

from .keys import LookupKey
from .lookups import Lookup
from .summaries import TYPE_KINDS, Item, calls_of, owner_of, short_name, subtypes_of

Needs = Callable[[str], Iterable[str]]
"""The names that the summaries of a name refer to, in every file."""

ANY_FILE = "."
_WORD = re.compile(r"[^\W\d]\w*")


def reads_of(parsed: Item, lookups: Iterable[Lookup], needs: Needs) -> set[LookupKey]:
    keys: set[LookupKey] = set()
    for kind, name, place in (*lookups, *_unseen_lookups(parsed)):
        if name and place != parsed["path"]:
            keys.update(_keys_of(kind, str(name), place, needs))
    return keys | set(_reads_of_unobserved_passes(parsed, needs))


def _keys_of(kind: str, full_name: str, place: Any, needs: Needs) -> Iterator[LookupKey]:
    """cgc fills its tables from what a definition refers to, so reading one is also reading that."""
    name = short_name(full_name)
    if kind == "overrides":
        listed = subtypes_of(short_name(place))
        yield "list", listed, ""
        for subtype in needs(listed):
            yield from _keys_of("type", subtype, "", needs)
            yield from _keys_of("method", name, subtype, needs)
    elif kind == "arguments":
        yield "list", calls_of(full_name), ""
        yield from (("functions", passed, "") for passed in needs(calls_of(full_name)))
    elif kind == "file":
        yield "file", full_name, ""
    else:
        yield cast(LookupKey, (kind, name, place or ""))
    if kind in ("type", "extension"):
        yield from (("defined", needed, "") for needed in needs(name))
    if kind in ("type", "method"):
        yield "defined", place or name, ""


def _unseen_lookups(parsed: Item) -> Iterator[Lookup]:
    parameters: dict[str, set[str]] = defaultdict(set)
    for function in parsed.get("functions", ()):
        parameters[function["name"]].update(map(str, function.get("args") or function.get("parameters") or ()))
    for call in parsed.get("function_calls", ()):
        caller = call.get("context")
        if caller and call.get("name") in parameters.get(caller[0], ()):
            # Calling a parameter is calling every function that any file passes for it.
            yield "arguments", caller[0], ""
        if call.get("call_kind") == "dynamic_import" and call.get("args"):
            yield "file", stem_of(str(call["args"][0]).strip()[1:-1]), ""
    for injection in parsed.get("spring_injections") or ():
        yield "type", injection.get("injected_class"), ""


def stem_of(path: str) -> str:
    """What a file and a dynamic `import()` of it have in common. One that names a folder matches any file."""
    return PurePath(path).name.partition(".")[0] or ANY_FILE


def _reads_of_unobserved_passes(parsed: Item, needs: Needs) -> Iterator[LookupKey]:
    language = parsed.get("lang")
    if language == "c_sharp":
        # A base is matched by its name alone.
        bases = (base for kind in TYPE_KINDS for item in parsed.get(kind, ()) for base in item.get("bases") or ())
        yield from (("type", short_name(base), "") for base in bases)
    if language == "cpp":
        # A method is put into every class of its class's name.
        yield from (("claim", short_name(str(item.get("class_context"))), "") for item in parsed.get("functions", ()))
    if language in ("kotlin", "dart"):
        # Types are inferred through members and bases before any lookup is made.
        words = set(_words(parsed))
        waiting = list(words)
        while waiting:
            found = set(needs(waiting.pop())) - words
            words |= found
            waiting += found
        yield from (("word", word, "") for word in words)
    if language == "kotlin":
        # A binding's edge starts at the type that a function returns, and an alias renames a type in every language.
        returned = [item.get("return_type") for item in parsed.get("functions", ()) if item.get("decorators")]
        aliases = [item.get("name") for item in parsed.get("typealiases", ())]
        yield from (("claim", short_name(name), "") for name in filter(None, returned + aliases))


def claims_on(parsed: Item) -> set[LookupKey]:
    """The keys whose readers have a say in this file's own edges."""
    types = [short_name(item["name"]) for kind in TYPE_KINDS for item in parsed.get(kind, ())]
    return {("claim", name, "") for name in types + list(map(owner_of, parsed.get("functions", ()))) if name}


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from _WORD.findall(value)
    elif isinstance(value, dict):
        for name, item in value.items():
            if name not in ("source", "docstring", "path"):
                yield from _words(item)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _words(item)
