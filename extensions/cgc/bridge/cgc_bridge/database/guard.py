"""Refuses a query that could write, or reach beyond the graph.

The engine's read-only mode protects the graph, but it would still read and write files and fetch addresses.
Cypher lets most keywords serve as names, so it is a word's place in the query that counts.
"""

import re
from collections.abc import Iterator

from ..errors import BridgeError

MAX_LENGTH = 20_000

_QUOTED_OR_COMMENT = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|//[^\r\n]*|/\*.*?\*/""", re.S)
_TOKEN = re.compile(r"[\w$]+|\S")
_WORD = re.compile(r"[\w$]+")
_NUMBER = re.compile(r"[\d_]+(E\d*)?|0[XO][\dA-F_]+")
_OUTSIDE = re.compile(r";|\bLOAD\s+(FROM|CSV|WITH\s+HEADERS)\b|\bAPOC\s*\.")
_ALLOWED_CALL = re.compile(
    r"[({]|(SHOW_TABLES|TABLE_INFO|SHOW_CONNECTION)\(|"
    r"DB\.(LABELS|RELATIONSHIPTYPES|PROPERTYKEYS|(IDX|INDEX)\.FULLTEXT\.QUERYNODES)(\(|YIELD|$)"
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# COPY, DROP, ALTER, EXPORT and the like are statements of their own, so the first word rules them out.
_READING = _words("MATCH OPTIONAL WITH UNWIND RETURN CALL")
_WRITING = _words("CREATE INSERT MERGE SET REMOVE DELETE DETACH FOREACH LOAD TERMINATE")
_BEFORE_A_VALUE = _words(
    "MATCH WITH UNWIND RETURN WHERE YIELD BY SKIP OFFSET LIMIT AS AND OR XOR NOT IN IS CONTAINS WHEN THEN ELSE"
)
_PREFIXES = _words("NOT DISTINCT CASE WHEN")
_AFTER_A_VALUE = _READING | _BEFORE_A_VALUE | _words("ORDER UNION STARTS ENDS END ASC DESC ASCENDING DESCENDING")
_OPERATORS = frozenset("([,.:=<>+-/%^|&!~")


def check_read_only(cypher: str) -> None:
    if len(cypher) > MAX_LENGTH:
        raise BridgeError("refused", f"The query is longer than {MAX_LENGTH} characters.")
    code = _QUOTED_OR_COMMENT.sub(_blank, cypher).upper().rstrip().removesuffix(";")
    tokens = _TOKEN.findall(code)
    keywords = list(_keywords(tokens))
    starts_reading = bool(tokens) and tokens[0] in _READING
    writes = any(tokens[at] in _WRITING for at in keywords)
    only_reads = starts_reading and not writes and not any(map(_may_hide_a_keyword, tokens))
    if not only_reads or _OUTSIDE.search(code):
        raise BridgeError(
            "refused", "Only one statement that reads the graph is allowed: no writes, files or settings."
        )
    for at in keywords:
        if tokens[at] == "CALL" and not _ALLOWED_CALL.match("".join(tokens[at + 1 :])):
            raise BridgeError("refused", "CALL may only list the schema or search text.")


def _blank(found: re.Match[str]) -> str:
    is_comment = found[0].startswith("/")
    return " " if is_comment else " _ "


def _may_hide_a_keyword(token: str) -> bool:
    """An engine splits `1DELETE` in two, and takes some symbols outside ASCII for a space or for a part of a name."""
    if token[0].isdigit():
        return not _NUMBER.fullmatch(token)
    return not (token.isascii() or _WORD.fullmatch(token))


def _keywords(tokens: list[str]) -> Iterator[int]:
    """The positions of the words that may be keywords. A name needs both of its neighbours to say that it is one."""
    value_is_due = False
    for at, (token, following) in enumerate(zip(tokens, [*tokens[1:], ""], strict=False)):
        if token == "*":
            # Where a value is due it is the one in `WITH *`, and elsewhere it multiplies.
            value_is_due = not value_is_due
        elif not _WORD.fullmatch(token):
            value_is_due = token in _OPERATORS
        else:
            is_key = following == ":"
            is_name = is_key or (value_is_due and _may_follow_a_name(following))
            if not is_name:
                yield at
            value_is_due = _is_prefix(tokens, at) if value_is_due else token in _BEFORE_A_VALUE


def _may_follow_a_name(token: str) -> bool:
    return token in _AFTER_A_VALUE if _WORD.fullmatch(token) else token != "("


def _is_prefix(tokens: list[str], at: int) -> bool:
    return tokens[at] in _PREFIXES and tokens[at - 1] not in ("AS", ".", ":")
