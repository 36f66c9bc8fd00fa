"""Runs cgc's whole indexing pipeline, on cached parse results and against a graph in memory."""

import asyncio
import itertools
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from codegraphcontext.tools.indexing import pipeline
from codegraphcontext.tools.indexing.persistence.writer import GraphWriter

from .. import patches
from ..errors import BridgeError
from ..parsing.parser import Entry
from ..protocol import Progress
from .completeness import check_complete, fewest_nodes
from .driver import Driver
from .entries import definitions, load_entries
from .graph import Graph
from .schema import Schema


class BuildError(BridgeError):
    def __init__(self, cause: Exception, path: str | None = None) -> None:
        where = f" at {path}" if path else ""
        super().__init__("failed", f"Building the graph failed{where}: {type(cause).__name__}: {cause}")


def build(root: Path, files: Sequence[dict[str, Any]], schema: Schema, progress: Progress) -> Graph:
    """The whole graph of these files, or a `BuildError`: never a part of it."""

    def attempt(shortcuts: bool) -> Graph:
        graph = Graph(schema)
        run_pipeline(root, load_entries(root, files), graph, progress, shortcuts=shortcuts)
        return graph

    try:
        return attempt(shortcuts=True)
    except BuildError:
        traceback.print_exc()
    # The fault may be a shortcut that does not fit this cgc.
    return attempt(shortcuts=False)


def run_pipeline(
    root: Path,
    entries: Sequence[Entry],
    graph: Graph,
    progress: Progress,
    *,
    shortcuts: bool = True,
    extensions: Sequence[str] = (),
) -> None:
    """Adds the entries to `graph` and links them. After a `BuildError`, neither is fit for further use."""
    driver = Driver(graph)
    file_added = _counter(progress, "reading symbols", len(entries))
    callers = sum(bool(entry.parsed.get("function_calls")) for entry in entries)

    @contextmanager
    def adding(path: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise BuildError(error, path) from error
        file_added()

    try:
        writer = GraphWriter(driver, SimpleNamespace(get_backend_type=lambda: "memory"))
        with (
            patches.shortcuts(root, _counter(progress, "resolving calls", callers)) if shortcuts else nullcontext(),
            patches.watching_files(writer, adding),
            patches.swallowing_nothing(),
        ):
            fewest = fewest_nodes(entries)
            _index(root, entries, definitions(entries, extensions), writer)
        if driver.errors:
            raise driver.errors[0]
        check_complete(graph, fewest)
    except BuildError:
        raise
    except Exception as error:
        raise BuildError(error) from error


def _index(root: Path, entries: Sequence[Entry], defined: dict[str, list[str]], writer: Any) -> None:
    # The pipeline asks each path whether it is still a file. What is on disk by now must not matter.
    files = [SimpleNamespace(is_file=lambda: True, parsed=entry.parsed) for entry in entries]
    with patches.parsed_already(root, files, defined):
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
                add_minimal_file_node=writer.add_minimal_file_node,
            )
        )


def _counter(progress: Progress, phase: str, total: int) -> Callable[[], None]:
    done = itertools.count(1)
    return lambda: progress(phase, next(done), total)
