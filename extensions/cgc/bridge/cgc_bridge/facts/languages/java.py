"""Java's declarations, calls and imports."""

from __future__ import annotations

from ..reader import Node, Reader, field, part, parts, text
from ..tables import THIS, Expression, path_of
from ..translations import either, inner, literal, member, name

_KINDS = {"interface_declaration": "interface", "annotation_type_declaration": "interface", "enum_declaration": "enum"}
_PRIMITIVES = {
    **dict.fromkeys(("decimal_integer_literal", "hex_integer_literal"), "int"),
    **dict.fromkeys(("true", "false"), "boolean"),
    "decimal_floating_point_literal": "double",
    "character_literal": "char",
    "string_literal": "String",
    "class_literal": "Class",
}


def _field(reader: Reader, node: Node) -> Expression:
    is_outer_this = field(node, "field").type == "this"
    return ["is", reader.of(node, "object")] if is_outer_this else member("object", "field")(reader, node)


class JavaReader(Reader):
    expressions = {
        **dict.fromkeys(
            ("identifier", "type_identifier", "integral_type", "floating_point_type", "boolean_type"), name
        ),
        **dict.fromkeys(("parenthesized_expression", "type_bound", "catch_type"), inner),
        **dict.fromkeys(_PRIMITIVES, lambda reader, node: ["is", _PRIMITIVES[node.type]]),
        "void_type": literal,
        "this": lambda reader, node: THIS,
        "super": lambda reader, node: ["super"],
        "field_access": _field,
        "array_access": lambda reader, node: ["[]", inner(reader, node)],
        "cast_expression": lambda reader, node: ["is", reader.of(node, "type")],
        "array_creation_expression": lambda reader, node: ["is", ["<>", "[]", reader.of(node, "type")]],
        "ternary_expression": either("consequence", "alternative"),
        "scoped_type_identifier": lambda reader, node: [".", inner(reader, node), text(parts(node)[-1])],
        "generic_type": lambda reader, node: ["<>", inner(reader, node), *reader.each(part(node, "type_arguments"))],
        "wildcard": lambda reader, node: reader.expression(parts(node)[-1]) if parts(node) else None,
        "array_type": lambda reader, node: ["<>", "[]", reader.of(node, "element")],
    }

    def on_package(self, node: Node) -> None:
        self.package = text(part(node, "scoped_identifier", "identifier"))

    def on_import(self, node: Node) -> None:
        names = text(part(node, "scoped_identifier", "identifier")).split(".")
        split = next((index for index, each in enumerate(names) if not each[:1].islower()), len(names))
        # The class is part of the specifier, so that the import leads to one file and not to its whole package.
        value = path_of(names[split:], self.imported(".".join(names[: split + 1])))
        self.bind("*" if part(node, "asterisk") else names[-1], "alias", value, node)

    def on_class(self, node: Node) -> None:
        name, scope = field(node, "name"), self.scope_of[node.id]
        definition = self.define(node, name, _KINDS.get(node.type, "class"), field(node, "body"))
        self.bind(self._key(name), "both", ["scope", scope], node, definition=definition)
        self._generics(node)
        self.extend(scope, self.each(field(node, "superclass")))
        self.extend(scope, self.each(part(field(node, "interfaces") or part(node, "extends_interfaces"))))
        for component in parts(field(node, "parameters")):
            declared = self.of(component, "type")
            accessor = ["is", ["<>", "Supplier", declared]]
            self.bind("." + text(field(component, "name")), "declared", ["is", declared], component, scope=scope)
            self.bind("." + text(field(component, "name")), "value", accessor, component, scope=scope)

    def on_anonymous(self, node: Node) -> None:
        self.extend(self.scope_of[node.id], [self.of(node.parent, "type")])

    def on_method(self, node: Node) -> None:
        name, is_method = field(node, "name"), node.type != "constructor_declaration"
        definition = self.define(node, name, "method" if is_method else "constructor", field(node, "body"))
        self.bind(
            self._key(name) if is_method else ".<init>", "value", self.expression(node), node, definition=definition
        )
        self._generics(node)
        self._parameters(node)
        self.row(node)["returns"] = self.of(node, "type")

    def on_lambda(self, node: Node) -> None:
        self._parameters(node)
        if node.parent.type == "argument_list" and node.parent.parent.id in self.call_of:
            self.row(node)["expected"] = [
                "argument",
                self.call_of[node.parent.parent.id],
                parts(node.parent).index(node),
            ]

    def on_call(self, node: Node) -> None:
        args = self.each(field(node, "arguments"))
        if node.type == "object_creation_expression":
            self.call(node, field(node, "type"), ["new", self.of(node, "type")], args)
        elif node.type == "explicit_constructor_invocation":
            owner = field(node, "constructor")
            self.call(node, owner, [".", self.expression(owner), "<init>"], args)
        else:
            name = field(node, "name")
            self.call(
                node, name, [".", self.of(node, "object"), text(name)] if field(node, "object") else text(name), args
            )

    def on_variable(self, node: Node) -> None:
        declaration = node.parent if node.type == "variable_declarator" else node
        if declaration.type == "spread_parameter":
            return
        declared = self.expression(field(declaration, "type") or part(node, "catch_type"))
        value = self.of(node, "value") if declared == "var" else ["is", declared]
        holder = declaration.parent.parent if node.type == "resource" else declaration.parent
        block = None if self.scope_kind == "class" else self.block(holder, confined=True)
        self.bind(self._key(field(node, "name")), "declared", value, node, block=block)

    def on_constant(self, node: Node) -> None:
        self.bind(self._key(field(node, "name")), "declared", ["new", ["scope", self.open[-1]]], node)

    def on_loop(self, node: Node) -> None:
        declared, name = self.of(node, "type"), field(node, "name")
        value = ["each", self.of(node, "value")] if declared == "var" else ["is", declared]
        after = field(node, "value").end_byte
        self.bind(text(name), "declared", value, name, after=after, block=[node.start_byte, node.end_byte, 1])

    def on_pattern(self, node: Node) -> None:
        self.bind(text(field(node, "name")), "declared", ["is", self.of(node, "right")], field(node, "name"))

    def _key(self, name: Node) -> str:
        return "." * (self.scope_kind == "class") + text(name)

    def _generics(self, node: Node) -> None:
        declared = parts(field(node, "type_parameters"))
        pairs = [(part(each, "type_identifier"), self.expression(part(each, "type_bound"))) for each in declared]
        self.type_parameters(node, pairs)

    def _parameters(self, node: Node) -> None:
        scope, written = self.scope_of[node.id], field(node, "parameters")
        types: list[Expression] = []
        is_open = False
        for each in [written] if written and written.type == "identifier" else parts(written):
            is_open = each.type == "spread_parameter"
            name = field(part(each, "variable_declarator") or each, "name") or each
            self.bind(text(name), "declared", ["parameter", scope, len(types)], each, scope=scope)
            types.append(["<>", "[]", self.expression(parts(each)[-2])] if is_open else self.of(each, "type"))
        self.row(node).update(parameters=types, arity=[len(types) - is_open, -1 if is_open else len(types)])
