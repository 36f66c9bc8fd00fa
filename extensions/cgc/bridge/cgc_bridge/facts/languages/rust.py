"""Rust's items, calls and `use` trees."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from ..reader import Node, Reader, field, part, parts, text
from ..tables import Expression, last_name
from .rust_expressions import EXPRESSIONS, in_macro, inside, root_name

_KINDS = {"enum_item": "enum", "trait_item": "trait", "type_item": "type"}


class RustReader(Reader):
    expressions = EXPRESSIONS
    attributes = ("attribute_item",)

    def on_function(self, node: Node) -> None:
        name, holder, row = field(node, "name"), self.scopes[self.open[-1]], self.row(node)
        kind = "method" if holder["kind"] in ("class", "extension") else "function"
        definition = self.define(node, name, kind, field(node, "body"), last_name(holder.get("target")))
        if holder["kind"] != "extension":
            self.bind(
                "." * (kind == "method") + text(name), "value", self.expression(node), node, definition=definition
            )
        self._generics(node)
        self._parameters(node)
        row["returns"] = self.of(node, "return_type")

    def on_lambda(self, node: Node) -> None:
        self._parameters(node)
        body = field(node, "body")
        self.bind(
            "return",
            "value",
            self.expression(body),
            body.child(body.child_count - 1) if body.child_count else body,
            scope=self.scope_of[node.id],
        )
        if node.parent.type == "arguments" and node.parent.parent.id in self.call_of:
            self.row(node)["expected"] = [
                "argument",
                self.call_of[node.parent.parent.id],
                parts(node.parent).index(node),
            ]

    def on_type(self, node: Node) -> None:
        name, scope = field(node, "name"), self.scope_of[node.id]
        definition = self.define(node, name, _KINDS.get(node.type, "struct"), field(node, "body"))
        # An associated type is reached only through `Self::`, and must not hide a type of its name.
        self.bind(
            "." * (self.scope_kind == "extension") + text(name), "both", ["scope", scope], node, definition=definition
        )
        self._generics(node)
        self.extend(scope, self.each(field(node, "bounds")))
        if node.type == "type_item":
            self.row(node)["returns"] = self.of(node, "type")

    def on_impl(self, node: Node) -> None:
        target = self.row(node)["target"] = self.of(node, "type")
        self._generics(node)
        if field(node, "trait"):
            self.extend(self.scope_of[node.id], [self.of(node, "trait")])
            self.extended.add(last_name(target))

    def on_module(self, node: Node) -> None:
        definition = self.define(node, field(node, "name"), "module", field(node, "body"))
        self.bind(text(field(node, "name")), "type", self.expression(node), node, definition=definition)

    def on_file_module(self, node: Node) -> None:
        name = text(field(node, "name"))
        self.bind(name, "type", self.imported(f"self::{name}"), node)

    def on_macro(self, node: Node) -> None:
        name = field(node, "name")
        self.bind(text(name), "value", None, node, definition=self.define(node, name, "macro", name.next_sibling))

    def on_call(self, node: Node) -> None:
        if node.type == "identifier":
            self.call(node, node, in_macro(self, node), [])
        else:
            callee = field(node, "function") or field(node, "macro")
            self.call(
                node, field(callee, "function") or callee, self.expression(callee), self.each(field(node, "arguments"))
            )

    def on_use(self, node: Node) -> None:
        for path, alias in self._used(field(node, "argument"), []):
            names = [text(each) for each in path]
            if len(names) > 1 and names[-1] == "self":
                names.pop()
            self.imported("::".join(names))
            self.rename(names[-1], alias if alias and alias != "*" else names[-1])
            self.bind(alias or names[-1], "alias", reduce(inside, names[1:], root_name(self, path[0])), node)

    def on_field(self, node: Node) -> None:
        self.bind("." + text(field(node, "name")), "declared", ["is", self.of(node, "type")], node)

    def on_variant(self, node: Node) -> None:
        value = ["scope", self.open[-1]]
        self.bind("." + text(field(node, "name")), "value", value if field(node, "body") else ["new", value], node)

    def on_constant(self, node: Node) -> None:
        name = field(node, "name")
        definition = self.define(node, name, "variable") if self.scope_kind == "module" else -1
        self.bind(text(name), "declared", ["is", self.of(node, "type")], node, definition=definition)

    def on_let(self, node: Node) -> None:
        value = ["is", self.of(node, "type")] if field(node, "type") else self.of(node, "value")
        holder = node.parent.parent if node.parent.type == "let_chain" else node.parent
        self._bind_pattern(field(node, "pattern"), value, node.end_byte, holder)

    def on_loop(self, node: Node) -> None:
        self._bind_pattern(
            field(node, "pattern"), ["each", self.of(node, "value")], field(node, "value").end_byte, node
        )

    def on_arm(self, node: Node) -> None:
        pattern = part(field(node, "pattern"))
        # Evaluated inside the arm, a name that the pattern binds again is still the outer one.
        if pattern is not None:
            self._bind_pattern(pattern, self.of(node.parent.parent, "value"), pattern.end_byte, node)

    def _bind_pattern(self, pattern: Node, value: Expression, after: int, holder: Node) -> None:
        for name, item in _unpack(self, pattern, value):
            self.bind(name, "value", item, pattern, after=after, block=self.block(holder, confined=True))

    def _used(self, node: Node, prefix: list[Node]) -> Iterator[tuple[list[Node], str]]:
        if node.type == "use_list":
            for entry in parts(node):
                yield from self._used(entry, prefix)
        elif node.type == "scoped_use_list":
            yield from self._used(field(node, "list"), prefix + _words(field(node, "path")))
        elif node.type == "use_as_clause":
            yield prefix + _words(field(node, "path")), text(field(node, "alias"))
        elif path := prefix + _words(part(node) if node.type == "use_wildcard" else node):
            yield path, "*" if node.type == "use_wildcard" else ""

    def _generics(self, node: Node) -> None:
        where = {text(field(each, "left")): self.of(each, "bounds") for each in parts(part(node, "where_clause"))}
        declared = [each for each in parts(field(node, "type_parameters")) if not each.type.startswith("lifetime")]
        names = [field(each, "name") or field(each, "left") or each for each in declared]
        bounds = [self.of(each, "bounds") or where.get(text(name)) for each, name in zip(declared, names, strict=True)]
        self.type_parameters(node, list(zip(names, bounds, strict=True)))

    def _parameters(self, node: Node) -> None:
        scope = self.scope_of[node.id]
        written = [
            each for each in parts(field(node, "parameters")) if each.type not in ("self_parameter", "attribute_item")
        ]
        for index, each in enumerate(written):
            for name, item in _unpack(self, field(each, "pattern") or each, ["parameter", scope, index]):
                self.bind(name, "value", item, each, scope=scope)
        self.row(node)["parameters"] = [self.of(each, "type") for each in written]


def _words(path: Node) -> list[Node]:
    if path is None:
        return []
    return [*_words(field(path, "path")), field(path, "name")] if path.type == "scoped_identifier" else [path]


def _unpack(reader: Reader, pattern: Node, value: Expression) -> Iterator[tuple[str, Expression]]:
    if pattern.type == "identifier" and not pattern.text[:1].isupper():
        yield text(pattern), value
    elif pattern.type == "tuple_struct_pattern":
        for item in parts(pattern)[1:]:
            yield from _unpack(reader, item, ["unwrap", value] if part(pattern).text in (b"Some", b"Ok") else None)
    elif pattern.type == "struct_pattern":
        for item in filter(None, (each if field(each, "name") else None for each in parts(pattern)[1:])):
            taken: Expression = [".", ["is", reader.of(pattern, "type")], text(field(item, "name"))]
            yield from _unpack(reader, field(item, "pattern"), taken) if field(item, "pattern") else [(taken[2], taken)]
    elif pattern.type.endswith("_pattern"):
        for index, item in enumerate(parts(pattern)):
            yield from _unpack(reader, item, ["item", value, index] if pattern.type == "tuple_pattern" else value)
