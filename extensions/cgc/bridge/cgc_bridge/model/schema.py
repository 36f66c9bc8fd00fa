"""What identifies a node, and what a backend is able to store."""

import functools
import re
from dataclasses import dataclass
from typing import Any

from .. import patches

Properties = dict[str, Any]
Key = tuple[Any, ...]
"""A node's label, then what tells it from the others of that label."""

SHARED = {
    "Module": ("name",),
    "ExternalClass": ("name",),
    "DbTable": ("name",),
    "GradleModule": ("name",),
    "MavenModule": ("group_id", "artifact_id"),
    "ExternalLibrary": ("group_id", "artifact_id"),
}
"""Labels whose identity holds no path, so that one node serves every repository in the database."""

_BY_PATH = {
    "Repository": ("path",),
    "Directory": ("path",),
    "File": ("path",),
    "Parameter": ("name", "path", "function_line_number"),
}
SYMBOL = ("name", "path", "line_number", "occurrence_index")


def label_of(key: Key) -> str:
    label: str = key[0]
    return label


def identity(label: str) -> tuple[str, ...]:
    return SHARED.get(label) or _BY_PATH.get(label) or SYMBOL


class Schema:
    """Neo4j and FalkorDB store whatever they are given."""

    def key(self, label: str, values: tuple[Any, ...]) -> Key:
        return (label, *values)

    def has_property(self, table: str, name: str) -> bool:
        return True

    def has_edge(self, kind: str, source: str, target: str) -> bool:
        return True

    def can_merge(self, label: str) -> bool:
        return True

    def storable(self, label: str, row: Properties) -> Properties:
        return row


@dataclass(frozen=True)
class Table:
    columns: dict[str, str]
    """Each column's type."""
    primary_key: str
    pairs: frozenset[tuple[str, str]]
    """The labels that an edge table can join."""


@dataclass(frozen=True)
class TableSchema(Schema):
    """Kuzu and Ladybug have typed tables, and cgc drops what does not fit them."""

    tables: dict[str, Table]

    def key(self, label: str, values: tuple[Any, ...]) -> Key:
        return (label, "".join(map(str, values)))

    def has_property(self, table: str, name: str) -> bool:
        return table in self.tables and name in self.tables[table].columns

    def has_edge(self, kind: str, source: str, target: str) -> bool:
        return kind in self.tables and (source, target) in self.tables[kind].pairs

    def can_merge(self, label: str) -> bool:
        return label in self.tables and self.tables[label].primary_key in ("uid", *identity(label))

    def storable(self, label: str, row: Properties) -> Properties:
        columns = self.tables[label].columns
        return {name: value for name, value in row.items() if name in columns and name != "uid"}


@functools.cache
def table_schema() -> TableSchema:
    """Read from the statements with which cgc sets up a new database."""
    tables: dict[str, Table] = {}
    for statement in patches.schema_statements():
        if created := re.fullmatch(r"CREATE \w+ TABLE (?:GROUP )?(\w+)\((.*)\)", statement.replace("`", ""), re.S):
            name, body = created.groups()
            columns = dict(re.findall(r"\b([a-z_]+) ([A-Z][\w\[\]]+)", re.sub(r"FROM \w+ TO \w+", "", body)))
            primary_key = "".join(re.findall(r"PRIMARY KEY \((\w+)\)", body))
            tables.setdefault(name, Table(columns, primary_key, frozenset(re.findall(r"FROM (\w+) TO (\w+)", body))))
    return TableSchema(tables)
