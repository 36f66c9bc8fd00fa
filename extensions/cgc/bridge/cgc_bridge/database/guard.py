"""Refuses a query that could write, or reach beyond the graph.

The engine's read-only mode protects the graph, but it would still read and write files and fetch addresses.
"""

import re

from codegraphcontext.utils.cypher_readonly import is_read_only_cypher

from ..errors import BridgeError

MAX_LENGTH = 20_000
_INERT = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|//[^\r\n]*|/\*.*?\*/""", re.S)
_READING = re.compile(r"\s*(MATCH|OPTIONAL|WITH|UNWIND|RETURN|CALL)\b", re.I)
_OUTSIDE = re.compile(r";|\bLOAD\s+(FROM|CSV|WITH)\b|\bapoc\s*\.", re.I)
# `call` is also the usual name for a CALLS edge. As a clause it is followed by a procedure or a setting.
_CALL = re.compile(
    r"\bCALL\s+(?!(?:MATCH|WHERE|RETURN|UNWIND|WITH|AND|OR|IN)\b)(\w+(?:\s*\.\s*\w+)+|\w+(?=\s*[(=]))", re.I
)
_PROCEDURES = re.compile(
    r"show_tables|table_info|show_connection|"
    r"db\.(labels|relationshipTypes|propertyKeys|(idx|index)\.fulltext\.queryNodes)",
    re.I,
)


def check_read_only(cypher: str) -> None:
    if len(cypher) > MAX_LENGTH:
        raise BridgeError("refused", f"The query is longer than {MAX_LENGTH} characters.")
    code = _INERT.sub(lambda found: " " if found[0][0] == "/" else " _ ", cypher).rstrip().removesuffix(";")
    if not _READING.match(code) or _OUTSIDE.search(code) or not is_read_only_cypher(code):
        raise BridgeError(
            "refused", "Only one statement that reads the graph is allowed: no writes, files or settings."
        )
    for procedure in _CALL.findall(code):
        if not _PROCEDURES.fullmatch(procedure):
            raise BridgeError("refused", "CALL may only list the schema or search text.")
