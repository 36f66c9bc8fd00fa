"""Builds the edited files, and those that have read something which the edit has changed."""

import os
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from .. import patches
from ..model.build import run_pipeline
from ..model.entries import extension_order, load_entries
from ..model.graph import SHARED_OWNER, Graph
from ..model.schema import Key, Schema
from ..parsing.parser import Entry
from ..protocol import Progress
from ..reconcile.scope import Owned, Scope
from . import keys
from .bounds import Unbounded, most_files_to_link
from .changes import Changes
from .lookups import Lookups
from .reads import ANY_FILE, claims_on, reads_of, stem_of
from .record import Record
from .recording import File, describe, in_any_order, path_of, stamp_of
from .stubs import Stubs
from .summaries import ALIASES, Item, short_name, summarise
from .surroundings import files_describing, files_showing, folders_above

_NOT_NAMES = ("file", "line")
_OF_MODULES = ("path", "lang", "imports", "modules")


class Part(NamedTuple):
    scope: Scope
    owned: Owned
    linked: int
    """How many files were linked again."""
    more_modules: int
    """How many more modules the workspace imports than before."""


def build_part(root: Path, files: Sequence[File], schema: Schema, record: Record, progress: Progress) -> Part:
    """Brings `record` up to date as it goes. Raises `Unbounded` where only the full build is exact, or is quicker."""
    if record.note("build_files") is None:
        raise Unbounded("this cgc's link passes are not the ones that were studied")
    return _PartBuilder(root, files, schema, record, progress).build()


