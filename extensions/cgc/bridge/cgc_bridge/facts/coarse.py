"""Facts from cgc's own parse result, for the languages that have no query. Positions are line numbers."""

from __future__ import annotations

import re
from typing import Any

from .tables import THIS, Expression, Tables, first_line, one_line, path_of

_KINDS = {
    **dict.fromkeys(("classes", "records", "objects", "mixins", "extensions", "contracts", "libraries"), "class"),
    **dict.fromkeys(("interfaces", "protocols", "typeclasses"), "interface"),
    **dict.fromkeys(("structs", "unions"), "struct"),
    "traits": "trait",
    "enums": "enum",
    "modules": "module",
    "macros": "macro",
    "functions": "function",
}
_CONSTRUCTORS = ("__init__", "__construct", "constructor", "initialize", "init")
_SELVES = ("this", "self", "$this", "static")
_SEPARATOR = re.compile(r"\??\.|::|->|\\|:")
_NAME = re.compile(r"[\w$@]+")


def read(parsed: dict[str, Any], source: bytes) -> dict[str, Any]:
    tables = Tables()
    _definitions(tables, parsed, source.split(b"\n"))
    for entry in parsed.get("imports", []):
        words = str(entry.get("source") or entry.get("full_import_name") or entry.get("name") or "").split()
        if words:
            specifier = words[-1].strip("\"'<>;")
            tables.imported(specifier)
            if entry.get("alias"):
                original = entry["name"] if entry.get("source") else _SEPARATOR.split(specifier)[-1]
                tables.rename(original, entry["alias"])
    for call in parsed.get("function_calls", []):
        if call.get("name") and call.get("line_number"):
            tables.calls.append([call["line_number"], call["line_number"], _callee(call)])
    return tables.stored()


def _definitions(tables: Tables, parsed: dict[str, Any], lines: list[bytes]) -> None:
    entries = [
        (entry["line_number"], entry.get("end_line") or entry["line_number"], kind, entry)
        for key, kind in _KINDS.items()
        for entry in parsed.get(key) or []
        if entry.get("name") and entry.get("line_number") and entry["name"] != "<module>"
    ]
    entries.sort(key=lambda entry: (entry[0], -entry[1], entry[2] == "function"))
    tables.scopes.append({"kind": "module", "from": 0, "to": 1 << 30})
    around = [0]
    for line, end, kind, entry in entries:
        while tables.scopes[around[-1]]["to"] <= end:
            around.pop()
        holder, scope, index = around[-1], len(tables.scopes), len(tables.definitions)
        owner, in_type = tables.scopes[holder].get("definition", -1), tables.scopes[holder]["kind"] == "class"
        *qualifiers, name = _SEPARATOR.split(entry["name"]) if kind != "function" else [entry["name"]]
        is_function = kind in ("function", "macro")
        row = {"kind": "function" if is_function else "class", "from": line, "to": end + 1, "definition": index}
        target = entry.get("class_context") if is_function and not in_type else None
        if isinstance(target, str):
            row["target"], qualifiers = path_of(_SEPARATOR.split(target)), [target]
        else:
            tables.bindings.append([holder, "." * in_type + name, "both", ["scope", scope], line, line, index])
        if kind == "function" and (in_type or qualifiers):
            type_name = qualifiers[0] if qualifiers else tables.definitions[owner][0]
            kind = "constructor" if name in (*_CONSTRUCTORS, type_name) else "method"
        above = lines[line - 2].strip() if 1 < line <= len(lines) else b""
        doc = first_line(above.lstrip(b"#-;")) if above.startswith((b"//", b"/*", b"# ", b"--", b";")) else ""
        signature = one_line(b"".join(lines[line - 1 : line]).partition(b"{")[0])
        tables.definitions.append([name, kind, line, line, end, owner, signature, doc, ".".join(qualifiers)])
        tables.scopes.append(row)
        tables.extend(scope, [_type(base) for base in entry.get("bases") or []])
        around.append(scope)


def _type(written: object) -> Expression:
    names = _NAME.findall(re.split(r"[<(\[]", str(written))[0])
    return names[-1] if names else None


def _callee(call: dict[str, Any]) -> Expression:
    name = _SEPARATOR.split(call["name"])[-1]
    *receiver, _ = _SEPARATOR.split(str(call.get("full_name") or name).removesuffix(")").rpartition(name)[0] + name)
    inferred = call.get("inferred_obj_type")
    if (receiver[-1] if receiver else inferred) in _SELVES:
        return [".", THIS, name]
    if receiver in (["super"], ["base"], ["parent"]):
        return [".", ["super"], name]
    if inferred and inferred != "Unknown":
        return [".", ["is", _type(inferred)], name]
    if not receiver:
        return name
    return [".", receiver[-1] if _NAME.fullmatch(receiver[-1]) else None, name]
