"""The statements that give a Python name its value."""

from __future__ import annotations

from typing import Any

from ..reader import Node, Reader, field, part, parts, text
from ..tables import LITERAL, Expression, last_name
from .python_expressions import annotation

_UNPACKED = ("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list")


class PythonBindings(Reader):
    def __init__(self, source: bytes, parser: Any) -> None:
        super().__init__(source, parser)
        # For each method's scope: what it calls `self`, and its class's scope.
        self.receivers: dict[int, tuple[str, int]] = {}
        self._variables: dict[str, int] = {}

    def block_around(self, node: Node) -> list[int] | None:
        while node.parent is not None and node.type != "block":
            node = node.parent
        return self.block(node, confined=False)

    def on_assignment(self, node: Node) -> None:
        target, right = field(node, "left"), field(node, "right")
        declared = annotation(self, field(node, "type"))
        kind, value = ("declared", ["is", declared]) if declared else ("value", self.expression(right))
        if last_name(declared) in ("TypeAlias", "Final"):
            kind, value = "value", annotation(self, right)
        elif right is not None and right.type == "call" and last_name(self.of(right, "function")) == "TypeVar":
            keywords = {text(field(arg, "name")): field(arg, "value") for arg in parts(field(right, "arguments"))}
            value = ["variable", text(target), annotation(self, keywords.get("bound"))]
        definition = -1
        if len(self.open) == 1 and target.type == "identifier":
            name = text(target)
            if name not in self._variables:
                is_function = right is not None and right.type == "lambda"
                self._variables[name] = self.define(node, target, "function" if is_function else "variable")
            definition = self._variables[name]
        self._assign(target, kind, value, node.end_byte, self.block_around(node), definition)

    def on_named(self, node: Node) -> None:
        self._assign(field(node, "name"), "value", self.of(node, "value"), node.end_byte, self.block_around(node))

    def on_loop(self, node: Node) -> None:
        right, is_statement = field(node, "right"), node.type == "for_statement"
        extent = node if is_statement else node.parent
        block = [extent.start_byte, extent.end_byte, int(not is_statement)]
        if right is not None:
            self._assign(field(node, "left"), "value", ["each", self.expression(right)], right.end_byte, block)

    def on_as(self, node: Node) -> None:
        alias, subject = part(field(node, "alias")), part(node)
        if alias is not None:
            is_caught = node.parent.type.startswith("except")
            value = ["is", self._classes(subject)] if is_caught else ["enter", self.expression(subject)]
            self._assign(alias, "value", value, node.end_byte, self.block_around(node))

    def on_return(self, node: Node) -> None:
        self._result("return", node)

    def on_yield(self, node: Node) -> None:
        self._result("yield", node)

    def narrow(self, test: Node, name: str, classes: Node) -> None:
        """Gives `name` a type wherever the `isinstance` call `test` is known to have held."""
        start = test.end_byte
        while test.parent.type == "boolean_operator" and field(test.parent, "operator").type == "and":
            test = test.parent
        holder, end = test.parent, test.end_byte
        if holder.type in ("if_statement", "elif_clause") and field(holder, "consequence"):
            end = field(holder, "consequence").end_byte
        elif holder.type == "assert_statement":
            end = holder.parent.end_byte
        elif holder.type == "not_operator" and holder.parent.type == "if_statement":
            start, end = field(holder.parent, "consequence").end_byte, holder.parent.parent.end_byte
        self.bind(name, "narrowed", ["is", self._classes(classes)], classes, after=start, block=[start, end, 1])

    def _classes(self, node: Node) -> Expression:
        return ["|", *self.each(node)] if node.type == "tuple" else self.expression(node)

    def _result(self, name: str, node: Node) -> None:
        if "returns" not in self.scopes[self.open[-1]] and part(node):
            value = self.expression(part(node))
            self.bind(name, "value", ["each", value] if node.child(1).type == "from" else value, node)

    def _assign(
        self, target: Node, kind: str, value: Expression, after: int, block: list[int] | None, definition: int = -1
    ) -> None:
        if target.type == "identifier":
            is_member = self.scope_kind == "class" and not (block and block[2])
            # A class attribute that starts as a literal is usually a placeholder for what a subclass sets.
            known = None if is_member and value is LITERAL else value
            self.bind(
                "." * is_member + text(target), kind, known, target, after=after, definition=definition, block=block
            )
        elif target.type in _UNPACKED:
            for index, item in enumerate(parts(target)):
                self._assign(item, "value", ["item", value, index], after, block)
        elif target.type == "attribute":
            receiver = next((self.receivers[scope] for scope in reversed(self.open) if scope in self.receivers), None)
            if receiver and text(field(target, "object")) == receiver[0]:
                self.bind("." + text(field(target, "attribute")), kind, value, target, scope=receiver[1])
