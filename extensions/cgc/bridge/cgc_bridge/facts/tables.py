"""The rows of one file's facts, and their stored form."""

from __future__ import annotations

import json
from typing import Any

# A name, the index of a call, None for unknown, or a list that starts with its operator.
Expression = Any

LITERAL: Expression = ["literal"]
THIS: Expression = ["this"]

_MAX_TEXT = 240


class Tables:
    def __init__(self) -> None:
        self.definitions: list[list[Any]] = []
        self.scopes: list[dict[str, Any]] = []
        self.bindings: list[list[Any]] = []
        self.calls: list[list[Any]] = []
        self.imports: dict[str, None] = {}
        self.renames: list[list[str]] = []
        self.extended: set[str] = set()
        self.package: str | None = None

    def imported(self, specifier: str) -> Expression:
        self.imports[specifier] = None
        return ["import", specifier]

    def rename(self, original: str, alias: str) -> None:
        if original != alias:
            self.renames.append([original, alias])

    def extend(self, scope: int, bases: list[Expression]) -> None:
        known = [base for base in bases if base is not None]
        if known:
            self.scopes[scope].setdefault("bases", []).extend(known)
            self.extended.update(map(last_name, known))

    def stored(self) -> dict[str, Any]:
        code = {"scopes": self.scopes, "bindings": self.bindings, "calls": self.calls}
        return {
            **({"package": self.package} if self.package else {}),
            "definitions": self.definitions,
            "imports": list(self.imports),
            "renames": self.renames,
            "called": _between_spaces({last_name(call[2]) for call in self.calls}),
            "extended": _between_spaces(self.extended),
            "code": json.dumps(code, separators=(",", ":"), check_circular=False),
        }


def last_name(expression: Expression) -> str:
    """The `c` of `a.b.c`, `new a.c` or `c<T>`; empty for what has no name."""
    while isinstance(expression, list) and expression[0] in ("new", "<>", "is"):
        expression = expression[1]
    if isinstance(expression, list):
        return str(expression[2]) if expression[0] == "." else ""
    return expression if isinstance(expression, str) else ""


def path_of(names: list[str], start: Expression = None) -> Expression:
    """`a.b.c` from its names."""
    for name in names:
        start = name if start is None else [".", start, name]
    return start


def one_line(text: bytes) -> str:
    line = " ".join(text[: _MAX_TEXT * 4].decode(errors="replace").removeprefix("\ufeff").split())
    line = line.replace("( ", "(").replace(", )", ")").replace(" )", ")")
    return line if len(line) <= _MAX_TEXT else line[: _MAX_TEXT - 1] + "…"


def first_line(text: bytes) -> str:
    """Of a docstring or a comment, without the comment's marks."""
    lines = (line.strip().removesuffix(b"*/").lstrip(b"/*!").strip() for line in text.splitlines())
    return one_line(next(filter(None, lines), b""))


def _between_spaces(names: set[str]) -> str:
    return f" {' '.join(sorted(names - {''}))} "
