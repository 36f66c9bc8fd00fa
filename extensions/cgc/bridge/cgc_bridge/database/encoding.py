"""Rows for Kuzu and Ladybug as flat lists of strings.

Their bindings convert such a list five times faster than a dictionary, and need not guess the type of a null.
"""

from typing import Any

from ..model.schema import Properties

Row = list[str | None]


def is_list_type(column_type: str) -> bool:
    return column_type.endswith("]")


def encode(row: Properties, columns: dict[str, str]) -> Row:
    """A list's items follow all the columns, and its own place holds the first and last of their positions."""
    cells: Row = []
    items: list[str] = []
    start = len(columns) + sum(map(is_list_type, columns.values())) + 1
    for name, kind in columns.items():
        value: Any = row.get(name)
        if not is_list_type(kind):
            cells.append(None if value is None else str(value))
        elif value is None:
            cells += (None, None)
        else:
            cells += (str(start + len(items)), str(start + len(items) + len(value) - 1))
            items += value
    return cells + items


def decoders(columns: dict[str, str]) -> list[str]:
    """For each column, the Cypher that reads it from an encoded `row`."""
    expressions, position = [], 1
    for kind in columns.values():
        if is_list_type(kind):
            bounds = f"CAST(row[{position}] AS INT64), CAST(row[{position + 1}] AS INT64)"
            expressions.append(f"list_slice(row, {bounds})")
            position += 2
        else:
            expressions.append(f"CAST(row[{position}] AS {kind})")
            position += 1
    return expressions
