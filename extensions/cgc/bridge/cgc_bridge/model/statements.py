"""Compiles one of cgc's write statements into a Python function over the graph in memory.

Each clause that yields rows opens a loop, so a statement becomes the nested loops that one would write by hand.
Only cgc's own statement text is compiled. Everything from the repository arrives as a parameter.
"""

from collections.abc import Callable, Iterable
from typing import Any

from .expressions import Reader, coalesce, comparison
from .graph import Graph
from .schema import Schema, identity

Statement = Callable[[Graph, dict[str, Any]], bool]
"""Runs with these parameters, and says whether it returns a row."""


def compile_statement(cypher: str, schema: Schema) -> Statement:
    compiler = _Compiler(cypher, schema)
    while compiler.tokens:
        compiler.clause()
    if not compiler.binds:
        # The engine refuses the whole statement, and cgc goes on without it.
        return lambda _graph, _parameters: False
    scope: dict[str, Any] = {"coalesce": coalesce}
    exec("\n ".join(["def run(graph, parameters):", *compiler.lines, "return returned"]), scope)
    statement: Statement = scope["run"]
    return statement


def _tuple(values: Iterable[str]) -> str:
    return f"({''.join(f'{value}, ' for value in values)})"


class _Compiler(Reader):
    def __init__(self, cypher: str, schema: Schema) -> None:
        super().__init__(cypher, schema)
        self.lines = ["returned = False"]
        self.depth = 0

    def emit(self, line: str) -> None:
        self.lines.append(" " * self.depth + line)
        self.depth += line.endswith(":")

    def clause(self) -> None:
        if self.accept("UNWIND"):
            rows = self.value()
            self.expect("AS")
            self.emit(f"for {self.name()}_ in {rows}:")
        elif self.accept("MATCH"):
            self.match()
        elif self.accept("WHERE"):
            self.emit(f"if {self.condition()}:")
        elif self.accept("MERGE"):
            self.merge()
        elif self.accept("SET"):
            self.assignments("")
        elif self.accept("ON CREATE SET"):
            self.assignments("if created: ")
        elif self.accept("ON MATCH SET"):
            self.assignments("if not created: ")
        elif self.accept("WITH"):
            self.listed(self.name)
        elif self.accept("RETURN"):
            self.name()
            self.emit("return True" if self.accept("LIMIT 1") else "returned = True")
        else:
            raise self.unknown()

    def node(self) -> tuple[str, str, dict[str, str]]:
        """`(variable:Label {properties})`; a bound variable stands alone and gives no label."""
        self.expect("(")
        variable = self.name()
        label = self.name() if self.accept(":") else ""
        if label:
            self.tables[variable] = label
        elif variable not in self.tables:
            raise self.unknown()
        properties = {self.column(variable, name): value for name, value in self.properties().items()}
        self.expect(")")
        return variable, label, properties

    def match(self) -> None:
        variable, label, properties = self.node()
        if not properties and self.tokens[:5] == ["WHERE", variable, ".", "name", "="] and self.tokens[8] == "AND":
            # A join on the name, which as a scan would take time in the square of the repository's size.
            del self.tokens[:5]
            properties = {"name": self.value()}
            self.tokens[0] = "WHERE"
        fields = tuple(name for name in identity(label) if name in properties)
        self.emit(f"for {variable}_node in graph.match({label!r}, {fields}, {_tuple(map(properties.pop, fields))}):")
        self.emit(f"{variable}_ = {variable}_node.properties")
        for name, value in properties.items():
            self.emit(f"if {comparison('=', f'{variable}_.get({name!r})', value)}:")
        if self.accept("- [ :"):
            kind = self.name()
            self.expect("] ->")
            target, target_label, _ = self.node()
            self.emit(f"for kind, {target}_node in list({variable}_node.links):")
            self.emit(f"if kind == {kind!r} and {target}_node.label == {target_label!r}:")
            self.emit(f"{target}_ = {target}_node.properties")

    def merge(self) -> None:
        variable, label, properties = self.node()
        if not label:
            self.merge_edge(variable)
            return
        if set(properties) != set(identity(label)):
            raise self.unknown()
        self.binds &= self.schema.can_merge(label)
        self.emit(f"{variable}_node, created = graph.merge({label!r}, {_tuple(map(properties.pop, identity(label)))})")
        self.emit(f"{variable}_ = {variable}_node.properties")

    def merge_edge(self, source: str) -> None:
        self.expect("- [")
        variable = "edge" if self.tokens[0] == ":" else self.name()
        self.expect(":")
        kind = self.tables[variable] = self.name()
        properties = self.properties()
        self.expect("] ->")
        target, _, _ = self.node()
        self.binds &= self.schema.has_edge(kind, self.tables[source], self.tables[target])
        fields = tuple(self.column(variable, name) for name in properties)
        self.emit(
            f"{variable}_ = {source}_node.merge_edge({kind!r}, {target}_node, {fields}, {_tuple(properties.values())})"
        )

    def assignments(self, guard: str) -> None:
        for assignment in self.listed(self.assignment):
            self.emit(guard + assignment)

    def assignment(self) -> str:
        variable = self.name()
        if self.accept("+="):
            return f"{variable}_.update(graph.schema.storable({self.tables[variable]!r}, {self.name()}_))"
        self.expect(".")
        name = self.column(variable, self.name())
        self.expect("=")
        return f"{variable}_[{name!r}] = {self.value()}"
