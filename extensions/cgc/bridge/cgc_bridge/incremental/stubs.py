"""Stands in for the files that are not linked again, with no more of them than the linked ones look up."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from ..model.graph import Graph
from ..parsing.parser import Entry
from .bounds import NeedsFullBuild
from .keys import LookupKey
from .reads import ANY_FILE, stem_of
from .record import Record
from .summaries import Item, Summary


class Stubs:
    def __init__(self, record: Record, linked: Collection[str], surroundings: dict[str, Item]) -> None:
        self._record = record
        self._files = record.files()
        self._linked = linked
        self._surroundings = {path: parsed for path, parsed in surroundings.items() if path not in linked}
        self._names: set[str] = set()
        self._summaries: dict[str, list[Summary]] = defaultdict(list)

    def provide(self, reads: Iterable[set[LookupKey]]) -> bool:
        """Adds what answers these keys. Says whether a definition was lacking."""
        keys = set[LookupKey]().union(*reads)
        stems = {name for kind, name, _ in keys if kind == "file"}
        for path, file in self._files.items() if stems else ():
            is_asked_for = ANY_FILE in stems or stem_of(path) in stems
            if is_asked_for and file.node_path and path not in self._linked:
                self._surroundings.setdefault(path, {"path": path})
        return self.provide_names(name for kind, name, _ in keys if kind != "file")

    def provide_names(self, names: Iterable[str]) -> bool:
        """Adds every definition of these names, and of those that they refer to. Says whether any was lacking."""
        waiting = set(names) - self._names
        was_lacking = False
        while waiting:
            name = waiting.pop()
            self._names.add(name)
            for path, summary in self._record.summaries_of(name).items():
                waiting.update(needed for needed in summary.needs if needed not in self._names)
                if path in self._linked:
                    continue
                if self._files[path].has_companion and any(kind == "functions" for kind, _ in summary.items):
                    raise NeedsFullBuild(f"`{name}` may be a companion object's, in {path}")
                self._summaries[path].append(summary)
                was_lacking = True
        return was_lacking

    def added(self) -> dict[str, Item | None]:
        """What cgc's writer is to add of each entry. It would make other nodes of a few symbols than of them all."""
        return {**dict.fromkeys(self._summaries), **self._surroundings}

    def entries(self) -> list[Entry]:
        entries = []
        for path in self.added():
            entry = Entry({"path": path}, {})
            for summary in self._summaries.get(path, ()):
                entry.parsed.update(summary.header)
                entry.names.update(summary.paths)
                for kind, item in summary.items:
                    entry.parsed.setdefault(kind, []).append(item)
            entries.append(entry)
        return entries

    def add_nodes(self, graph: Graph) -> None:
        """The nodes that an edge may end at."""
        for path, summaries in self._summaries.items():
            node_path = self._files[path].node_path or path
            graph.merge("File", (node_path,))
            for label, name, line, occurrence, scope in (symbol for each in summaries for symbol in each.symbols):
                node, _ = graph.merge(label, (name, node_path, line, occurrence))
                node.properties.update(scope)
