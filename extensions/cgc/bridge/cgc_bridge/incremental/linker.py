"""Runs cgc's pipeline on some files of a workspace, so that they get the edges that the full build would give them."""

import gc
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from .. import patches
from ..model.build import run_pipeline
from ..model.entries import extension_order, load_entries
from ..model.graph import Graph
from ..model.schema import Schema
from ..parsing.parser import Entry
from ..reconcile.scope import Owned
from .bounds import NeedsFullBuild
from .keys import LookupKey, packed
from .lookups import Lookups
from .reads import reads_of
from .record import Record
from .stubs import Stubs
from .summaries import ALIASES, Item, short_name
from .whole import File, describe, in_any_order, path_of, stamp_of


class Linker:
    def __init__(self, root: Path, files: Sequence[File], schema: Schema, record: Record) -> None:
        if record.note("build_files") is None:
            raise NeedsFullBuild("this cgc's link passes are not the ones that were studied")
        self._root, self._schema, self._record = root, schema, record
        self._build_files: dict[str, Any] = {}
        prefix = root.as_posix().rstrip("/")
        self.files = {f"{prefix}/{file['path']}": file for file in files}
        self._extensions = extension_order(self.files)
        if not _in_same_order(record.note("extensions"), self._extensions):
            raise NeedsFullBuild("the order of the files' extensions has changed")
        record.put_notes(extensions=self._extensions)

    def load(self, paths: Iterable[str]) -> list[Entry]:
        return load_entries(self._root, [self.files[path] for path in paths])

    def nodes_of(self, entries: Sequence[Entry]) -> Owned:
        """Only cgc's writer can say which nodes a file has, and which modules it imports."""
        graph = Graph(self._schema)
        self._run([Entry({**entry.parsed, "function_calls": []}, entry.names) for entry in entries], graph, {})
        return graph.by_owner()

    def link(self, entries: Sequence[Entry], surroundings: dict[str, Item]) -> Graph:
        """Links again and again, with more stubs each time, until cgc has looked up nothing that was lacking."""
        linked = {path_of(entry): entry.parsed for entry in entries}
        stubs = Stubs(self._record, linked, surroundings)
        stubs.provide_names([ALIASES, *(name for parsed in linked.values() for name in _mentions(parsed))])
        stubs.provide(self._reads(linked, Lookups()).values())
        was_lacking = True
        while was_lacking:
            graph, lookups = Graph(self._schema), Lookups(linked)
            # The last round's graph has cycles, and can be as large as this one.
            gc.collect()
            stubs.add_nodes(graph)
            with lookups.observed():
                self._run([*entries, *stubs.entries()], graph, stubs.added())
            reads = self._reads(linked, lookups)
            was_lacking = stubs.provide(reads.values())

        owned = graph.by_owner()
        for entry in entries:
            path = path_of(entry)
            file = describe(entry, stamp_of(self.files[path]), path, owned, has_kotlin=self._record.note("has_kotlin"))
            self._record.put_file(file._replace(reads=packed(reads[path])))
        return graph

    def _reads(self, linked: dict[str, Item], lookups: Lookups) -> dict[str, set[LookupKey]]:
        return {path: reads_of(parsed, lookups.by_file[path], self._record.needs_of) for path, parsed in linked.items()}

    def _run(self, entries: Sequence[Entry], graph: Graph, substitutes: dict[str, Item | None]) -> None:
        with patches.adding_instead(substitutes), patches.reading_build_files_once(self._build_files):
            run_pipeline(self._root, sorted(entries, key=path_of), graph, lambda *_: None, extensions=self._extensions)
        if in_any_order(self._build_files) != self._record.note("build_files"):
            raise NeedsFullBuild("a file of Maven, Gradle or MyBatis has changed")


def _in_same_order(before: list[str], after: list[str]) -> bool:
    """Of several definitions cgc takes the first, and it goes through the files one extension at a time."""
    return [each for each in before if each in after] == [each for each in after if each in before]


def _mentions(parsed: Item) -> set[str]:
    """A first guess at the names that linking a file will look up."""
    calls = parsed.get("function_calls", ())
    receivers = [(call.get("full_name") or "").partition(".")[0] for call in calls]
    named = [item.get("name") for item in (*calls, *parsed.get("imports", ()), *parsed.get("classes", ()))]
    return {short_name(name) for name in (*receivers, *named) if name} - {""}
