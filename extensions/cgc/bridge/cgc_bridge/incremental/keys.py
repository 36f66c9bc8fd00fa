"""The questions that linking a file can ask about other files. A file depends on the keys that it has read."""

import zlib
from array import array
from collections.abc import Iterable
from typing import Literal

Kind = Literal["defined", "in file", "method", "extension", "functions", "type", "list", "file", "word", "claim"]
LookupKey = tuple[Kind, str, str]
"""What is asked, about which name, and where.

defined     The files that define the name, in order
in file     Its definitions in one file
method      Its definitions as a method of one type
extension   Its definitions with a receiver, as in Go
functions   Every function of that name
type        Every type of that name, with its bases
list        A function's arguments or a type's subtypes, from every file
file        Whether a file with this stem exists
word        Anything about the name, for a pass whose reads cannot be observed
claim       The types of that name, which such a pass may give edges of their own
"""


def _checksums(keys: Iterable[LookupKey]) -> set[int]:
    """Two keys with one checksum only make a file be linked again needlessly."""
    return {zlib.crc32("\0".join(key).encode(errors="surrogatepass")) for key in keys}


def packed(keys: Iterable[LookupKey]) -> bytes:
    return array("I", _checksums(keys)).tobytes()


def readers(keys: Iterable[LookupKey], reads: dict[str, bytes]) -> set[str]:
    """The files that have read one of these keys. `reads` has what each has read, packed."""
    wanted = _checksums(keys)
    return {path for path, read in reads.items() if not wanted.isdisjoint(memoryview(read).cast("I"))}
