"""cgc's parse of one text, for the languages that the graph tools have no reader for. It opens no database."""

import tempfile
from pathlib import Path
from typing import Any

from ..errors import BridgeError
from ..parsing.grammars import GrammarError
from ..parsing.parser import builder, parse
from ..protocol import Progress, Request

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

Found = dict[str, Any]


def run(request: Request, _progress: Progress) -> Found | None:
    """A request without a text only proves that cgc's parser starts."""
    builder()
    if "text" not in request:
        return None
    # Under a name of our own, so that the result depends on the text alone.
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "source" + request["extension"])
        file.write_bytes(request["text"].encode())
        try:
            parsed = parse(file.parent, file).parsed
        except GrammarError as error:
            raise BridgeError("failed", str(error)) from error
    if "error" in parsed:
        return {"error": str(parsed["error"]).replace(str(file), "the file")}
    return {
        "definitions": [_definition(kind, each) for key, kind in _KINDS.items() for each in _named(parsed, key)],
        "imports": [_import(each) for each in _in_order(parsed, "imports")],
        "calls": [_call(each) for each in _named(parsed, "function_calls")],
    }


def _in_order(parsed: Found, key: str) -> list[Found]:
    return sorted(parsed.get(key) or [], key=lambda each: each.get("line_number") or 0)


def _named(parsed: Found, key: str) -> list[Found]:
    placed = [each for each in _in_order(parsed, key) if each.get("name") and each.get("line_number")]
    return [each for each in placed if each["name"] != "<module>"]


def _text(value: object) -> str | None:
    return value if isinstance(value, str) and value not in ("", "Unknown") else None


def _definition(kind: str, found: Found) -> Found:
    return {
        "kind": kind,
        "name": str(found["name"]),
        "line": found["line_number"],
        "endLine": found.get("end_line") or found["line_number"],
        "owner": _text(found.get("class_context")),
        "bases": [str(base) for base in found.get("bases") or []],
    }


def _import(found: Found) -> Found:
    return {
        "module": str(found.get("source") or found.get("full_import_name") or found.get("name") or ""),
        "name": _text(found.get("name")) if found.get("source") else None,
        "alias": _text(found.get("alias")),
    }


def _call(found: Found) -> Found:
    return {
        "name": str(found["name"]),
        "written": str(found.get("full_name") or ""),
        "receiverType": _text(found.get("inferred_obj_type")),
        "line": found["line_number"],
    }
