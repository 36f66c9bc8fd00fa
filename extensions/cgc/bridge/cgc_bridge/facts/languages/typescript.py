"""The declarations that TypeScript adds to JavaScript."""

from __future__ import annotations

import re

from ..reader import Node, field, part, text
from .ecmascript import EcmaScriptReader

_VARIANCE = re.compile(rb"(?<=[<,/])(\s*)((?:(?:in|out) )+)(?=[A-Z_$])")
# A generic call signature that follows a member with no semicolon.
_UNSEPARATED = re.compile(rb"(?<=[\w>\]}])(\s*\n)[ \t](?=\s*<[A-Z]\w*(?: extends | =|,|>\())")


class TypeScriptReader(EcmaScriptReader):
    @staticmethod
    def simplified(source: bytes) -> bytes:
        source = _VARIANCE.sub(lambda match: match[1] + b" " * len(match[2]), source)
        return _UNSEPARATED.sub(rb"\1;", source)

    def on_interface(self, node: Node) -> None:
        self._declare_type(node, "interface", "type")
        self.extend(self.scope_of[node.id], self.each(part(node, "extends_type_clause")))

    def on_alias(self, node: Node) -> None:
        self._declare_type(node, "type", "type")
        self.row(node)["returns"] = self.of(node, "value")

    def on_enum(self, node: Node) -> None:
        self._declare_type(node, "enum", "both")

    def on_namespace(self, node: Node) -> None:
        if field(node, "name").type != "string":
            self._declare_type(node, "module", "both")

    def on_signature(self, node: Node) -> None:
        self.signature(node)
        self.row(node)["traits"] = ["signature"]
        self.bind(".()" if node.type == "call_signature" else ".new()", "value", self.expression(node), node)

    def on_index(self, node: Node) -> None:
        self.bind(".[]", "declared", ["is", self.of(node, "type")], node)

    def _declare_type(self, node: Node, kind: str, meaning: str) -> None:
        name, value = field(node, "name"), field(node, "value")
        body = value if value and value.type == "object_type" else field(node, "body")
        self.declare(text(name), meaning, self.expression(node), node, node, self.define(node, name, kind, body))
        self.generics(node)
