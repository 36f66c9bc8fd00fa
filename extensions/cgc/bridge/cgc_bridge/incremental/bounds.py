"""Where building only a part of the graph is known to be exact. Everything else takes the full build."""

import functools
import hashlib
from pathlib import Path

from codegraphcontext.tools.indexing import pipeline

from .summaries import Item

# What a file's edges depend on was worked out from these sources of cgc, and holds for no others.
_STUDIED_FILES = ("pipeline.py", "resolution/calls.py", "resolution/inheritance.py", "persistence/writer.py")
_STUDIED_DIGEST = "91742247ffcc11ef484d3e6e16baf673aecee7d9"

_LANGUAGES = ("python", "javascript", "typescript", "vue", "svelte", "go", "java", "rust", "html", "css")
_MIN_FILES = 25
# Linking one file by itself takes about as long as this many in a full build.
_FULL_BUILD_ADVANTAGE = 16


class NeedsFullBuild(Exception):
    """The edit needs the full build. The message says why."""


@functools.cache
def is_studied_cgc() -> bool:
    files = [Path(pipeline.__file__).parent / name for name in _STUDIED_FILES]
    if not all(file.is_file() for file in files):
        return False
    return hashlib.sha1(b"".join(file.read_bytes() for file in files)).hexdigest() == _STUDIED_DIGEST


def links_alone(parsed: Item, *, has_kotlin: bool) -> bool:
    """Whether this file can be linked again by itself."""
    if "error" in parsed:
        return not parsed.get("unsupported")
    # Kotlin infers types through Java's members, where that cannot be observed.
    serves_kotlin = has_kotlin and parsed.get("lang") == "java"
    # A table is a shared node, and a repository's edges to it follow its entity's.
    maps_tables = bool(parsed.get("orm_mappings"))
    return parsed.get("lang") in _LANGUAGES and not (serves_kotlin or maps_tables or has_companion(parsed))


def has_companion(parsed: Item) -> bool:
    """cgc lists a companion's methods under the class around it, which no summary of one name can show."""
    types = (item for kind in ("classes", "interfaces", "objects") for item in parsed.get(kind, ()))
    return any(item.get("node_type") == "companion_object" or item["name"] == "Companion" for item in types)


def most_files_to_link(total: int) -> int:
    return max(_MIN_FILES, total // _FULL_BUILD_ADVANTAGE)
