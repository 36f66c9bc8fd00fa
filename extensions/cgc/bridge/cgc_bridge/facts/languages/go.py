"""Go's declarations, calls and imports."""

from __future__ import annotations

import re

from ..reader import Node, Reader, field, part, parts, text
from ..tables import Expression, last_name
from ..translations import inner, literal, member, name


def _call(reader: Reader, node: Node) -> Expression:
    callee, first = field(node, "function").text, part(field(node, "arguments"))
    if callee in (b"new", b"make"):
        return ["is", reader.expression(first)]
    return reader.expression(first) if callee == b"append" else reader.call_of.get(node.id)


def _element(reader: Reader, node: Node) -> Expression:
    return ["<>", "[]", reader.expression(field(node, "element") or field(node, "value"))]


class GoReader(Reader):
    wrappers = ("type_declaration",)
    expressions = {
        **dict.fromkeys(("identifier", "type_identifier", "package_identifier"), name),
        **dict.fromkeys(("pointer_type", "parenthesized_expression", "parenthesized_type", "type_elem"), inner),
        **dict.fromkeys(("interpreted_string_literal", "raw_string_literal", "int_literal", "float_literal"), literal),
        **dict.fromkeys(("slice_type", "array_type", "channel_type"), _element),
        **dict.fromkeys(
            ("composite_literal", "type_assertion_expression", "type_conversion_expression"),
            lambda reader, node: ["is", reader.of(node, "type")],
        ),
        "type_constraint": inner,
        "selector_expression": member("operand", "field"),
        "qualified_type": member("package", "name"),
        "call_expression": _call,
        "unary_expression": lambda reader, node: (
            ["each", inner(reader, node)] if field(node, "operator").type == "<-" else inner(reader, node)
        ),
        "slice_expression": inner,
        "index_expression": lambda reader, node: ["[]", inner(reader, node)],
        "map_type": lambda reader, node: ["<>", "map", reader.of(node, "key"), reader.of(node, "value")],
        "generic_type": lambda reader, node: ["<>", inner(reader, node), *reader.each(field(node, "type_arguments"))],
    }

    def on_package(self, node: Node) -> None:
        self.package = text(part(node))
        self.bind("*", "alias", ["import", "."], node)

    def on_import(self, node: Node) -> None:
        path = text(field(node, "path")).strip('"`')
        usual = re.sub(r"^go-|[.-](go|v\d+)$", "", re.sub(r"/v\d+$", "", path).rpartition("/")[2])
        alias = text(field(node, "name")) or usual
        self.bind("*" if alias == "." else alias, "alias", self.imported(path), node)

    def on_function(self, node: Node) -> None:
        name, body, receiver = field(node, "name"), field(node, "body"), part(field(node, "receiver"))
        self.on_lambda(node)
        if receiver:
            target = self.row(node)["target"] = self.of(receiver, "type")
            self.define(node, name, "method", body, last_name(target))
            scope = self.scope_of[node.id]
            self.bind(text(field(receiver, "name")), "declared", ["this"], receiver, scope=scope)
        else:
            is_method = node.type == "method_elem"
            definition = self.define(node, name, "method" if is_method else "function", body)
            self.bind("." * is_method + text(name), "value", self.expression(node), node, definition=definition)

    def on_lambda(self, node: Node) -> None:
        row, result = self.row(node), field(node, "result")
        self._generics(node)
        parameters = self._parameters(node, field(node, "parameters"))
        row.update(parameters=parameters, arity=[len(parameters)] * 2)
        if result:
            types = self._parameters(node, result) if result.type == "parameter_list" else [self.expression(result)]
            row["returns"] = types[0] if len(types) == 1 else ["tuple", *types]

    def on_type(self, node: Node) -> None:
        name, written, row = field(node, "name"), field(node, "type"), self.row(node)
        kind = {"struct_type": "struct", "interface_type": "interface"}.get(written.type, "type")
        definition = self.define(node, name, kind, None if kind == "type" else written.child(1))
        self.bind(text(name), "both", self.expression(node), node, definition=definition)
        self._generics(node)
        if node.type == "type_alias":
            row.update(kind="alias", returns=self.expression(written))
        elif kind == "interface":
            self.extend(
                self.scope_of[node.id], [inner(self, each) for each in parts(written) if each.type == "type_elem"]
            )
        elif kind == "type":
            row["returns"] = self.expression(written)

    def on_field(self, node: Node) -> None:
        declared, names = self.of(node, "type"), node.children_by_field_name("name")
        if self.scope_kind == "class":
            for each in map(text, names) if names else [last_name(declared)]:
                self.bind("." + each, "declared", ["is", declared], node)
            self.extend(self.open[-1], [] if names else [declared])

    def on_variable(self, node: Node) -> None:
        names = [each for each in node.children_by_field_name("name") if each.is_named]
        values = (
            [["is", self.of(node, "type")]] * len(names) if field(node, "type") else self.each(field(node, "value"))
        )
        self._declare(node, names, values)

    def on_assignment(self, node: Node) -> None:
        self._declare(node, parts(field(node, "left")), self.each(field(node, "right")))

    def on_loop(self, node: Node) -> None:
        self._declare(node, parts(field(node, "left")), [None, ["[]", self.of(node, "right")]])

    def on_case(self, node: Node) -> None:
        if alias := field(node.parent, "alias"):
            types = [self.expression(each) for each in node.children_by_field_name("type") if each.is_named]
            block = [node.start_byte, node.end_byte, 1]
            self.bind(text(alias), "narrowed", ["is", ["|", *types]], node, after=node.start_byte, block=block)

    def on_call(self, node: Node) -> None:
        callee = field(node, "function")
        self.call(node, callee, self.expression(callee), self.each(field(node, "arguments")))

    def _declare(self, node: Node, names: list[Node], values: list[Expression]) -> None:
        holder = node.parent
        while holder.parent is not None and not holder.type.endswith(("block", "_statement", "_case")):
            holder = holder.parent
        if len(values) == 1 < len(names):
            # The second of `v, ok :=` is a flag; only a call gives a tuple.
            values = (
                [["item", values[0], index] for index in range(len(names))] if isinstance(values[0], int) else values
            )
        for index, each in enumerate(names):
            definition = self.define(node, each, "variable") if len(self.open) == 1 and each.text != b"_" else -1
            value = values[index] if index < len(values) else None
            self.bind(text(each), "value", value, node, definition=definition, block=self.block(holder, confined=True))

    def _generics(self, node: Node) -> None:
        declared = parts(field(node, "type_parameters"))
        pairs = [(name, self.of(each, "type")) for each in declared for name in each.children_by_field_name("name")]
        self.type_parameters(node, [pair for pair in pairs if pair[0].is_named])

    def _parameters(self, node: Node, parameters: Node) -> list[Expression]:
        types: list[Expression] = []
        for each in parts(parameters):
            declared = self.of(each, "type")
            if each.type.startswith("variadic"):
                declared = ["<>", "[]", declared]
            names = [name for name in each.children_by_field_name("name") if name.is_named]
            for parameter in names:
                self.bind(text(parameter), "declared", ["is", declared], each, scope=self.scope_of[node.id])
            types += [declared] * max(len(names), 1)
        return types
