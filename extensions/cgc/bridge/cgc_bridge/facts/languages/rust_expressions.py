"""Rust's values and types as expressions."""

from __future__ import annotations

from ..reader import Node, Reader, Translations, field, part, parts, text
from ..tables import THIS, Expression
from ..translations import inner, literal, member


def root_name(reader: Reader, node: Node) -> Expression:
    """What the first word of a path stands for."""
    word = text(node)
    if word == "Self":
        return ["static"]
    if word not in ("self", "super", "crate"):
        return word
    modules = [scope for scope in reader.open if reader.scopes[scope]["kind"] == "module"]
    if word == "crate" or (word == "super" and len(modules) == 1):
        return ["import", word]
    return ["scope", modules[-1 if word == "self" else -2]]


def inside(owner: Expression, name: str) -> Expression:
    """`owner::name`. The left of `::` is looked up among types and modules, never among values."""
    return [".", ["is", owner], name]


def in_macro(reader: Reader, token: Node, depth: int = 0) -> Expression:
    """The path or the chain of calls that ends in this token of a macro's arguments."""
    if token is None or depth > 8:
        return None
    if token.type == "token_tree":
        return reader.call_of.get(token.prev_sibling.id) if token.prev_sibling else None
    before = token.prev_sibling
    if before is not None and before.type in (".", "::"):
        owner = in_macro(reader, before.prev_sibling, depth + 1)
        return [".", owner, text(token)] if before.type == "." else inside(owner, text(token))
    return THIS if token.type == "self" else root_name(reader, token) if token.is_named else None


def _path(reader: Reader, node: Node) -> Expression:
    start, name = field(node, "path"), field(node, "name")
    if start is None:
        return text(name)
    return inside(root_name(reader, start) if start.type == "self" else reader.expression(start), text(name))


def _field(reader: Reader, node: Node) -> Expression:
    name = field(node, "field")
    if name.type == "integer_literal":
        return ["item", reader.of(node, "value"), int(name.text)] if name.text.isdigit() else None
    return member("value", "field")(reader, node)


def _generic(reader: Reader, node: Node) -> Expression:
    args = [field(arg, "type") if arg.type == "type_binding" else arg for arg in parts(field(node, "type_arguments"))]
    return ["<>", inner(reader, node), *(reader.expression(arg) for arg in args if arg.type != "lifetime")]


def _last(reader: Reader, node: Node) -> Expression:
    return reader.expression(parts(node)[-1]) if parts(node) else None


EXPRESSIONS: Translations = {
    **dict.fromkeys(("identifier", "type_identifier", "crate", "super"), root_name),
    **dict.fromkeys(("scoped_identifier", "scoped_type_identifier"), _path),
    **dict.fromkeys(("generic_type", "generic_type_with_turbofish", "generic_function"), _generic),
    **dict.fromkeys(("reference_type", "pointer_type", "reference_expression", "unary_expression"), _last),
    **dict.fromkeys(("abstract_type", "dynamic_type", "block", "unsafe_block", "expression_statement"), _last),
    **dict.fromkeys(("parenthesized_expression", "await_expression", "bracketed_type", "qualified_type"), inner),
    **dict.fromkeys(("string_literal", "integer_literal", "char_literal", "primitive_type", "unit_type"), literal),
    **dict.fromkeys(("trait_bounds", "bounded_type"), lambda reader, node: ["|", *reader.each(node)]),
    **dict.fromkeys(("tuple_type", "tuple_expression"), lambda reader, node: ["tuple", *reader.each(node)]),
    "self": lambda reader, node: THIS,
    "field_expression": _field,
    "array_type": lambda reader, node: ["<>", "Vec", reader.of(node, "element")],
    "index_expression": lambda reader, node: ["[]", inner(reader, node)],
    "try_expression": lambda reader, node: ["unwrap", inner(reader, node)],
    "struct_expression": lambda reader, node: ["is", reader.of(node, "name")],
    "type_cast_expression": lambda reader, node: ["is", reader.of(node, "type")],
    "if_expression": lambda reader, node: reader.of(node, "consequence"),
    "match_expression": lambda reader, node: (arm := part(field(node, "body"))) and reader.of(arm, "value"),
    "macro_invocation": lambda reader, node: None,
}
