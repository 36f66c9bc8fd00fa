"""Python's values and annotations as expressions."""

from __future__ import annotations

from ..reader import Node, Reader, Translations, field, part, parts, text
from ..tables import LITERAL, Expression, last_name
from ..translations import either, inner, literal, member, name, sequence


def annotation(reader: Reader, node: Node) -> Expression:
    """Like a value, except that a string holds a type."""
    if node is None:
        return None
    if node.type == "type":
        return annotation(reader, part(node))
    if node.type == "string":
        statement = part(reader.parser.parse(node.text.strip(b"\"' \r\n")).root_node)
        is_wrapped = statement is not None and statement.type == "expression_statement"
        return annotation(reader, part(statement) if is_wrapped else statement)
    if node.type in ("union_type", "binary_operator"):
        return ["|", *(annotation(reader, choice) for choice in parts(node))]
    if node.type == "list":
        return ["tuple", *(annotation(reader, item) for item in parts(node))]
    if node.type in ("generic_type", "subscript"):
        generic, *args = parts(node)
        base = reader.expression(generic)
        if last_name(base) == "Literal":
            return LITERAL
        return [
            "<>",
            base,
            *(annotation(reader, arg) for arg in (args if node.type == "subscript" else parts(args[0]))),
        ]
    if node.type == "member_type":
        return [".", annotation(reader, part(node)), text(parts(node)[-1])]
    return reader.expression(node)


def _call(reader: Reader, node: Node) -> Expression:
    callee = field(node, "function").text
    if callee == b"super":
        return ["super"]
    if callee == b"type":
        return [".", reader.expression(part(field(node, "arguments"))), "__class__"]
    if callee in (b"cast", b"t.cast", b"typing.cast"):
        return ["is", annotation(reader, part(field(node, "arguments")))]
    return reader.call_of.get(node.id)


def _subscript(reader: Reader, node: Node) -> Expression:
    value, *indices = parts(node)
    if indices and indices[0].type == "slice":
        return reader.expression(value)
    if indices and indices[0].type == "integer" and indices[0].text.isdigit():
        return ["item", reader.expression(value), int(indices[0].text)]
    return ["<>", reader.expression(value), *map(reader.expression, indices)]


def _dictionary(reader: Reader, node: Node) -> Expression:
    pair = part(node, "pair")
    return ["is", ["<>", "dict", None, ["typeof", pair and reader.of(pair, "value")]]]


def _operation(reader: Reader, node: Node) -> Expression:
    if field(node, "operator").type == "|":
        return ["|", reader.of(node, "left"), reader.of(node, "right")]
    return LITERAL if field(node, "left").type in ("string", "concatenated_string") else None


EXPRESSIONS: Translations = {
    "identifier": name,
    "attribute": member("object", "attribute"),
    "call": _call,
    "subscript": _subscript,
    "dictionary": _dictionary,
    "dictionary_comprehension": _dictionary,
    "binary_operator": _operation,
    "parenthesized_expression": inner,
    "boolean_operator": either("left", "right"),
    "conditional_expression": lambda reader, node: ["|", *map(reader.expression, parts(node)[::2])],
    "await": lambda reader, node: ["await", inner(reader, node)],
    "assignment": lambda reader, node: reader.of(node, "right"),
    "named_expression": lambda reader, node: reader.of(node, "value"),
    "none": lambda reader, node: "None",
    **dict.fromkeys(("list", "set"), sequence),
    **dict.fromkeys(("tuple", "expression_list"), lambda reader, node: ["tuple", *reader.each(node)[:6]]),
    **dict.fromkeys(
        ("list_comprehension", "set_comprehension", "generator_expression"),
        lambda reader, node: ["list", reader.call_of.get(field(node, "body").id)],
    ),
    **dict.fromkeys(("string", "concatenated_string", "integer", "float", "true", "false"), literal),
}
