"""Whether a language's grammar loads. One that does not is a fault of the installation, and may pass."""

import importlib
from typing import get_args


class GrammarError(Exception):
    def __init__(self, language: str, reason: object) -> None:
        super().__init__(f"cgc's tree-sitter grammar for {language} does not load ({reason})")
        self.language = language


def require(language: str) -> None:
    """Raises `GrammarError`, unless the grammar loads or the installed grammar package has never had it."""
    from codegraphcontext.utils.tree_sitter_manager import get_tree_sitter_manager

    try:
        get_tree_sitter_manager().create_parser(language)
    except Exception as error:
        # The next try must see a file that has been put back since.
        importlib.invalidate_caches()
        if is_offered(language):
            raise GrammarError(language, error) from error


def is_offered(language: str) -> bool:
    """False only if the grammar package lists its languages, and this is not among them."""
    try:
        offered = get_args(importlib.import_module("tree_sitter_language_pack").SupportedLanguage)
    except Exception:
        return True
    # cgc's `c_sharp` is `csharp` there.
    return not offered or language in offered or language.replace("_", "") in offered
