"""Translates the expressions in cgc's Cypher into Python source."""

import re
from collections.abc import Callable
from typing import Any

from .schema import Schema

_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|\$?\w+|<=|\+=|->|[^\s`]""")
_COMPARISONS = {
    "=": "{} == {}",
    "<": "{} < {}",
    "<=": "{} <= {}",
    "STARTS WITH": "{}.startswith({})",
    "ENDS WITH": "{}.endswith({})",
}


class UnknownCypher(Exception):
    """cgc writes with a statement that the compiler does not know."""


def coalesce(*values: Any) -> Any:
    return next((value for value in values if value is not None), None)


def comparison(operator: str, left: str, right: str) -> str:
    # Null compares as false here, which equals Cypher's three-valued logic as long as there is no NOT.
    return f"((a := {left}) is not None and (b := {right}) is not None and {_COMPARISONS[operator].format('a', 'b')})"


class Reader:
    """A cursor over one statement. Each variable `x` becomes `x_`, a dictionary of properties."""

    def __init__(self, cypher: str, schema: Schema) -> None:
        self.cypher = cypher
        self.schema = schema
        self.tokens = _TOKEN.findall(cypher)
        self.tables: dict[str, str] = {}
        """The label or edge kind of each variable."""
        self.binds = True
        """False once the statement names something that the backend has no table or column for."""

    def accept(self, phrase: str) -> bool:
        words = phrase.split()
        found = [token.upper() for token in self.tokens[: len(words)]] == words
        if found:
            del self.tokens[: len(words)]
        return found

    def expect(self, phrase: str) -> None:
        if not self.accept(phrase):
            raise self.unknown()

    def unknown(self) -> UnknownCypher:
        return UnknownCypher(f"at `{' '.join(self.tokens[:4])}` in: {' '.join(self.cypher.split())}")

    def name(self) -> str:
        if not self.tokens or not self.tokens[0].isidentifier():
            raise self.unknown()
        return str(self.tokens.pop(0))

    def listed(self, item: Callable[[], Any], separator: str = ",") -> list[Any]:
        items = [item()]
        while self.accept(separator):
            items.append(item())
        return items

    def column(self, variable: str, name: str) -> str:
        if variable in self.tables and not self.schema.has_property(self.tables[variable], name):
            self.binds = False
        return name

    def properties(self) -> dict[str, str]:
        """An optional `{name: value, ...}`."""
        if not self.accept("{"):
            return {}
        pairs = self.listed(self._property)
        self.expect("}")
        return dict(pairs)

    def _property(self) -> tuple[str, str]:
        name = self.name()
        self.expect(":")
        return name, self.value()

    def condition(self) -> str:
        return " or ".join(self.listed(lambda: " and ".join(self.listed(self._test, "AND")), "OR"))

    def _test(self) -> str:
        if self.accept("("):
            inner = self.condition()
            self.expect(")")
            return f"({inner})"
        left = self.value()
        if self.accept("IS NULL"):
            return f"{left} is None"
        if self.accept("IS NOT NULL"):
            return f"{left} is not None"
        for operator in _COMPARISONS:
            if self.accept(operator):
                return comparison(operator, left, self.value())
        raise self.unknown()

    def value(self) -> str:
        if self.accept("COALESCE ("):
            values = self.listed(self.value)
            self.expect(")")
            return f"coalesce({', '.join(values)})"
        first = self.tokens[0][0] if self.tokens else ""
        if first == "$":
            return f"parameters[{self.tokens.pop(0)[1:]!r}]"
        if first in ("'", '"'):
            return repr(self.tokens.pop(0)[1:-1])
        if first.isdigit():
            return str(int(self.tokens.pop(0)))
        variable = self.name()
        self.expect(".")
        return f"{variable}_.get({self.column(variable, self.name())!r})"
