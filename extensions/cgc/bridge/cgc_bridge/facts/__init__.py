"""What the linker needs to know about one file. The format is described in `extensions/cgc/facts.ts`."""

from __future__ import annotations

from typing import Any

from . import coarse, components
from .grammars import LANGUAGES, grammar


def grammar_for(language: str) -> str:
    return "typescript" if language in components.LANGUAGES else language


def needs_result(path: str, language: str) -> bool:
    """Whether `extract` reads cgc's parse result for this file. Where it does not, `parsed` may be empty."""
    language = grammar_for(language)
    return path.endswith(".ipynb") or language not in LANGUAGES or grammar(language).query is None


def extract(path: str, source: bytes, language: str, parsed: dict[str, Any]) -> dict[str, Any]:
    if needs_result(path, language):
        if "error" in parsed:
            return {"language": language, "error": str(parsed["error"])}
        return {"language": language, "coarse": True, **coarse.read(parsed, source)}
    try:
        if language in components.LANGUAGES:
            return {"language": language, **grammar("typescript").read(components.scripts(source))}
        return {"language": language, **grammar(language).read(source)}
    except RecursionError:
        return {"language": language, "error": "its expressions are nested too deeply"}


def skipped_queries() -> list[dict[str, str]]:
    return [skipped for language in LANGUAGES for skipped in grammar(language).skipped]
