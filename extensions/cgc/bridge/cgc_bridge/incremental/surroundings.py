"""The other files that have a say in a folder or a module which an edit touches. cgc adds them without symbols."""

import posixpath
from collections.abc import Callable, Collection, Iterable, Iterator

from ..model.entries import extension_of
from ..model.schema import Key
from ..parsing.parser import Entry
from .record import RecordedFile
from .summaries import Item
from .whole import path_of

_ABOUT_MODULES = ("path", "lang", "imports", "modules")


def folders_above(root: str, path: str) -> Iterator[str]:
    while path != root:
        path = posixpath.dirname(path)
        yield path


def surroundings(
    root: str,
    folders: Collection[str],
    modules: Collection[Key],
    files: Collection[RecordedFile],
    load: Callable[[Iterable[str]], list[Entry]],
) -> dict[str, Item]:
    """What to add of each such file, by its path."""
    added: dict[str, Item] = {path: {"path": path} for path in _files_showing(folders, root, files)}
    for entry in load(_files_describing(modules, files)):
        added[path_of(entry)] = {field: entry.parsed[field] for field in _ABOUT_MODULES if field in entry.parsed}
    return added


def _files_showing(folders: Collection[str], root: str, files: Iterable[RecordedFile]) -> set[str]:
    """One file in or below each child of these folders, for their edges. Every folder's parent must be among them."""
    by_child: dict[str, str] = {}
    links = set()
    for file in files:
        if file.node_path == file.path:
            child = file.path
            for folder in folders_above(root, file.path):
                if folder in folders:
                    by_child.setdefault(child, file.path)
                    break
                child = folder
        elif file.node_path:
            links.add(file.path)
    return {*by_child.values(), *links}


def _files_describing(modules: Collection[Key], files: Iterable[RecordedFile]) -> set[str]:
    """A module has its properties from its first importer in each language, or from a file that declares it."""
    first: dict[tuple[Key, str], str] = {}
    declaring = set()
    for file in sorted(files):
        for module in file.shared:
            if module in modules and file.links_alone:
                first.setdefault((module, extension_of(file.path)), file.path)
            elif module in modules:
                declaring.add(file.path)
    return {*first.values(), *declaring}
