"""The full build, which also notes what a later one will need in order to build less."""

import os
import traceback
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .. import patches
from ..model.build import BuildError, build, run_pipeline
from ..model.entries import extension_order, load_entries
from ..model.graph import Graph, Node
from ..model.schema import SHARED, Schema
from ..parsing.parser import Entry
from ..protocol import Progress
from ..reconcile.scope import Owned
from .bounds import has_companion, is_studied_cgc, links_alone
from .keys import packed
from .lookups import Lookups
from .reads import reads_of
from .record import Record, RecordedFile
from .summaries import summarise

File = dict[str, Any]
"""One of a request's files: its path in the workspace, its hash, and where its parse result is."""


def build_and_record(root: Path, files: Sequence[File], schema: Schema, record: Record, progress: Progress) -> Owned:
    if is_studied_cgc():
        try:
            return _observed_build(root, files, schema, record, progress)
        except BuildError:
            # The fault may be a patch that does not fit this cgc.
            traceback.print_exc()
    record.put_notes(build_files=None)
    return build(root, files, schema, progress).by_owner()


def _observed_build(root: Path, files: Sequence[File], schema: Schema, record: Record, progress: Progress) -> Owned:
    entries, graph, lookups = load_entries(root, files), Graph(schema), Lookups()
    build_files: dict[str, Any] = {}
    with lookups.observed(), patches.reading_build_files_once(build_files):
        run_pipeline(root, entries, graph, progress)
    owned = graph.by_owner()

    node_paths = [Path(os.path.realpath(entry.parsed["path"])).as_posix() for entry in entries]
    needs = defaultdict(set)
    for done, (entry, node_path) in enumerate(zip(entries, node_paths, strict=True), 1):
        summaries = summarise(entry, owned.get(node_path, ()))
        record.put_summaries(path_of(entry), summaries)
        for name, summary in summaries.items():
            if summary.needs:
                needs[name].update(summary.needs)
        progress("noting dependencies", done, len(entries))

    has_kotlin = any(entry.parsed.get("lang") == "kotlin" for entry in entries)
    stamps = {(root / file["path"]).as_posix(): stamp_of(file) for file in files}
    for entry, node_path in zip(entries, node_paths, strict=True):
        file = describe(entry, stamps[path_of(entry)], node_path, owned, has_kotlin=has_kotlin)
        reads = reads_of(entry.parsed, lookups.by_file.pop(node_path, ()), lambda name: needs.get(name, ()))
        record.put_file(file._replace(reads=packed(reads)))
    record.put_notes(build_files=in_any_order(build_files), has_kotlin=has_kotlin, extensions=extension_order(stamps))
    return owned


def in_any_order(found: Any) -> Any:
    """What cgc has made of the build files, in a form to compare. Some of its lists come from sets."""
    if isinstance(found, dict):
        return {name: in_any_order(value) for name, value in found.items()}
    return sorted(map(in_any_order, found), key=repr) if isinstance(found, list) else found


def path_of(entry: Entry) -> str:
    return Path(entry.parsed["path"]).as_posix()


def stamp_of(file: File) -> str:
    return f"{file['hash']} {file['result']}"


def describe(entry: Entry, stamp: str, node_path: str, owned: Owned, *, has_kotlin: bool) -> RecordedFile:
    """All but its reads."""
    return RecordedFile(
        path=path_of(entry),
        stamp=stamp,
        node_path=node_path if node_path in owned else None,
        links_alone=node_path == path_of(entry) and links_alone(entry.parsed, has_kotlin=has_kotlin),
        has_companion=has_companion(entry.parsed),
        shared=[node.key for node in _shared_nodes(owned.get(node_path, ()))],
        reads=b"",
    )


def _shared_nodes(nodes: Sequence[Node]) -> list[Node]:
    """The shared nodes that these have edges to."""
    return list({target: None for node in nodes for _, target in node.links if target.label in SHARED})
