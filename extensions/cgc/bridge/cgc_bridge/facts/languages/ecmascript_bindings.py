"""The statements that give a JavaScript name or property its value."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..reader import Node, field, part, parts, text
from ..tables import LITERAL, Expression, last_name
from .ecmascript_expressions import required, unquoted
from .ecmascript_modules import EcmaScriptModules

_FUNCTIONS = ("arrow_function", "function_expression", "generator_function", "function_type")
_WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression", "type_annotation")


class EcmaScriptBindings(EcmaScriptModules):
    def __init__(self, source: bytes, parser: Any) -> None:
        super().__init__(source, parser)
        # Variables declared with neither a type nor a value, which take those of later assignments.
        self._empty: set[tuple[int, str]] = set()

    def on_variable(self, node: Node) -> None:
        target, given, declared = field(node, "name"), field(node, "value"), self.of(node, "type")
        kind, value = ("declared", ["is", declared]) if field(node, "type") else ("value", self.expression(given))
        origin = given
        while origin is not None and origin.type in ("member_expression", "await_expression"):
            origin = part(origin)
        is_import = origin is not None and origin.type == "call_expression" and required(origin) is not None
        definition = -1
        if target.type == "identifier" and not is_import:
            definition = self.define_value(node, target, given, "function")
            if definition < 0 and self.scope_kind == "module":
                definition = self.define(node, target, "variable")
            if kind == "value" and (given is None or value == "undefined"):
                self._empty.add((self.open[-1], text(target)))
                value = "undefined"
        for name, item in self.unpack(target, value):
            if is_import:
                self.rename(last_name(item) or "default", name)
            self.declare(name, "alias" if is_import else kind, item, node, node.parent, definition)

    def on_assignment(self, node: Node) -> None:
        target, given = field(node, "left"), field(node, "right")
        value = self.expression(given)
        if target.type == "identifier":
            for scope in self.open:
                if (scope, text(target)) in self._empty:
                    self.bind(
                        text(target), "value", value, node, scope=scope, block=[node.start_byte, node.end_byte, 0]
                    )
        elif target.text == b"module.exports":
            self.export_whole(value, node)
        elif target.type == "member_expression":
            owner, name = field(target, "object"), field(target, "property")
            if owner.text in (b"exports", b"module.exports"):
                definition = self.define_value(node, name, given, "function")
                self.rename(last_name(value) or text(name), text(name))
                self.bind("." + text(name), "alias", value, node, scope=0, definition=definition)
            elif owner.type == "this":
                definition = self.define_value(node, name, given, "method")
                self.bind("." + text(name), "value", value, node, scope=self._this_scope(), definition=definition)
            elif given.type in _FUNCTIONS:
                qualifier = text(owner).removesuffix(".prototype").rpartition(".")[2]
                self.define_value(node, name, given, "method", qualifier if qualifier.isidentifier() else "")
                self.row(given)["target"] = self.expression(owner)

    def on_pair(self, node: Node) -> None:
        key, given = field(node, "key"), field(node, "value")
        value = self.expression(given)
        if key.type != "computed_property_name" and value is not LITERAL:
            self.bind(
                "." + unquoted(key), "value", value, key, definition=self.define_value(node, key, given, "method")
            )

    def on_field(self, node: Node) -> None:
        name, given, declared = (
            field(node, "name") or field(node, "property"),
            field(node, "value"),
            field(node, "type"),
        )
        definition = self.define_value(node, name, given or declared, "method")
        kind, value = ("declared", ["is", self.expression(declared)]) if declared else ("value", self.expression(given))
        self.bind("." + unquoted(name), kind, value, name, definition=definition)

    def on_loop(self, node: Node) -> None:
        right = field(node, "right")
        value = ["each", self.expression(right)] if text(field(node, "operator")) == "of" else LITERAL
        for name, item in self.unpack(field(node, "left"), value):
            self.bind(name, "value", item, node, after=right.end_byte, block=[node.start_byte, node.end_byte, 1])

    def on_catch(self, node: Node) -> None:
        for name, _ in self.unpack(field(node, "parameter"), None):
            self.bind(name, "value", None, node, after=node.start_byte, block=[node.start_byte, node.end_byte, 1])

    def on_return(self, node: Node) -> None:
        if "returns" not in self.scopes[self.open[-1]] and part(node):
            self.bind("return", "value", self.expression(part(node)), node)

    def on_instanceof(self, node: Node) -> None:
        """Gives a variable a type wherever the test is known to have held."""
        test, start = node, node.end_byte
        while test.parent.type == "parenthesized_expression" or text(field(test.parent, "operator")) == "&&":
            test = test.parent
        holder, end = test.parent, test.end_byte
        if holder.type in ("if_statement", "ternary_expression") and field(holder, "condition") == test:
            end = field(holder, "consequence").end_byte
        elif holder.type == "unary_expression" and (guard := holder.parent.parent) and guard.type == "if_statement":
            start, end = field(guard, "consequence").end_byte, guard.parent.end_byte
        value = ["new", self.of(node, "right")]
        self.bind(text(field(node, "left")), "narrowed", value, node, after=start, block=[start, end, 1])

    def define_value(self, node: Node, name: Node, value: Node, kind: str, qualifier: str = "") -> int:
        """Records a definition if `value` is a function or a class; otherwise returns -1."""
        while value is not None and value.type in _WRAPPERS:
            value = part(value)
        if value is None or value.type not in (*_FUNCTIONS, "class") or value.id not in self.scope_of:
            return -1
        definition = self.define(
            node, name, "class" if value.type == "class" else kind, field(value, "body"), qualifier
        )
        self.row(value)["definition"] = definition
        return definition

    def unpack(self, pattern: Node, value: Expression) -> Iterator[tuple[str, Expression]]:
        """Each name in a destructuring pattern, with the part of `value` that it gets."""
        if pattern is None:
            return
        if pattern.type in ("identifier", "shorthand_property_identifier_pattern"):
            yield text(pattern), value
        elif pattern.type in ("assignment_pattern", "object_assignment_pattern", "rest_pattern"):
            yield from self.unpack(part(pattern), value)
        elif pattern.type == "array_pattern":
            for index, item in enumerate(parts(pattern)):
                yield from self.unpack(item, value if item.type == "rest_pattern" else ["item", value, index])
        elif pattern.type == "object_pattern":
            for item in parts(pattern):
                key = unquoted(field(item, "key") or field(item, "left") or item)
                taken = value if item.type == "rest_pattern" else [".", value, key]
                yield from self.unpack(field(item, "value") or item, taken)

    def _this_scope(self) -> int:
        """The class or object that `this` stands for, or else the function, which may be called with `new`."""
        for outer, scope in reversed(list(zip(self.open, self.open[1:], strict=False))):
            if self.scopes[scope]["kind"] == "function":
                return outer if self.scopes[outer]["kind"] in ("class", "object") else scope
            if self.scopes[scope]["kind"] == "class":
                return scope
        return 0
