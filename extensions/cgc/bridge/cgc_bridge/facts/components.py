"""Vue and Svelte components, read as the scripts that they hold."""

import re

LANGUAGES = ("vue", "svelte")

_SCRIPT = re.compile(rb"""<script(?:\s(?:"[^"]*"|'[^']*'|[^>"'])*)?>(.*?)</script\s*>""", re.DOTALL | re.IGNORECASE)


def scripts(source: bytes) -> bytes:
    """The scripts alone, each on the lines where it stands in the component."""
    kept, position = [], 0
    for match in _SCRIPT.finditer(source):
        kept += [b"\n" * source.count(b"\n", position, match.start(1)), match[1]]
        position = match.end(1)
    return b"".join(kept)
