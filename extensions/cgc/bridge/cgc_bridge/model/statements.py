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
        self.merged_node = False
        """Whether the last MERGE was of a node. Only that tells if it created something."""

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
        elif self.merged_node and self.accept("ON CREATE SET"):
            self.assignments("if created: ")
        elif self.merged_node and self.accept("ON MATCH SET"):
            self.assignments("if not created: ")
        elif self.accept("WITH"):
            self.listed(self.name)
        elif self.accept("RETURN"):
            self.name()
            self.emit("return True" if self.accept("LIMIT 1") else "returned = True")
        else:
            raise self.unknown()

    def new_node(self) -> tuple[str, str, dict[str, str]]:
        """`(variable:Label {properties})`, where the variable is not bound yet."""
        self.expect("(")
        variable = self.name()
        if variable in self.tables:
            raise self.unknown()
        self.expect(":")
        label = self.tables[variable] = self.name()
        properties = {self.column(variable, name): value for name, value in self.properties().items()}
        self.expect(")")
        return variable, label, properties

    def bound_node(self) -> str:
        """`(variable)`."""
        self.expect("(")
        variable = self.name()
        if variable not in self.tables:
            raise self.unknown()
        self.expect(")")
        return variable

    def accept_name_join(self, variable: str) -> str | None:
        """Takes the first test out of `WHERE variable.name = other.property AND ...`, and gives its right side."""
        where = self.tokens[: self.tokens.index("MERGE")] if "MERGE" in self.tokens else self.tokens
        starts_with_name = where[:5] == ["WHERE", variable, ".", "name", "="]
        must_hold = where[8:9] == ["AND"] and "OR" not in map(str.upper, where)
        if not (starts_with_name and must_hold):
            return None
        del self.tokens[:5]
        name = self.value()
        self.tokens[0] = "WHERE"
        return name

    def match(self) -> None:
        variable, label, properties = self.new_node()
        # As a scan, a join on the name would take time in the square of the repository's size.
        if not properties and (joined := self.accept_name_join(variable)):
            properties = {"name": joined}
        fields = tuple(name for name in identity(label) if name in properties)
        self.emit(f"for {variable}_node in graph.match({label!r}, {fields}, {_tuple(map(properties.pop, fields))}):")
        self.emit(f"{variable}_ = {variable}_node.properties")
        for name, value in properties.items():
            self.emit(f"if {comparison('=', f'{variable}_.get({name!r})', value)}:")
        if self.accept("- [ :"):
            kind = self.name()
            self.expect("] ->")
            target, target_label, target_properties = self.new_node()
            if target_properties:
                raise self.unknown()
            self.emit(f"for kind, {target}_node in list({variable}_node.links):")
            self.emit(f"if kind == {kind!r} and {target}_node.label == {target_label!r}:")
            self.emit(f"{target}_ = {target}_node.properties")

    def merge(self) -> None:
        self.merged_node = self.tokens[2:3] == [":"]
        if self.merged_node:
            self.merge_node()
        else:
            self.merge_edge()

    def merge_node(self) -> None:
        variable, label, properties = self.new_node()
        if set(properties) != set(identity(label)):
            raise self.unknown()
        self.binds &= self.schema.can_merge(label)
        self.emit(f"{variable}_node, created = graph.merge({label!r}, {_tuple(map(properties.pop, identity(label)))})")
        self.emit(f"{variable}_ = {variable}_node.properties")

    def merge_edge(self) -> None:
        source = self.bound_node()
        self.expect("- [")
        variable = "edge" if self.tokens[0] == ":" else self.name()
        self.expect(":")
        kind = self.tables[variable] = self.name()
        properties = self.properties()
        self.expect("] ->")
        target = self.bound_node()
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
