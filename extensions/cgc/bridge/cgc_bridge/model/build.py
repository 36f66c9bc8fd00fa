"""Runs cgc's whole indexing pipeline, on cached parse results and against a graph in memory."""

import asyncio
import functools
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from codegraphcontext.tools.indexing import pipeline
from codegraphcontext.tools.indexing.persistence.writer import GraphWriter

from .. import storage
from ..errors import BridgeError
from ..parsing.parser import Entry
from ..patching import replaced
from ..protocol import Progress
from .expressions import UnknownCypher
from .graph import Graph
from .resolver import quick_resolver
from .schema import Schema
from .shortcuts import shortcuts
from .statements import compile_statement


def build(root: Path, files: list[dict[str, Any]], schema: Schema, progress: Progress) -> Graph:
    entries = _entries(root, sorted(files, key=lambda file: file["path"]))
    graph = Graph(schema)
    writer = GraphWriter(_Driver(graph), SimpleNamespace(get_backend_type=lambda: "memory"))
    added = 0

    def counted(add: Callable[..., None]) -> Callable[..., None]:
        def add_and_report(*arguments: Any, **options: Any) -> None:
            nonlocal added
            add(*arguments, **options)
            added += 1
            progress("reading symbols", added, len(entries))

        return add_and_report

    writer.add_file_to_graph = counted(writer.add_file_to_graph)
    # The pipeline asks each path whether it is still a file. What is on disk by now must not matter.
    found = [SimpleNamespace(is_file=lambda: True, parsed=entry.parsed) for entry in entries]
    try:
        with (
            shortcuts(root),
            quick_resolver(sum(bool(entry.parsed.get("function_calls")) for entry in entries), progress),
            replaced(pipeline, discover_files_to_index=lambda *_arguments, **_options: (found, root)),
            replaced(pipeline, pre_scan_for_imports=lambda *_arguments: _definitions(entries)),
        ):
            asyncio.run(
                pipeline.run_tree_sitter_index_async(
                    path=root,
                    is_dependency=False,
                    job_id=None,
                    cgcignore_path=None,
                    writer=writer,
                    job_manager=None,
                    parsers={},
                    get_parser=None,
                    parse_file=lambda _root, file, _is_dependency: file.parsed,
                    add_minimal_file_node=counted(writer.add_minimal_file_node),
                )
            )
    except UnknownCypher as error:
        raise BridgeError("failed", f"This cgc writes a statement that the sync does not know, {error}") from None
    return graph


def _entries(root: Path, files: list[dict[str, Any]]) -> list[Entry]:
    """Every damaged entry is deleted before this fails, so that one more parse mends them all."""
    entries, lost = [], []
    for file in files:
        if file["result"] is None:
            entries.append(Entry({"path": str(root / file["path"]), "error": "no parser"}, {}))
        elif stored := storage.load(Path(file["result"])):
            entries.append(Entry(*stored))
        else:
            Path(file["result"]).unlink(missing_ok=True)
            lost.append(file["path"])
    if lost:
        raise BridgeError("unparsed", f"The parse result of {lost[0]} is missing or damaged.")
    return entries


def _definitions(entries: list[Entry]) -> dict[str, list[str]]:
    """cgc scans one extension at a time, and its resolver takes the first path of a name, so the order matters."""
    by_extension: dict[str, list[Entry]] = {}
    for entry in entries:
        path = entry.parsed["path"]
        by_extension.setdefault(".d.ts" if path.endswith(".d.ts") else Path(path).suffix, []).append(entry)
    paths: dict[str, dict[str, None]] = {}
    for group in by_extension.values():
        for entry in group:
            for name, defined_in in entry.names.items():
                paths.setdefault(name, {}).update(dict.fromkeys(defined_in))
    return {name: list(defined_in) for name, defined_in in paths.items()}


class _Driver:
    """As much of a database driver and its session as cgc's writer uses."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._compile = functools.cache(lambda cypher: compile_statement(cypher, graph.schema))

    def session(self) -> "_Driver":
        return self

    def __enter__(self) -> "_Driver":
        return self

    def __exit__(self, *_error: object) -> None:
        return None

    def run(self, cypher: str, /, **parameters: Any) -> Any:
        returned = self._compile(cypher)(self._graph, parameters)
        return SimpleNamespace(single=lambda: returned or None)
