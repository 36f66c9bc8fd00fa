"""Turns a query's captures into facts.

A capture `@name` or `@name.kind` is handled by the reader's method `on_name`, in source order. `@name.kind` also opens
a scope of that kind. A node that stands for a value or a type is translated by the entry for its type in `expressions`.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, ClassVar

from .tables import LITERAL, Expression, Tables, first_line, one_line

# tree-sitter's Node. Its own type makes every field optional, though the query has already proved them present.
Node = Any
Translations = dict[str, Callable[[Any, Node], Expression]]

_COMMENT_MARK = re.compile(rb"#|//|/\*")
# More than a signature keeps, so the rest of a long initialiser need not be searched.
_HEAD_BYTES = 2000


def text(node: Node) -> str:
    return "" if node is None else str(node.text.decode(errors="replace"))


def field(node: Node, name: str) -> Node:
    return node.child_by_field_name(name)


def parts(node: Node) -> list[Node]:
    """The named children, without comments."""
    return [] if node is None else [child for child in node.named_children if not child.is_extra]


def part(node: Node, *types: str) -> Node:
    """The first named child, or the first of one of these types."""
    return next((child for child in parts(node) if not types or child.type in types), None)


class Reader(Tables):
    expressions: ClassVar[Translations] = {}
    # Nodes that wrap a definition and belong to its text, and those that precede it and do.
    wrappers: ClassVar[tuple[str, ...]] = ()
    attributes: ClassVar[tuple[str, ...]] = ()

    def __init__(self, source: bytes, parser: Any) -> None:
        super().__init__()
        self.source = source
        self.parser = parser
        self.scope_of: dict[int, int] = {}
        self.call_of: dict[int, int] = {}
        # The scopes around the node in hand, outermost first.
        self.open = [0]
        self._owners: list[tuple[int, int]] = []

    @staticmethod
    def simplified(source: bytes) -> bytes:
        """The source without valid syntax that the grammar is known to stumble over. Every position is kept."""
        return source

    def read(self, root: Node, captures: dict[str, list[Node]]) -> dict[str, Any]:
        events = [(node.start_byte, -node.end_byte, name, node) for name, nodes in captures.items() for node in nodes]
        events.sort(key=lambda event: event[:3])
        scopes = self.scopes
        scopes.append({"kind": "module", "from": 0, "to": len(self.source) + 1})
        # Numbered first, because an expression refers to the calls and scopes inside it.
        for start, end, name, node in events:
            if name == "call":
                self.call_of[node.id] = len(self.calls)
                self.calls.append([0, start, None])
            elif "." in name:
                self.scope_of[node.id] = len(scopes)
                scopes.append({"kind": name.partition(".")[2], "from": start, "to": -end})
        unread = _first_error(root) if root.has_error else 0
        handlers = {name: getattr(self, "on_" + name.partition(".")[0]) for name in captures}
        for start, _, name, node in events:
            while scopes[self.open[-1]]["to"] <= start:
                self.open.pop()
            try:
                handlers[name](node)
            except (AttributeError, LookupError):
                # In code that is half written, a node may lack a part that the grammar otherwise guarantees.
                unread = unread or node.start_point[0] + 1
            if "." in name:
                self.open.append(self.scope_of[node.id])
        return {**({"syntaxErrorLine": unread} if unread else {}), **self.stored()}

    @property
    def scope_kind(self) -> str:
        return str(self.scopes[self.open[-1]]["kind"])

    def row(self, node: Node) -> dict[str, Any]:
        return self.scopes[self.scope_of[node.id]]

    def expression(self, node: Node) -> Expression:
        if node is None:
            return None
        translate = self.expressions.get(node.type)
        if translate:
            return translate(self, node)
        if node.id in self.scope_of:
            return ["scope", self.scope_of[node.id]]
        return self.call_of.get(node.id)

    def of(self, node: Node, name: str) -> Expression:
        return self.expression(node.child_by_field_name(name))

    def each(self, node: Node) -> list[Expression]:
        return [self.expression(child) for child in parts(node)]

    def call(self, node: Node, name: Node, callee: Expression, args: list[Expression]) -> None:
        """`name` is the token that the call is reported at."""
        known = [None if arg is LITERAL else arg for arg in args]
        self.calls[self.call_of[node.id]] = [name.end_point[0] + 1, name.end_byte - 1, callee, *known]

    def bind(
        self,
        name: str,
        kind: str,
        value: Expression,
        node: Node,
        *,
        scope: int | None = None,
        after: int | None = None,
        definition: int = -1,
        block: list[int] | None = None,
    ) -> None:
        holder = self.open[-1] if scope is None else scope
        row = [holder, name, kind, value, node.start_byte, node.end_byte if after is None else after, definition]
        self.bindings.append([*row, block] if block else row)

    def block(self, node: Node, *, confined: bool) -> list[int] | None:
        """`node` as a binding's block, unless it reaches to the end of the scope as that scope's own body does."""
        if node.parent is None or (node.parent.id in self.scope_of and field(node.parent, "body") == node):
            return None
        return [node.start_byte, node.end_byte, int(confined)]

    def define(self, node: Node, name: Node, kind: str, body: Node = None, qualifier: str = "") -> int:
        """Records a definition whose signature ends where `body` starts."""
        whole = node
        while whole.parent is not None and whole.parent.type in self.wrappers:
            whole = whole.parent
        first = whole
        while self.attributes and (before := first.prev_named_sibling) is not None and before.type in self.attributes:
            first = before
        while self._owners and self._owners[-1][0] <= node.start_byte:
            self._owners.pop()
        head = self._without_comments(node, body.start_byte if body else node.end_byte)
        signature = one_line(head if body or kind != "variable" else head.partition(b"\n")[0]).rstrip(" :;{,")
        lines = [name.start_point[0] + 1, first.start_point[0] + 1, node.end_point[0] + (node.end_point[1] > 0)]
        owner = self._owners[-1][1] if self._owners else -1
        row = [text(name).strip("\"'"), kind, *lines, owner, signature, self.documentation(first, body)]
        index = len(self.definitions)
        self.definitions.append([*row, qualifier] if qualifier else row)
        self._owners.append((node.end_byte, index))
        if node.id in self.scope_of:
            self.row(node)["definition"] = index
        return index

    def _without_comments(self, node: Node, end: int) -> bytes:
        """The node's text up to `end`. Rewording a comment must not look like a change of signature."""
        written = self.source[node.start_byte : end]
        if not _COMMENT_MARK.search(written, 0, _HEAD_BYTES):
            return written
        pieces, position = [], node.start_byte
        for child in node.children:
            if child.start_byte >= end or child.start_byte > node.start_byte + _HEAD_BYTES:
                break
            is_comment = child.type.endswith("comment")
            kept = b"" if is_comment else self._without_comments(child, min(child.end_byte, end))
            pieces += [self.source[position : child.start_byte], kept]
            position = child.end_byte
        return b"".join([*pieces, self.source[position:end]])

    def absorb_overloads(self, signatures: list[int]) -> int:
        """Makes the newest definition one with the overload signatures that lead up to it, and returns its index."""
        index = len(self.definitions) - 1
        if not signatures or signatures[-1] != index - 1:
            return index
        previous, newest = self.definitions[-2:]
        if previous[0] != newest[0] or previous[5] != newest[5]:
            return index
        newest[3], newest[7] = previous[3], newest[7] or previous[7]
        del self.definitions[-2]
        self._owners[-1] = (self._owners[-1][0], index - 1)
        return index - 1

    def documentation(self, first: Node, body: Node) -> str:
        """The first line of the comments that end just above a definition."""
        top = first
        while (
            (above := top.prev_sibling) is not None
            and above.type.endswith("comment")
            and above.end_point[0] >= top.start_point[0] - 1
            and not self.source[above.start_byte - above.start_point[1] : above.start_byte].strip(b" \t\xef\xbb\xbf")
        ):
            top = above
        return first_line(self.source[top.start_byte : first.start_byte])

    def type_parameters(self, node: Node, parameters: list[tuple[Node, Expression]]) -> None:
        """Declares the type parameters of the scope `node`, each with its bound."""
        scope = self.scope_of[node.id]
        for name, bound in parameters:
            self.row(node).setdefault("typeParameters", []).append(text(name))
            self.bind(text(name), "type", ["variable", text(name), bound], name, scope=scope, after=node.start_byte)


def _first_error(node: Node) -> int:
    while not node.is_error and (inner := next((child for child in node.children if child.has_error), None)):
        node = inner
    return int(node.start_point[0]) + 1