class _PartBuilder:
    def __init__(self, root: Path, files: Sequence[File], schema: Schema, record: Record, progress: Progress) -> None:
        self._root, self._schema, self._record, self._progress = root, schema, record, progress
        self._prefix = root.as_posix().rstrip("/")
        self._files = {f"{self._prefix}/{file['path']}": file for file in files}
        self._before = record.files()
        self._extensions = extension_order(self._files)
        self._build_files: dict[str, Any] = {}

    def build(self) -> Part:
        stamps = {path: file.stamp for path, file in self._before.items()}
        edited = {path for path, file in self._files.items() if stamps.get(path) != stamp_of(file)}
        removed = self._before.keys() - self._files.keys()
        self._check_bounded(edited | removed)
        self._check_order()

        entries = self._load(edited)
        changes = self._record_edits(entries, removed)
        readers = changes.readers({path: file.reads for path, file in self._record.files().items()})
        self._check_bounded(edited | readers)
        entries += self._load(readers - edited)
        self._check_unclaimed(entries)

        moved = (edited - self._before.keys()) | removed
        folders = {self._root.as_posix()} | {
            each for path in moved for each in folders_above(self._root.as_posix(), path)
        }
        modules = {key for path in edited | removed for key in self._shared_with(path) if key[0] == "Module"}
        graph = self._link(entries, self._surroundings(folders, modules))
        self._record.put_notes(extensions=self._extensions)
        return self._part(graph, edited | readers, removed | folders, modules)

    def _check_bounded(self, paths: Collection[str]) -> None:
        if len(paths) > most_files_to_link(len(self._files)):
            raise Unbounded(f"the edit reaches {len(paths)} files")
        for path in paths:
            if os.path.islink(path) or (path in self._before and not self._before[path].is_bounded):
                raise Unbounded(f"{path} cannot be linked by itself")

    def _check_order(self) -> None:
        """Of several definitions cgc takes the first, and it goes through the files one extension at a time."""
        before = self._record.note("extensions")
        if [each for each in before if each in self._extensions] != [
            each for each in self._extensions if each in before
        ]:
            raise Unbounded("the order of the files' extensions has changed")

    def _check_unclaimed(self, entries: Sequence[Entry]) -> None:
        claims = Changes({key for entry in entries for key in claims_on(entry.parsed)})
        if claimants := claims.readers(
            {path: file.reads for path, file in self._before.items() if not file.is_bounded}
        ):
            raise Unbounded(f"{min(claimants)} may give edges to a type that is linked again")

    def _load(self, paths: Iterable[str]) -> list[Entry]:
        return load_entries(self._root, [self._files[path] for path in paths])

    def _record_edits(self, entries: Sequence[Entry], removed: Collection[str]) -> Changes:
        # Only cgc's writer can say which nodes a file has.
        graph = Graph(self._schema)
        self._run([Entry({**entry.parsed, "function_calls": []}, entry.names) for entry in entries], graph, {})
        owned = graph.by_owner()
        changes = Changes()
        for entry in entries:
            path = path_of(entry)
            file = describe(entry, stamp_of(self._files[path]), path, owned)
            is_entangled = entry.parsed.get("lang") == "java" and self._record.note("has_kotlin")
            is_link_target = any(other.node_path == path != other.path for other in self._before.values())
            if not file.is_bounded or is_entangled or is_link_target:
                raise Unbounded(f"{path} cannot be linked by itself")
            summaries = summarise(entry, owned.get(path, ()))
            changes.add_file(path, self._record.summaries_in(path), summaries)
            self._record.put_summaries(path, summaries)
            self._record.put_file(file)
        for path in removed:
            changes.add_file(path, self._record.summaries_in(path), {})
            self._record.remove_file(path)
        for path in self._before.keys() ^ self._files.keys():
            changes.keys |= {("file", stem_of(path), ""), ("file", ANY_FILE, "")}
        return changes

    def _shared_with(self, path: str) -> list[Key]:
        """Before the edit, or after it."""
        return [key for files in (self._before, self._record.files()) if path in files for key in files[path].shared]

    def _surroundings(self, folders: Collection[str], modules: Collection[Key]) -> dict[str, Item]:
        """The other files that cgc has to add, and what it is to add of each."""
        files = self._record.files().values()
        added: dict[str, Item] = {path: {"path": path} for path in files_showing(folders, self._root.as_posix(), files)}
        for entry in self._load(files_describing(modules, files)):
            added[path_of(entry)] = {field: entry.parsed[field] for field in _OF_MODULES if field in entry.parsed}
        return added

    def _link(self, entries: Sequence[Entry], surroundings: dict[str, Item]) -> Graph:
        """Links again and again, with more definitions each time, until cgc has looked up none that was lacking."""
        linked = {path_of(entry): entry for entry in entries}
        stubs = Stubs(self._record, linked)
        stubs.provide([ALIASES, *(name for entry in entries for name in _mentions(entry.parsed))])
        added = {**surroundings, **{path: entry.parsed for path, entry in linked.items()}}

        def needs(name: str) -> set[str]:
            return {needed for summary in self._record.summaries_of(name).values() for needed in summary.needs}

        def provide_for(lookups: Lookups) -> tuple[dict[str, set[keys.Key]], bool]:
            reads = {path: reads_of(entry.parsed, lookups.by_file[path], needs) for path, entry in linked.items()}
            every = set().union(*reads.values())
            stems = {name for kind, name, _ in every if kind == "file"}
            for path, file in self._record.files().items() if stems else ():
                if file.node_path and (stem_of(path) in stems or ANY_FILE in stems):
                    added.setdefault(path, {"path": path})
            return reads, stubs.provide(name for kind, name, _ in every if kind not in _NOT_NAMES)

        provide_for(Lookups())
        was_lacking = True
        while was_lacking:
            graph, lookups = Graph(self._schema), Lookups(linked)
            stubs.add_nodes(graph)
            others = stubs.entries(added)
            with lookups.observed():
                self._run([*entries, *others], graph, {path_of(other): added.get(path_of(other)) for other in others})
            reads, was_lacking = provide_for(lookups)

        owned = graph.by_owner()
        for path, entry in linked.items():
            file = describe(entry, stamp_of(self._files[path]), path, owned)
            self._record.put_file(file._replace(reads=keys.packed(reads[path])))
        return graph

    def _run(self, entries: Sequence[Entry], graph: Graph, substitutes: dict[str, Item | None]) -> None:
        with patches.adding_instead(substitutes), patches.reading_build_files_once(self._build_files):
            in_order = sorted(entries, key=path_of)
            run_pipeline(self._root, in_order, graph, lambda *_: None, extensions=self._extensions)
        if in_any_order(self._build_files) != self._record.note("build_files"):
            raise Unbounded("a file of Maven, Gradle or MyBatis has changed")

    def _part(self, graph: Graph, linked: set[str], other_owners: set[str], modules: set[Key]) -> Part:
        built = graph.by_owner()
        owned = {owner: built[owner] for owner in linked | other_owners if owner in built}
        used = {key for file in self._record.files().values() for key in file.shared}
        # Of a module that only an unedited file imports, and of a table, this build has seen too little to judge.
        shared = modules | {
            key for path in linked | other_owners for key in self._shared_with(path) if key[0] != "Module"
        }
        shared -= {key for key in shared if key[0] == "DbTable" and key in used and key in self._used_before}
        owned[SHARED_OWNER] = [graph.nodes[key] for key in shared & used if key in graph.nodes]
        shared -= used - graph.nodes.keys()
        more_modules = sum(key[0] == "Module" for key in used) - sum(key[0] == "Module" for key in self._used_before)
        return Part(Scope(linked | other_owners, shared=shared), owned, len(linked), more_modules)

    @property
    def _used_before(self) -> set[Key]:
        return {key for file in self._before.values() for key in file.shared}


def _mentions(parsed: Item) -> set[str]:
    """A first guess at the names that linking a file will look up."""
    names = [
        name
        for call in parsed.get("function_calls", ())
        for name in (call["name"], (call.get("full_name") or "").partition(".")[0])
    ]
    names += [row.get("name") for row in parsed.get("imports", ())]
    names += [item["name"] for item in parsed.get("classes", ())]
    return {short_name(name) for name in names if name} - {""}
