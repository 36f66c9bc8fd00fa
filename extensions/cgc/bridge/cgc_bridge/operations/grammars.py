"""Which of cgc's grammars do not load. A grammar package may download each to find out, so only `doctor` asks."""

from ..parsing.grammars import GrammarError
from ..parsing.parser import builder, language_parser
from ..protocol import Progress, Request


def run(_request: Request, _progress: Progress) -> list[str]:
    problems = {}
    for extension in builder().parsers:
        try:
            language_parser(extension)
        except GrammarError as error:
            problems[error.language] = str(error)
    return list(problems.values())
