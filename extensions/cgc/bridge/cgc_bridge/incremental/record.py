"""What our last finished write left in the database, and what each file's edges depended on. It is only a cache."""

import marshal
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from .. import storage
from ..model.schema import Key
from .bounds import NeedsFullBuild
from .summaries import Summary, Symbol

VERSION = 1
_TABLES = """
    CREATE TABLE notes (name TEXT PRIMARY KEY, value BLOB);
    CREATE TABLE files (id INTEGER PRIMARY KEY, value BLOB);
    CREATE TABLE summaries (name BLOB, file INTEGER, value BLOB, PRIMARY KEY (name, file)) WITHOUT ROWID;
    CREATE INDEX summaries_by_file ON summaries (file);
"""


class RecordedFile(NamedTuple):
    path: str
    """Absolute, with no link in it resolved."""
    stamp: str
    """Changes with the file's content, and with the parser."""
    node_path: str | None
    """The path of its node: another for a symbolic link, and none for a file that cgc leaves out."""
    links_alone: bool
    has_companion: bool
    shared: list[Key]
    """The shared nodes that it has an edge to."""
    reads: bytes


class Record:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        rows = connection.execute("SELECT id, value FROM files")
        self._by_id = {number: RecordedFile(*marshal.loads(value)) for number, value in rows}
        self._ids: dict[str, int] = {file.path: number for number, file in self._by_id.items()}
        self._last_id = max(self._by_id, default=0)
        self._named: dict[str, dict[str, Summary]] = {}

    def note(self, name: str) -> Any:
        (value,) = self._connection.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
        return marshal.loads(value)

    def put_notes(self, **notes: Any) -> None:
        rows = [(name, marshal.dumps(value)) for name, value in notes.items()]
        self._connection.executemany("REPLACE INTO notes VALUES (?, ?)", rows)

    def files(self) -> dict[str, RecordedFile]:
        return {file.path: file for file in self._by_id.values()}

    def put_file(self, file: RecordedFile) -> None:
        number = self._id(file.path)
        self._by_id[number] = file
        self._connection.execute("REPLACE INTO files VALUES (?, ?)", (number, marshal.dumps(tuple(file))))

    def remove_file(self, path: str) -> None:
        self.put_summaries(path, {})
        number = self._ids.pop(path)
        del self._by_id[number]
        self._connection.execute("DELETE FROM files WHERE id = ?", (number,))

    def summaries_in(self, path: str) -> dict[str, Summary]:
        rows = self._connection.execute("SELECT name, value FROM summaries WHERE file = ?", (self._ids.get(path),))
        return {name.decode(errors="surrogatepass"): _summary(value) for name, value in rows}

    def summaries_of(self, name: str) -> dict[str, Summary]:
        """By path."""
        if name not in self._named:
            rows = self._connection.execute("SELECT file, value FROM summaries WHERE name = ?", (_bytes(name),))
            self._named[name] = {self._by_id[number].path: _summary(value) for number, value in rows}
        return self._named[name]

    def needs_of(self, name: str) -> set[str]:
        return {needed for summary in self.summaries_of(name).values() for needed in summary.needs}

    def put_summaries(self, path: str, summaries: dict[str, Summary]) -> None:
        number = self._id(path)
        self._named.clear()
        self._connection.execute("DELETE FROM summaries WHERE file = ?", (number,))
        rows = [(_bytes(name), number, marshal.dumps(_plain(summary))) for name, summary in summaries.items()]
        self._connection.executemany("INSERT INTO summaries VALUES (?, ?, ?)", rows)

    def _id(self, path: str) -> int:
        if path not in self._ids:
            self._last_id = self._ids[path] = self._last_id + 1
        return self._ids[path]


@contextmanager
def open_record(file: Path) -> Iterator[Record]:
    """Changes are kept if the block ends without an error. Raises `NeedsFullBuild` if the record cannot be used."""
    if not file.is_file() or storage.load(_checksum_file(file)) != _checksum_of(file):
        raise NeedsFullBuild("the record of the last write is lost, damaged or of another version")
    with closing(sqlite3.connect(file)) as connection:
        yield Record(connection)
        connection.commit()
    storage.save(_checksum_file(file), _checksum_of(file))


@contextmanager
def new_record(file: Path) -> Iterator[Record]:
    """Takes the place of the one in `file` if the block ends without an error."""
    draft = file.with_name(f"{file.name}.new")
    file.parent.mkdir(parents=True, exist_ok=True)
    draft.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(draft)) as connection:
            connection.executescript(f"PRAGMA journal_mode = OFF; {_TABLES}")
            yield Record(connection)
            connection.commit()
        # A journal that a killed write has left would be played into the new file.
        file.with_name(f"{file.name}-journal").unlink(missing_ok=True)
        draft.replace(file)
        storage.save(_checksum_file(file), _checksum_of(file))
    finally:
        draft.unlink(missing_ok=True)


def _checksum_file(file: Path) -> Path:
    return file.with_suffix(".seal")


def _checksum_of(file: Path) -> tuple[int, int]:
    """The version and a checksum of the whole file, since SQLite does not notice a changed key or value."""
    return VERSION, zlib.crc32(file.read_bytes())


def _bytes(name: str) -> bytes:
    return name.encode(errors="surrogatepass")


def _plain(summary: Summary) -> tuple[Any, ...]:
    return summary.header, summary.paths, summary.items, [tuple(symbol) for symbol in summary.symbols], summary.needs


def _summary(value: bytes) -> Summary:
    header, paths, items, symbols, needs = marshal.loads(value)
    return Summary(header, paths, items, [Symbol(*symbol) for symbol in symbols], needs)
