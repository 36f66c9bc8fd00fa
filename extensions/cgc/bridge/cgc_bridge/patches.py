"""Every place where the bridge changes what cgc does, each with its reason and its fallback.

A patch that only saves time is skipped where it does not fit the installed cgc. Any other raises, which fails the
self-test. cgc's modules are imported where they are patched, so that a request loads only what it uses.
"""

import fnmatch
import functools
import importlib
import marshal
import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from .patching import (
    Deferred,
    Inert,
    importing,
    module_if_present,
    replaced,
    shadowed,
    wrap_permanently,
    wrapped_if_present,
)

# Settings


@contextmanager
def creating_nothing() -> Iterator[None]:
    """Reading its settings, cgc creates its folders and files, and opens the default database to name it in a banner.

    Fallback: none. The bridge is off, since looking at a workspace must leave no trace.
    """
    from codegraphcontext import core
    from codegraphcontext.cli import config_manager

    def local_folder(start: Path | None = None) -> Path:
        return (start or Path.cwd()) / ".codegraphcontext"

    with (
        replaced(config_manager, ensure_config_dir=_nothing, save_context_config=_nothing),
        replaced(config_manager, find_local_cgc_dir=local_folder),
        replaced(core, get_database_manager=lambda: SimpleNamespace(get_backend_type=str)),
    ):
        yield


def remember_config(remembered: Callable[[], dict[str, str]]) -> None:
    """cgc reads its configuration files again for every setting, and so for every line that it might log.

    Fallback: it goes on doing so.
    """
    from codegraphcontext.cli import config_manager

    wrap_permanently(config_manager, load_config=lambda _load: lambda: dict(remembered()))


_COMMAND_LINE = "codegraphcontext.cli.main"
_USED_BY_COMMANDS = ("server", "cli.cli_helpers", "cli.setup_wizard", "cli.simulator", "cli.visualizer")


def command_line() -> ModuleType:
    """cgc's command line, silent and without its commands, which load a web server and a wizard for over a second.

    Fallback: it is imported whole.
    """
    unused = [Inert("typer"), *(Deferred(f"codegraphcontext.{name}") for name in _USED_BY_COMMANDS)]
    with suppress(Exception), importing(*unused):
        importlib.import_module(_COMMAND_LINE)
    module = importlib.import_module(_COMMAND_LINE)
    wrap_permanently(module, console=lambda _console: Inert("console"))
    return module


def _nothing(*_arguments: Any, **_options: Any) -> None:
    return None


# Parsing


def builder_without_database() -> Any:
    """cgc's parsers belong to its `GraphBuilder`, which sets up a database as it is made.

    Fallback: none. The bridge does not parse.
    """
    from codegraphcontext.tools.graph_builder import GraphBuilder

    no_database = SimpleNamespace(get_driver=_nothing, get_backend_type=str)
    with replaced(GraphBuilder, create_schema=_nothing):
        return GraphBuilder(no_database, None, None)


def compile_queries_once() -> None:
    """cgc compiles every tree-sitter query again for every file, which is most of its parse time.

    Fallback: it goes on doing so.
    """
    wrap_permanently(module_if_present("tree_sitter"), Query=functools.cache)


def order_captures() -> None:
    """tree-sitter orders the nodes of one capture by memory address, so cgc's results vary from run to run.

    Call this before a language's module is imported, since each binds `execute_query` by name.
    Fallback: they vary, as plain cgc's do.
    """

    def in_order(execute: Callable[..., Any]) -> Callable[..., Any]:
        def execute_in_order(*arguments: Any, **options: Any) -> list[tuple[Any, str]]:
            captures: list[tuple[Any, str]] = execute(*arguments, **options)
            rank = {name: index for index, name in enumerate(dict.fromkeys(name for _, name in captures))}

            def position(capture: tuple[Any, str]) -> tuple[int, int, int]:
                node, name = capture
                return rank[name], node.start_byte, -node.end_byte

            return sorted(captures, key=position)

        return execute_in_order

    wrap_permanently(module_if_present("codegraphcontext.utils.tree_sitter_manager"), execute_query=in_order)


def defer_notebooks() -> None:
    """cgc's Python parser imports two packages that only notebooks need, and they take a second to load.

    Fallback: they load with the parser.
    """
    with suppress(Exception), importing(Deferred("nbformat"), Deferred("nbconvert")):
        importlib.import_module("codegraphcontext.tools.languages.python")


def reuse_last_tree(language: Any) -> None:
    """The pre-scan of a file builds the tree that its parse has just built. `language` is a `TreeSitterParser`.

    Fallback: each file is parsed twice.
    """
    parser = getattr(language, "parser", None)
    if parser is None or isinstance(parser, _LastTree):
        return
    language.parser = _LastTree(parser)
    wrap_permanently(getattr(language, "language_specific_parser", None), parser=lambda _parser: language.parser)


class _LastTree:
    def __init__(self, parser: Any) -> None:
        self._parser = parser
        self.parse = functools.lru_cache(maxsize=1)(parser.parse)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._parser, name)


# The build in memory


