"""Builds the edited files, and those that have read something which the edit has changed."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from ..model.graph import SHARED_OWNER, Graph
from ..model.schema import Key, Schema, label_of
from ..parsing.parser import Entry
from ..reconcile.scope import Owned, Scope
from . import keys
from .bounds import NeedsFullBuild, most_files_to_link
from .changes import changed_keys
from .linker import Linker
from .reads import ANY_FILE, claims_on, stem_of
from .record import Record, RecordedFile
from .summaries import summarise
from .surroundings import folders_above, surroundings
from .whole import File, describe, path_of, stamp_of


class Part(NamedTuple):
    scope: Scope
    owned: Owned
    linked: int
    """How many files were linked again."""
    more_modules: int
    """How many more modules the workspace imports than before."""


def build_part(root: Path, files: Sequence[File], schema: Schema, record: Record) -> Part:
    """Brings `record` up to date as it goes. Raises `NeedsFullBuild` if only that is exact, or if it is quicker."""
    linker = Linker(root, files, schema, record)
    before = record.files()
    edited = {path for path, file in linker.files.items() if path not in before or before[path].stamp != stamp_of(file)}
    added, removed = edited - before.keys(), before.keys() - linker.files.keys()
    _check_partial_build_fits(edited | removed, before, len(files))

    entries = linker.load(edited)
    changed = _record_edits(entries, removed, linker, record)
    for path in added | removed:
        changed |= {("file", stem_of(path), ""), ("file", ANY_FILE, "")}
    linked = edited | keys.readers(changed, {path: file.reads for path, file in record.files().items()})
    _check_partial_build_fits(linked, before, len(files))
    entries += linker.load(linked - edited)
    _check_unclaimed(entries, before)

    top = root.as_posix()
    folders = {top} | {folder for path in added | removed for folder in folders_above(top, path)}
    modules = {key for key in _shared_with(edited | removed, before, record.files()) if label_of(key) == "Module"}
    graph = linker.link(entries, surroundings(top, folders, modules, record.files().values(), linker.load))

    after = record.files()
    owners = linked | removed | folders
    owned = {owner: nodes for owner, nodes in graph.by_owner().items() if owner in owners}
    shared = _shared_nodes_in_scope(modules, owners, graph, before, after)
    still_used = _shared_with(after, after)
    owned[SHARED_OWNER] = [graph.nodes[key] for key in shared & still_used]
    more_modules = _count_modules(still_used) - _count_modules(_shared_with(before, before))
    return Part(Scope(owners, shared=shared), owned, len(linked), more_modules)


Recorded = dict[str, RecordedFile]


def _check_partial_build_fits(paths: Collection[str], before: Recorded, total: int) -> None:
    if len(paths) > most_files_to_link(total):
        raise NeedsFullBuild(f"the edit reaches {len(paths)} files")
    link_targets = {file.node_path for file in before.values() if file.node_path != file.path}
    for path in paths:
        shares_nodes = os.path.islink(path) or path in link_targets
        if shares_nodes or (path in before and not before[path].links_alone):
            raise NeedsFullBuild(f"{path} cannot be linked by itself")


def _check_unclaimed(entries: Sequence[Entry], before: Recorded) -> None:
    claims = {key for entry in entries for key in claims_on(entry.parsed)}
    if claimants := keys.readers(claims, {path: file.reads for path, file in before.items() if not file.links_alone}):
        raise NeedsFullBuild(f"{min(claimants)} may give edges to a type that is linked again")


def _record_edits(
    entries: Sequence[Entry], removed: Collection[str], linker: Linker, record: Record
) -> set[keys.LookupKey]:
    """Returns the keys that now have another answer."""
    owned = linker.nodes_of(entries)
    changed: set[keys.LookupKey] = set()
    for entry in entries:
        path = path_of(entry)
        file = describe(entry, stamp_of(linker.files[path]), path, owned, has_kotlin=record.note("has_kotlin"))
        if not file.links_alone:
            raise NeedsFullBuild(f"{path} cannot be linked by itself")
        summaries = summarise(entry, owned.get(path, ()))
        changed.update(changed_keys(path, record.summaries_in(path), summaries))
        record.put_summaries(path, summaries)
        record.put_file(file)
    for path in removed:
        changed.update(changed_keys(path, record.summaries_in(path), {}))
        record.remove_file(path)
    return changed


def _shared_nodes_in_scope(
    modules: set[Key], owners: set[str], graph: Graph, before: Recorded, after: Recorded
) -> set[Key]:
    """The shared nodes of which this build has seen enough to say whether and how they should be stored."""
    others = {key for key in _shared_with(owners, before, after) if label_of(key) != "Module"}
    used_before, used_after = _shared_with(before, before), _shared_with(after, after)
    # A table has its properties from its entity, which is never among the files that are linked again.
    lasting_tables = {key for key in others & used_before & used_after if label_of(key) == "DbTable"}
    used_only_elsewhere = used_after - graph.nodes.keys()
    return (modules | others) - lasting_tables - used_only_elsewhere


def _shared_with(paths: Collection[str], *states: Recorded) -> set[Key]:
    return {key for files in states for path in paths if path in files for key in files[path].shared}


def _count_modules(shared: Collection[Key]) -> int:
    return sum(label_of(key) == "Module" for key in shared)
