"""Which of our tree-sitter queries do not compile on this cgc's grammars. It takes a second, so only `doctor` asks."""

from ..facts import skipped_queries
from ..protocol import Progress, Request


def run(_request: Request, _progress: Progress) -> list[dict[str, str]]:
    return skipped_queries()
