"""JavaScript's values and TypeScript's types as expressions."""

from __future__ import annotations

from ..reader import Node, Reader, Translations, field, part, parts, text
from ..tables import LITERAL, THIS, Expression
from ..translations import either, inner, literal, member, name, sequence


def unquoted(node: Node) -> str:
    return text(node).strip("\"'`")


def required(node: Node) -> str | None:
    """The specifier, if this call is `require("…")` or `import("…")`."""
    if field(node, "function").text not in (b"require", b"import"):
        return None
    specifier = part(field(node, "arguments"), "string")
    return unquoted(specifier) if specifier else None


def expected(reader: Reader, node: Node) -> Expression:
    """A value of the type that the code around `node` wants it to have."""
    holder = node.parent
    if holder.type == "arguments" and holder.parent.id in reader.call_of:
        return ["argument", reader.call_of[holder.parent.id], parts(holder).index(node)]
    if holder.type in ("parenthesized_expression", "ternary_expression", "binary_expression"):
        return expected(reader, holder)
    if holder.type in ("as_expression", "satisfies_expression"):
        return ["is", reader.expression(parts(holder)[-1])]
    if holder.type == "assignment_expression":
        return reader.of(holder, "left")
    if holder.type in ("pair", "object"):
        owner = expected(reader, holder.parent if holder.type == "pair" else holder)
        return owner and [".", owner, unquoted(field(holder, "key") or field(node, "name"))]
    if holder.type == "array":
        owner = expected(reader, holder)
        return owner and ["each", owner]
    if holder.type in ("return_statement", "arrow_function"):
        return ["result", reader.open[-1]]
    declared = field(holder, "type")
    return ["is", reader.expression(declared)] if declared and declared != node else None


def _call(reader: Reader, node: Node) -> Expression:
    specifier = required(node)
    if specifier is None:
        return reader.call_of.get(node.id)
    module = ["import", specifier]
    return module if field(node, "function").type == "import" else ["|", [".", module, "export="], module]


def _operation(reader: Reader, node: Node) -> Expression:
    operator = field(node, "operator").type
    if operator in ("||", "??"):
        return ["|", reader.of(node, "left"), reader.of(node, "right")]
    return reader.of(node, "right") if operator == "&&" else LITERAL


def _subscript(reader: Reader, node: Node) -> Expression:
    owner, index = reader.expression(part(node)), parts(node)[-1]
    key = part(index) if index.type == "literal_type" else index
    if key.type == "string":
        return [".", owner, unquoted(key)]
    return ["item", owner, int(key.text)] if key.text.isdigit() else ["[]", owner]


def _lookup(reader: Reader, node: Node) -> Expression:
    operator, owner, *key = _subscript(reader, node)
    return ["typeof", [operator, ["is", owner], *key]]


def _cast(reader: Reader, node: Node) -> Expression:
    value, *written = parts(node)
    return ["is", reader.expression(written[0])] if written else reader.expression(value)


def _choices(reader: Reader, node: Node) -> Expression:
    choices: list[Expression] = []
    while node.type in ("union_type", "intersection_type") and part(node):
        node, *rest = parts(node)
        choices += map(reader.expression, rest)
    return ["|", reader.expression(node), *(choice for choice in reversed(choices) if choice is not LITERAL)]


def _predefined(reader: Reader, node: Node) -> Expression:
    if node.text in (b"any", b"unknown", b"object"):
        return None
    return "undefined" if node.text in (b"void", b"never") else LITERAL


EXPRESSIONS: Translations = {
    **dict.fromkeys(("identifier", "type_identifier", "shorthand_property_identifier"), name),
    **dict.fromkeys(("this", "this_type"), lambda reader, node: THIS),
    **dict.fromkeys(("null", "undefined"), lambda reader, node: "undefined"),
    **dict.fromkeys(("string", "template_string", "number", "regex", "true", "false"), literal),
    **dict.fromkeys(("parenthesized_expression", "non_null_expression", "satisfies_expression"), inner),
    "super": lambda reader, node: ["super"],
    "member_expression": member("object", "property"),
    "subscript_expression": _subscript,
    "call_expression": _call,
    "binary_expression": _operation,
    "ternary_expression": either("consequence", "alternative"),
    "assignment_expression": lambda reader, node: reader.of(node, "right"),
    "sequence_expression": lambda reader, node: reader.expression(parts(node)[-1]),
    "await_expression": lambda reader, node: ["await", inner(reader, node)],
    "spread_element": lambda reader, node: ["each", inner(reader, node)],
    "array": sequence,
    "as_expression": _cast,
    "instantiation_expression": inner,
    "type_assertion": lambda reader, node: ["is", inner(reader, part(node))],
    **dict.fromkeys(("type_annotation", "parenthesized_type", "readonly_type", "constraint", "default_type"), inner),
    **dict.fromkeys(("union_type", "intersection_type"), _choices),
    "template_literal_type": literal,
    "literal_type": inner,
    "predefined_type": _predefined,
    "nested_type_identifier": member("module", "name"),
    "nested_identifier": member("object", "property"),
    "generic_type": lambda reader, node: ["<>", reader.of(node, "name"), *reader.each(field(node, "type_arguments"))],
    "array_type": lambda reader, node: ["<>", "Array", inner(reader, node)],
    "tuple_type": lambda reader, node: ["tuple", *reader.each(node)],
    "conditional_type": either("consequence", "alternative"),
    "lookup_type": _lookup,
    "type_query": lambda reader, node: ["typeof", inner(reader, node)],
}
