"""Imports and exports, of ES modules and of CommonJS."""

from __future__ import annotations

from ..reader import Node, Reader, field, part, parts, text
from ..tables import Expression, last_name
from .ecmascript_expressions import unquoted


class EcmaScriptModules(Reader):
    def on_import(self, node: Node) -> None:
        if legacy := part(node, "import_require_clause"):
            module = self.imported(unquoted(field(legacy, "source")))
            self.bind(text(part(legacy)), "alias", ["|", [".", module, "export="], module], node)
            return
        module = self.imported(unquoted(field(node, "source")))
        for clause in parts(part(node, "import_clause")):
            if clause.type == "identifier":
                self._alias(text(clause), [".", module, "default"], node)
            elif clause.type == "namespace_import":
                self.bind(text(part(clause)), "alias", module, node)
            else:
                for entry in parts(clause):
                    original = unquoted(field(entry, "name"))
                    self._alias(text(field(entry, "alias")) or original, [".", module, original], node)

    def on_export(self, node: Node) -> None:
        """Exported declarations are left to `declare`."""
        source = field(node, "source")
        module = self.imported(unquoted(source)) if source else None
        if clause := part(node, "export_clause"):
            for entry in parts(clause):
                original = unquoted(field(entry, "name"))
                alias = unquoted(field(entry, "alias")) or original
                self._alias("." + alias, [".", module, original] if module else original, node)
        elif module:
            self.bind("." + (text(part(part(node, "namespace_export"))) or "*"), "alias", module, node)
        elif any(child.type == "=" for child in node.children):
            self.export_whole(self.expression(part(node)), node)
        elif field(node, "value"):
            self._alias(".default", self.of(node, "value"), node)

    def export_whole(self, value: Expression, node: Node) -> None:
        """`module.exports = value`."""
        self.bind(".export=", "alias", value, node, scope=0)
        self.bind(".*", "alias", value, node, scope=0)
        self._alias(".default", value, node)

    def declare(
        self, name: str, kind: str, value: Expression, node: Node, statement: Node, definition: int = -1
    ) -> None:
        """Binds what `statement` declares, and exports it if the statement says so."""
        holder = statement.parent
        is_exported = False
        while holder.type in ("export_statement", "ambient_declaration", "expression_statement"):
            if holder.type == "export_statement":
                is_exported = True
                is_default = any(child.type == "default" for child in holder.children)
                self._alias(".default" if is_default else "." + name, name, holder)
            holder = holder.parent
        # Everything in `declare namespace` is exported.
        if not is_exported and len(self.open) > 1 and self.scope_kind == "module":
            self._alias("." + name, name, statement)
        is_hoisted = statement.type == "variable_declaration"
        block = self.block(holder.parent if holder.type == "switch_case" else holder, confined=not is_hoisted)
        self.bind(name, kind, value, node, definition=definition, block=block)

    def _alias(self, name: str, value: Expression, node: Node) -> None:
        if original := last_name(value):
            self.rename(original, name.removeprefix("."))
        self.bind(name, "alias", value, node, after=node.start_byte)
