"""JavaScript's functions, classes and calls. TypeScript's reader builds on this one."""

from __future__ import annotations

from typing import Any

from ..reader import Node, field, part, parts, text
from ..tables import Expression
from .ecmascript_bindings import EcmaScriptBindings
from .ecmascript_expressions import EXPRESSIONS, expected, required, unquoted

_PROPERTY_MARKS = ("accessibility_modifier", "readonly", "override_modifier")


class EcmaScriptReader(EcmaScriptBindings):
    expressions = EXPRESSIONS
    wrappers = ("export_statement", "lexical_declaration", "variable_declaration", "expression_statement")
    attributes = ("decorator",)

    def __init__(self, source: bytes, parser: Any) -> None:
        super().__init__(source, parser)
        self._overloads: list[int] = []

    def on_function(self, node: Node) -> None:
        definition = self._define_overloaded(node, "function")
        self.declare(text(field(node, "name")), "value", self.expression(node), node, node, definition)

    def on_method(self, node: Node) -> None:
        name = unquoted(field(node, "name"))
        definition = self._define_overloaded(node, "constructor" if name == "constructor" else "method")
        if any(child.type in ("get", "set") for child in node.children):
            self.row(node)["traits"] = ["getter"]
            self._overloads.append(definition)
        self.bind("." + name, "value", self.expression(node), node, definition=definition)

    def on_lambda(self, node: Node) -> None:
        row, name, body = self.row(node), field(node, "name"), field(node, "body")
        self.signature(node)
        if name:
            definition = row["definition"] if "definition" in row else self.define(node, name, "function", body)
            scope = self.scope_of[node.id]
            self.bind(text(name), "value", ["scope", scope], name, scope=scope, definition=definition)
        if body is not None and body.type != "statement_block" and "returns" not in row:
            # At the arrow, since a body that is itself a function starts inside that function.
            self.bind("return", "value", self.expression(body), body.prev_sibling, scope=self.scope_of[node.id])

    def on_class(self, node: Node) -> None:
        name, row = field(node, "name"), self.row(node)
        if name and "definition" not in row:
            self.define(node, name, "class", field(node, "body"))
        if name:
            self.declare(text(name), "both", self.expression(node), node, node, row["definition"])
        self.generics(node)
        for clause in parts(part(node, "class_heritage")):
            if clause.type == "implements_clause":
                self.extend(self.scope_of[node.id], self.each(clause))
            else:
                base = self.expression(field(clause, "value") if clause.type == "extends_clause" else clause)
                args = self.each(field(clause, "type_arguments"))
                self.extend(self.scope_of[node.id], [["<>", base, *args] if args else base])

    def on_object(self, node: Node) -> None:
        entries = parts(node)
        for entry in entries:
            if entry.type == "shorthand_property_identifier":
                self.bind("." + text(entry), "alias", text(entry), entry, scope=self.scope_of[node.id])
            elif entry.type == "spread_element":
                self.row(node).setdefault("bases", []).append(["typeof", self.expression(part(entry))])
        if node.type == "object" and entries and (wanted := expected(self, node)):
            self.row(node)["expected"] = wanted

    def on_call(self, node: Node) -> None:
        callee = field(node, "function") or field(node, "constructor")
        if callee is None:
            self.call(node, node, self.expression(node), [])
            return
        if node.type == "call_expression" and (specifier := required(node)) is not None:
            self.imported(specifier)
        target, given = self.expression(callee), field(node, "arguments")
        if callee.type == "super":
            target = [".", target, "constructor"]
        if types := self.each(field(node, "type_arguments")):
            target = ["<>", target, *types]
        args = self.each(given) if given and given.type == "arguments" else []
        self.call(node, callee, ["new", target] if node.type == "new_expression" else target, args)

    def generics(self, node: Node) -> None:
        declared = parts(field(node, "type_parameters"))
        bounds = [self.expression(field(each, "constraint") or field(each, "value")) for each in declared]
        self.type_parameters(node, [(field(each, "name"), bound) for each, bound in zip(declared, bounds, strict=True)])

    def signature(self, node: Node) -> None:
        """Reads the parameters and the result of anything that has them."""
        scope, row = self.scope_of[node.id], self.row(node)
        self.generics(node)
        if returns := field(node, "return_type") or field(node, "type"):
            row["returns"] = self.expression(returns)
        if node.type != "method_definition" or node.parent.type == "object":
            wanted = expected(self, node) if field(node, "body") else None
            row.update({"expected": wanted} if wanted else {})
        types: list[Expression] = []
        least, is_open = 0, False
        for parameter in parts(field(node, "parameters")) or filter(None, [field(node, "parameter")]):
            pattern, declared = field(parameter, "pattern") or parameter, field(parameter, "type")
            if pattern.type == "this":
                self.bind("this", "declared", ["is", self.expression(declared)], pattern, scope=scope)
                continue
            default = field(parameter, "value") or field(parameter, "right")
            value: Expression = ["parameter", scope, len(types)]
            if default and not declared:
                value = ["|", value, self.expression(default)]
            for name, item in self.unpack(pattern, value):
                self.bind(name, "declared" if declared else "value", item, parameter, scope=scope)
                if any(child.type in _PROPERTY_MARKS for child in parameter.children):
                    self.bind("." + name, "declared", item, parameter)
            types.append(self.expression(declared))
            is_open = pattern.type == "rest_pattern"
            least += not (is_open or default or parameter.type == "optional_parameter")
        row["arity"] = [least, -1 if is_open else len(types)]
        if any(types):
            row["parameters"] = types

    def _define_overloaded(self, node: Node, kind: str) -> int:
        row = self.row(node)
        self.define(node, field(node, "name"), kind, field(node, "body"))
        row["definition"] = definition = self.absorb_overloads(self._overloads)
        self.signature(node)
        if field(node, "body") is None:
            row["traits"] = ["signature"]
            self._overloads.append(definition)
        return definition