@contextmanager
def parsed_already(root: Path, files: Sequence[Any], definitions: dict[str, list[str]]) -> Iterator[None]:
    """cgc's pipeline would list and pre-scan the files on disk, which may have changed since they were parsed.

    Fallback: none. The bridge does not write.
    """
    from codegraphcontext.tools.indexing import pipeline

    with replaced(
        pipeline,
        discover_files_to_index=lambda *_arguments, **_options: (files, root),
        pre_scan_for_imports=lambda *_arguments, **_options: definitions,
    ):
        yield


class _NeverRaised(Exception):
    pass


_INDEXING = "codegraphcontext.tools.indexing."
_UNCONVERTIBLE = (ValueError, TypeError, OverflowError, RecursionError)
_UNREADABLE = (OSError, SyntaxError, ValueError, LookupError, RecursionError)
_TOLERATED = {
    # These convert a property to its column's type, and have a default for a value that will not go.
    "codegraphcontext.tools.indexing.persistence.writer": _UNCONVERTIBLE,
    "codegraphcontext.tools.indexing.sanitize": _UNCONVERTIBLE,
    # These pass over a build file that is malformed or cannot be read.
    "codegraphcontext.tools.languages.maven": _UNREADABLE,
    "codegraphcontext.tools.languages.gradle": _UNREADABLE,
    "codegraphcontext.tools.languages.mybatis": _UNREADABLE,
}


@contextmanager
def swallowing_nothing() -> Iterator[None]:
    """cgc's indexer catches every `Exception` and goes on, so a fault would end as a graph with parts missing.

    Python looks up the name in `except Exception` only when something is raised. Here it means the errors that a
    repository's own content can cause in that module, and for most modules there are none.
    Fallback: none is needed, since this fits any module.
    """
    for name in _TOLERATED:
        module_if_present(name)
    with ExitStack() as stack:
        for name, module in list(sys.modules.items()):
            if name in _TOLERATED or name.startswith(_INDEXING):
                stack.enter_context(shadowed(module, "Exception", _TOLERATED.get(name, _NeverRaised)))
        yield


@contextmanager
def watching_files(writer: Any, around: Callable[[str], Any]) -> Iterator[None]:
    """cgc's pipeline does not say which file it is adding. `around` gives a context manager for a file's path.

    Fallback: no progress is shown, and an error names no file.
    """

    def watched(add: Callable[..., Any]) -> Callable[..., Any]:
        def add_and_tell(file: Any, *arguments: Any, **options: Any) -> Any:
            with around(str(file.get("path") if isinstance(file, dict) else file)):
                return add(file, *arguments, **options)

        return add_and_tell

    with wrapped_if_present(writer, add_file_to_graph=watched, add_minimal_file_node=watched):
        yield


@contextmanager
def shortcuts(root: Path, on_resolving_file: Callable[[], None]) -> Iterator[None]:
    """Work that cgc's pipeline repeats or throws away, skipped without changing what it writes.

    Fallback: one whose target is gone is left out, and a build that fails with them is run again without any.
    """
    import asyncio

    scanner = module_if_present("codegraphcontext.utils.secret_scanner")
    calls = module_if_present("codegraphcontext.tools.indexing.resolution.calls")
    with (
        wrapped_if_present(Path, resolve=functools.cache, rglob=lambda rglob: _one_walk(rglob, root)),
        wrapped_if_present(asyncio, to_thread=lambda _to_thread: _in_this_thread),
        wrapped_if_present(scanner, scan_props_and_redact=_only_to_redact),
        # The call resolver is the slowest pass. These are pure, and it asks them the same again and again.
        wrapped_if_present(calls, detect_lang_from_path=functools.cache, strip_type_modifiers=functools.cache),
        wrapped_if_present(calls, Path=functools.cache, re=_remembering_matches),
        # It defines thirty inner functions for every call, and evaluating their annotations takes half its time.
        wrapped_if_present(calls, **dict.fromkeys(("Optional", "List", "Tuple", "Dict"), lambda _generic: list)),
        wrapped_if_present(calls, resolve_function_call=lambda resolve: _OncePerCall(resolve, on_resolving_file)),
    ):
        yield


def _one_walk(rglob: Callable[..., Iterator[Path]], root: Path) -> Callable[..., Iterator[Path]]:
    """The Maven, Gradle and MyBatis passes each search the whole tree, ignored folders included."""
    walk = functools.cache(lambda: list(os.walk(root)))

    def search(folder: Path, pattern: str) -> Iterator[Path]:
        if folder != root or "/" in pattern:
            return rglob(folder, pattern)
        return (Path(parent, name) for parent, _, names in walk() for name in fnmatch.filter(names, pattern))

    return search


