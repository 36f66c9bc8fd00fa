"""As much of a database driver as cgc's writer uses, over a graph in memory."""

import functools
from typing import Any, NoReturn

from .graph import Graph
from .statements import compile_statement


class _Stub:
    """Notes each error that it raises, so that one which cgc catches still fails the build."""

    def __init__(self, errors: list[Exception]) -> None:
        self.errors = errors

    def __getattr__(self, name: str) -> NoReturn:
        self._lacks(f"`{name}`")

    def __getitem__(self, _key: object) -> NoReturn:
        self._lacks("the values that a statement returns")

    def _lacks(self, what: str) -> NoReturn:
        self.errors.append(NotImplementedError(f"the sync's database driver lacks {what}"))
        raise self.errors[-1]


class Driver(_Stub):
    """It is its own session."""

    def __init__(self, graph: Graph) -> None:
        super().__init__([])
        self._graph = graph
        self._compile = functools.cache(lambda cypher: compile_statement(cypher, graph.schema))

    def session(self, **_options: Any) -> "Driver":
        return self

    def __enter__(self) -> "Driver":
        return self

    def __exit__(self, *_error: object) -> None:
        return None

    def run(self, query: str, parameters: dict[str, Any] | None = None, **named: Any) -> "_Result":
        try:
            has_row = self._compile(query)(self._graph, {**(parameters or {}), **named})
        except Exception as error:
            self.errors.append(error)
            raise
        return _Result(self.errors, has_row)


class _Result(_Stub):
    def __init__(self, errors: list[Exception], has_row: bool) -> None:
        super().__init__(errors)
        self._has_row = has_row

    def single(self) -> _Stub | None:
        return _Stub(self.errors) if self._has_row else None

    def consume(self) -> _Stub:
        return _Stub(self.errors)
