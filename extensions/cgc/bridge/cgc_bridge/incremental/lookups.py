"""Notes what cgc's link passes look up on behalf of each file, misses included."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager
from typing import Any

from .. import patches
from .summaries import short_name

Lookup = tuple[str, Any, Any]
"""As a `LookupKey`, with names as cgc gave them. One more kind, `overrides`, is a method in the subtypes of a type."""


class Lookups:
    def __init__(self, linked: Collection[str] | None = None) -> None:
        """Only the calls of the `linked` files are resolved, or by default those of all."""
        self.by_file: dict[str, set[Lookup]] = defaultdict(set)
        self._linked = linked
        self._tables: dict[str, Any] = {}
        self._noted: set[Lookup] = set()
        self._call: dict[str, Any] = {}

    def observed(self) -> AbstractContextManager[None]:
        return patches.observing_lookups(
            call=self._resolve_call, base=self._resolve_base, decorator=self._resolve_decorator
        )

    def _resolve_call(
        self, resolve: Callable[..., Any], call: dict[str, Any], file: str, *rest: Any, **tables: Any
    ) -> Any:
        if self._linked is not None and file not in self._linked:
            return None
        names, imports, definitions, skips_external = rest
        self._noted, self._call = self.by_file[file], call
        # Every call of one build is given the same tables.
        if self._tables.get("local_class_bases") is not tables["local_class_bases"]:
            self._tables = self._watched(tables)
        answer = resolve(call, file, names, imports, self._definitions(definitions), skips_external, **self._tables)
        if answer:
            self._noted.add(("in file", answer["called_name"], answer["called_file_path"]))
            if file.endswith(".java") and answer["called_context"]:
                self._noted.add(("overrides", answer["called_name"], answer["called_context"]))
        return answer

    def _resolve_base(self, resolve: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        item, base, file, names, imports, definitions = arguments
        self._noted = self.by_file[file]
        row = resolve(item, base, file, names, imports, self._definitions(definitions), **options)
        if row:
            self._noted.add(("in file", row["parent_name"], row["resolved_parent_file_path"]))
        return row

    def _resolve_decorator(self, resolve: Callable[..., Any], *arguments: Any) -> Any:
        """cgc finds a metaclass in the same way."""
        name, file, names, imports, definitions = arguments
        self._noted = self.by_file[file]
        path = resolve(name, file, names, imports, self._definitions(definitions))
        self._noted.add(("in file", name, path))
        return path

    def _definitions(self, table: dict[str, Any]) -> "_Watched":
        return _Watched(table, lambda name: self._noted.add(("defined", name, "")))

    def _watched(self, tables: dict[str, Any]) -> dict[str, Any]:
        """`class_method_names` needs no watching: it is asked only what `class_method_index` has just been asked."""

        def note_receivers() -> None:
            # Rust's `super::name` is resolved under a name from the middle of the call's text.
            text = self._call.get("full_name") or ""
            for name in (self._call["name"], *re.findall(r"super::(\w+)", text)):
                self._noted.add(("extension", name, ""))

        def watch(name: str, lookup: Callable[[Any], Lookup], **options: Any) -> None:
            watched[name] = _Watched(tables[name], lambda key: self._noted.add(lookup(key)), **options)

        watched = dict(tables)
        watch("function_index", _lookup_in_file)
        watch("class_index", _lookup_in_file)
        watch("class_method_index", _lookup_of_method)
        watch("global_class_bases", lambda name: ("type", name, ""))
        watch("extension_method_index", _lookup_of_extension, on_scan=note_receivers)
        return watched


def _lookup_in_file(key: tuple[Any, Any]) -> Lookup:
    path, name = key
    return "in file", name, path


def _lookup_of_method(key: tuple[Any, Any]) -> Lookup:
    owner, name = key
    return "method", name, short_name(owner)


def _lookup_of_extension(key: tuple[Any, Any]) -> Lookup:
    _receiver, name = key
    return "extension", name, ""


class _Watched:
    """Stands for one of cgc's tables. Using it in any other way than these raises, which fails the build."""

    __slots__ = ("_note", "_on_scan", "_table")

    def __init__(
        self, table: dict[Any, Any], note: Callable[[Any], None], on_scan: Callable[[], None] | None = None
    ) -> None:
        self._table, self._note, self._on_scan = table, note, on_scan

    def get(self, key: Any, default: Any = None) -> Any:
        self._note(key)
        return self._table.get(key, default)

    def __contains__(self, key: Any) -> bool:
        self._note(key)
        return key in self._table

    def __getitem__(self, key: Any) -> Any:
        self._note(key)
        return self._table[key]

    def __iter__(self) -> Iterator[Any]:
        if self._on_scan is None:
            raise TypeError("cgc's resolver reads a whole table")
        self._on_scan()
        return iter(self._table)
