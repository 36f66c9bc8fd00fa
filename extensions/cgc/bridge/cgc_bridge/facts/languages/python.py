"""Python's definitions, calls and imports."""

from __future__ import annotations

from typing import Any

from ..reader import Node, field, part, parts, text
from ..tables import THIS, Expression, first_line, last_name, path_of
from .python_bindings import PythonBindings
from .python_expressions import EXPRESSIONS, annotation

_ACCESSORS = ("setter", "deleter", "getter")


class PythonReader(PythonBindings):
    expressions = EXPRESSIONS
    wrappers = ("decorated_definition",)

    def __init__(self, source: bytes, parser: Any) -> None:
        super().__init__(source, parser)
        self._overloads: list[int] = []

    def documentation(self, first: Node, body: Node) -> str:
        opening = body and next((child for child in body.named_children[:3] if not child.is_extra), None)
        string = part(opening) if opening and opening.type == "expression_statement" else opening
        content = part(string, "string_content") if string and string.type == "string" else None
        return first_line(content.text) if content else ""

    def on_class(self, node: Node) -> None:
        self._declare(node, self.define(node, field(node, "name"), "class", field(node, "body")))
        bases = [annotation(self, base) for base in parts(field(node, "superclasses"))]
        self.extend(self.scope_of[node.id], bases)
        if "typeParameters" not in self.row(node):
            generic = [base for base in bases if isinstance(base, list) and base[0] == "<>"]
            names = [arg for base in generic for arg in base[2:] if isinstance(arg, str)]
            if names:
                self.row(node)["typeParameters"] = list(dict.fromkeys(names))

    def on_function(self, node: Node) -> None:
        name, row, is_method = field(node, "name"), self.row(node), self.scope_kind == "class"
        decorators = self._decorators(node)
        kind = "function" if not is_method else "constructor" if name.text == b"__init__" else "method"
        self.define(node, name, kind, field(node, "body"))
        row["definition"] = self.absorb_overloads(self._overloads)
        self._declare(node, row["definition"])
        if any(each.lower().endswith("property") or each in _ACCESSORS for each in decorators):
            row["traits"] = ["getter"]
        if "overload" in decorators:
            row["traits"] = ["signature"]
        if "fixture" in decorators:
            row["traits"] = ["fixture"]
        if row.get("traits") in (["getter"], ["signature"]):
            self._overloads.append(row["definition"])
        if decorators and not is_method:
            row["decorator"] = self.expression(field(part(part(node.parent)), "function") or part(part(node.parent)))
        if returns := annotation(self, field(node, "return_type")):
            row["returns"] = (
                ["<>", "ContextManager", ["typeof", ["each", ["is", returns]]]]
                if (any(each.endswith("contextmanager") for each in decorators))
                else returns
            )
        takes_class = "classmethod" in decorators or name.text in (b"__new__", b"__init_subclass__")
        receiver = None if not is_method or "staticmethod" in decorators else ["static"] if takes_class else THIS
        self._parameters(node, receiver)

    def on_lambda(self, node: Node) -> None:
        self._parameters(node, None)
        self.bind("return", "value", self.of(node, "body"), field(node, "body"), scope=self.scope_of[node.id])

    def on_call(self, node: Node) -> None:
        is_decorator = node.type != "call"
        callee = node if is_decorator else field(node, "function")
        given = [] if is_decorator else parts(field(node, "arguments"))[:3]
        target = self.expression(callee)
        # Arguments serve only to infer a generic result, and most calls are statements whose result is dropped.
        useful = [] if node.parent.type in ("expression_statement", "block", "module") else given
        args = [self.expression(arg) if arg.type in ("identifier", "attribute", "call") else None for arg in useful]
        while args and args[-1] is None:
            args.pop()
        self.call(node, callee, target, args)
        if target == "isinstance" and len(given) == 2 and given[0].type == "identifier":
            self.narrow(node, text(given[0]), given[1])

    def on_import(self, node: Node) -> None:
        for entry in node.children_by_field_name("name"):
            if entry.type == "aliased_import":
                self._import(text(field(entry, "alias")), self.imported(text(field(entry, "name"))), node)
            else:
                self.imported(text(entry))
                self._import(text(part(entry)), ["import", text(part(entry))], node)

    def on_import_from(self, node: Node) -> None:
        specifier = text(field(node, "module_name"))
        module = self.imported(specifier)
        if part(node, "wildcard_import"):
            self._import("*", module, node)
        for entry in node.children_by_field_name("name"):
            original = text(field(entry, "name") or entry)
            alias = text(field(entry, "alias")) or original
            # The name may be a module of its own.
            self.imported(specifier + original if specifier.endswith(".") else f"{specifier}.{original}")
            self.rename(original, alias)
            self._import(alias, path_of([original], module), node)

    def _import(self, name: str, value: Expression, node: Node) -> None:
        self.bind(name, "alias", value, node, block=self.block_around(node))

    def _declare(self, node: Node, definition: int) -> None:
        name = "." * (self.scope_kind == "class") + text(field(node, "name"))
        self.bind(name, "both", self.expression(node), node, definition=definition, block=self.block_around(node))
        declared = [part(entry) for entry in parts(field(node, "type_parameters"))]
        bounds = [parts(each) if each.type == "constrained_type" else [each, None] for each in declared if each]
        self.type_parameters(node, [(each[0], annotation(self, each[-1])) for each in bounds])

    def _decorators(self, node: Node) -> list[str]:
        if node.parent.type != "decorated_definition":
            return []
        written = [part(each) for each in parts(node.parent) if each.type == "decorator"]
        return [last_name(self.expression(field(each, "function") or each)) for each in written if each]

    def _parameters(self, node: Node, receiver: Expression) -> None:
        scope = self.scope_of[node.id]
        types: list[Expression] = []
        for parameter in parts(field(node, "parameters")):
            target = field(parameter, "name") or (part(parameter) if parameter.type == "typed_parameter" else parameter)
            declared = annotation(self, field(parameter, "type"))
            if target.type.endswith("splat_pattern"):
                container = ["list", declared] if target.type.startswith("list") else ["dict", None, declared]
                self.bind(text(part(target)), "declared", ["is", ["<>", *container]], target, scope=scope)
            elif target.type == "identifier" and receiver:
                self.bind(text(target), "declared", receiver, target, scope=scope)
                self.receivers[scope] = (text(target), self.open[-1])
            elif target.type == "identifier":
                kind = "declared" if declared else "value"
                self.bind(text(target), kind, ["parameter", scope, len(types)], target, scope=scope)
                types.append(declared)
            receiver = None
        if any(types):
            self.row(node)["parameters"] = types