async def _in_this_thread(work: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    return work(*arguments, **options)


def _only_to_redact(scan: Callable[..., Any]) -> Callable[..., Any]:
    """Unless it is to redact them, cgc scans every property for secrets only to log what it finds."""

    def scan_if_redacting(properties: dict[str, Any], redact: bool = False) -> Any:
        return scan(properties, redact=True) if redact else (properties, [])

    return scan_if_redacting


def _remembering_matches(re: ModuleType) -> SimpleNamespace:
    return SimpleNamespace(**vars(re) | {"fullmatch": functools.cache(re.fullmatch)})


class _AnyLine:
    """Stands for a call's line. A resolver that does more with it than pass it on raises, and loses the shortcuts."""

    def _refuse(self, *_other: object) -> Any:
        raise RuntimeError("cgc's resolver depends on the line of a call")

    __eq__ = __hash__ = __bool__ = __repr__ = _refuse


class _OncePerCall:
    """Within one file, calls that differ only in their line have the same answer."""

    _LINE = _AnyLine()

    def __init__(self, resolve: Callable[..., Any], on_file: Callable[[], None]) -> None:
        self._resolve = resolve
        self._on_file = on_file
        self._file = ""
        self._answers: dict[bytes, Any] = {}

    def __call__(self, call: dict[str, Any], file: str, *arguments: Any, **options: Any) -> Any:
        if file != self._file:
            self._file, self._answers = file, {}
            self._on_file()
        question = marshal.dumps({**call, "line_number": None}, 2)
        if question not in self._answers:
            self._answers[question] = self._resolve({**call, "line_number": self._LINE}, file, *arguments, **options)
        answer = self._answers[question]
        if not answer:
            return answer
        return {name: call["line_number"] if value is self._LINE else value for name, value in answer.items()}


# Building a part. These are used only on the cgc whose sources `incremental/bounds.py` names.


@contextmanager
def observing_lookups(
    *, call: Callable[..., Any], base: Callable[..., Any], decorator: Callable[..., Any]
) -> Iterator[None]:
    """cgc does not say what a file's edges depend on. An observer runs in a resolver's place, and is given it.

    Fallback: none is needed.
    """
    from codegraphcontext.tools.indexing.resolution import calls, inheritance

    with (
        replaced(calls, resolve_function_call=functools.partial(call, calls.resolve_function_call)),
        replaced(inheritance, resolve_inheritance_link=functools.partial(base, inheritance.resolve_inheritance_link)),
        replaced(
            inheritance, _resolve_decorator_path=functools.partial(decorator, inheritance._resolve_decorator_path)
        ),
    ):
        yield


@contextmanager
def adding_instead(substitutes: Mapping[str, dict[str, Any] | None]) -> Iterator[None]:
    """cgc adds every file that it links. For these paths it adds another parse result, or nothing.

    Fallback: none is needed.
    """
    from codegraphcontext.tools.indexing.persistence.writer import GraphWriter

    add = GraphWriter.add_file_to_graph

    def add_substitute(writer: Any, parsed: dict[str, Any], *arguments: Any, **options: Any) -> None:
        if substitute := substitutes.get(parsed["path"], parsed):
            add(writer, substitute, *arguments, **options)

    with replaced(GraphWriter, add_file_to_graph=add_substitute):
        yield


_BUILD_FILE_READERS = {
    "maven": "parse_repo_maven",
    "gradle": "parse_repo_gradle",
    "mybatis": "find_and_parse_mybatis_mappers",
}


@contextmanager
def reading_build_files_once(found: dict[str, Any]) -> Iterator[None]:
    """cgc's pipeline searches the disk for these each time that it runs. `found` keeps what it has made of them.

    Fallback: none is needed.
    """

    def read_once(name: str, read: Callable[[Path], Any], root: Path) -> Any:
        if name not in found:
            found[name] = read(root)
        return found[name]

    with ExitStack() as stack:
        for name, reader in _BUILD_FILE_READERS.items():
            module = importlib.import_module(f"codegraphcontext.tools.languages.{name}")
            stack.enter_context(
                replaced(module, **{reader: functools.partial(read_once, name, getattr(module, reader))})
            )
        yield


# Databases


def schema_statements() -> list[str]:
    """What cgc runs to set up a Kuzu or Ladybug database, taken from a manager that has none behind it.

    Fallback: none. The bridge does not write to those two.
    """
    from codegraphcontext.core.database_embedded_kuzu import EmbeddedGraphManager

    statements: list[str] = []
    manager = object.__new__(EmbeddedGraphManager)
    manager._conn = SimpleNamespace(execute=statements.append)
    manager._initialize_schema()
    return statements


FALKOR_START_SECONDS = 60
FALKOR_POLL_SECONDS = 0.02


@contextmanager
def patient_falkor_start(manager: Any) -> Iterator[None]:
    """cgc polls a starting FalkorDB Lite slowly, and gives up after 5 s though a large file simply takes longer.

    Fallback: cgc's own pace and limit.
    """

    def eager(clock: Any) -> Any:
        if clock is not time:
            return clock
        return SimpleNamespace(**vars(time) | {"sleep": lambda _seconds: time.sleep(FALKOR_POLL_SECONDS)})

    with (
        wrapped_if_present(manager, _STARTUP_TIMEOUT_SEC=lambda _seconds: FALKOR_START_SECONDS),
        wrapped_if_present(sys.modules[type(manager).__module__], time=eager),
    ):
        yield
