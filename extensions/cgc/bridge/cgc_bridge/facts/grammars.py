"""Loads each language's grammar through cgc, and compiles our queries for it."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

from .languages.ecmascript import EcmaScriptReader
from .languages.go import GoReader
from .languages.java import JavaReader
from .languages.python import PythonReader
from .languages.rust import RustReader
from .languages.typescript import TypeScriptReader
from .reader import Reader

# Without the first query of a language, its files are described from cgc's parse result alone.
LANGUAGES: dict[str, tuple[type[Reader], list[str]]] = {
    "python": (PythonReader, ["python", "python-bindings"]),
    "javascript": (EcmaScriptReader, ["ecmascript", "javascript", "jsx"]),
    "typescript": (TypeScriptReader, ["ecmascript", "typescript"]),
    "tsx": (TypeScriptReader, ["ecmascript", "typescript", "jsx"]),
    "go": (GoReader, ["go"]),
    "java": (JavaReader, ["java"]),
    "rust": (RustReader, ["rust", "rust-macros"]),
}

QUERIES = Path(__file__).parent / "queries"


class Grammar:
    def __init__(self, language: str) -> None:
        self.reader, names = LANGUAGES[language]
        self.skipped: list[dict[str, str]] = []
        self.query: Any = None
        try:
            from codegraphcontext.utils.tree_sitter_manager import get_tree_sitter_manager
            from tree_sitter import Query, QueryCursor

            self.cursor = QueryCursor
            self.parser = get_tree_sitter_manager().create_parser(language)
        except Exception as error:  # cgc raises a bare Exception for a grammar that it cannot load.
            self.skipped = [{"name": f"{name}.scm ({language})", "reason": str(error)} for name in names]
            return

        texts = {name: (QUERIES / f"{name}.scm").read_text(encoding="utf-8") for name in names}
        try:
            # As one query, the tree is walked once.
            self.query = Query(self.parser.language, "".join(texts.values()))
        except (ValueError, SyntaxError, NameError):
            for name in names:
                try:
                    Query(self.parser.language, texts[name])
                except (ValueError, SyntaxError, NameError) as error:
                    self.skipped.append({"name": f"{name}.scm ({language})", "reason": str(error)})
                    del texts[name]
            if names[0] in texts:
                self.query = Query(self.parser.language, "".join(texts.values()))

    def read(self, source: bytes) -> dict[str, Any]:
        root = self.parser.parse(source).root_node
        if root.has_error and (simpler := self.reader.simplified(source)) != source:
            root = self.parser.parse(simpler).root_node
        return self.reader(source, self.parser).read(root, self.cursor(self.query).captures(root))


@cache
def grammar(language: str) -> Grammar:
    return Grammar(language)
