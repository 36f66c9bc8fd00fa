"""Asks libclang where each call goes, and prints the `Truth` of ../../truth.ts.

Usage, in the corpus's folder: clang_calls.py <source>... -- <compiler flag>...
"""

import ctypes
import json
import os
import re
import sys
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from clang import cindex
from clang.cindex import Cursor, CursorKind, LinkageKind, TranslationUnit

FUNCTIONS = {CursorKind.FUNCTION_DECL, CursorKind.CXX_METHOD, CursorKind.FUNCTION_TEMPLATE}
NAMES = {CursorKind.DECL_REF_EXPR, CursorKind.MEMBER_REF_EXPR}
TYPE_NAMES = {CursorKind.TYPE_REF, CursorKind.TEMPLATE_REF}
WRAPPERS = {CursorKind.UNEXPOSED_EXPR, CursorKind.PAREN_EXPR}
WORD = re.compile(rb"[A-Za-z_]\w*")
# `T(…)`, `T<U>{…}` and `T name(…)`. In `T name;` or `T name = …` the call is implicit.
CONSTRUCTION = re.compile(rb"\w+\s*(?:<[^;(){}]*>)?\s*(?:\w+\s*)?[({]")

# The `T` of `make_unique<T>(…)`, whose constructor is called inside the library.
MAKER = re.compile(rb"\w+(?:<[^;(){}]*>)?\s*>\(")


class Place(NamedTuple):
    path: str
    line: int
    offset: int


@cache
def text_of(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def place_of(cursor: Cursor) -> Place | None:
    """Where it is written, also among a macro's arguments. None outside the corpus."""
    file, line, offset = cindex.c_object_p(), ctypes.c_uint(), ctypes.c_uint()
    locate = cindex.conf.lib.clang_getFileLocation
    locate(cursor.location, ctypes.byref(file), ctypes.byref(line), None, ctypes.byref(offset))
    name = cindex.File(file).name if file else "/"
    return None if os.path.isabs(name) else Place(os.path.normpath(name), line.value, offset.value)


def word_at(place: Place) -> str:
    word = WORD.match(text_of(place.path), place.offset)
    return word.group().decode() if word else ""


def is_resolved(name: Cursor) -> bool:
    return bool(name.referenced) and name.referenced.kind != CursorKind.OVERLOADED_DECL_REF


def as_written(cursor: Cursor) -> Cursor:
    """The template that an instance was made from. A specialisation with a text of its own stays itself."""
    while template := cindex.conf.lib.clang_getSpecializedCursorTemplate(cursor):
        places = {place_of(each) for each in (template, template.canonical, template.get_definition() or template)}
        if place_of(cursor) not in places:
            break
        cursor = template
    return cursor


class Oracle:
    def __init__(self) -> None:
        # A header is walked with each source that includes it, so all of these are keyed by place.
        self.bodies: dict[Place, set[Place]] = defaultdict(set)
        self.symbols: dict[Place, str] = {}
        self.sites: dict[Place, set[str]] = defaultdict(set)
        self.decided: set[tuple[str, int, str]] = set()
        self.files: set[str] = set()
        self.walked: set[tuple[Place, int]] = set()

    def read(self, unit: TranslationUnit) -> None:
        for cursor in unit.cursor.get_children():
            place = place_of(cursor)
            if not place:
                continue
            key = (place, hash((cursor.kind, cursor.spelling)))
            if key not in self.walked:
                self.walked.add(key)
                self.files.add(place.path)
                self.walk(cursor)

    def walk(self, top: Cursor) -> None:
        pending = [(top, top)]
        while pending:
            cursor, parent = pending.pop()
            children = list(cursor.get_children())
            # What clang wraps around a temporary is no part of the source.
            holder = parent if cursor.kind in WRAPPERS else cursor
            pending.extend((child, holder) for child in children)
            self.visit(cursor, parent, children)

    def visit(self, cursor: Cursor, parent: Cursor, children: list[Cursor]) -> None:
        kind = cursor.kind
        if kind in FUNCTIONS:
            self.declare(cursor)
        elif kind == CursorKind.MACRO_INSTANTIATION:
            self.expand(cursor)
        elif kind == CursorKind.CALL_EXPR and (target := cursor.referenced):
            if target.kind == CursorKind.CONSTRUCTOR:
                self.construct(cursor, parent, as_written(target.semantic_parent))
            elif target.kind in FUNCTIONS and children:
                self.call(children[0], as_written(target))
        elif kind.is_declaration() or (kind in NAMES and is_resolved(cursor)):
            self.decide(cursor)
        elif kind in TYPE_NAMES:
            self.mention(cursor)

    def decide(self, cursor: Cursor) -> Place | None:
        """Its place, if its name stands there. What a macro's body spells has the place of the macro's use."""
        place = place_of(cursor)
        if not place or word_at(place) != cursor.spelling.split("<")[0]:
            return None
        self.decided.add((place.path, place.line, word_at(place)))
        return place

    def mention(self, name: Cursor) -> None:
        """A type's name is no call, unless it has the form of one: in a template, clang chooses no constructor."""
        place = place_of(name)
        if place and not any(form.match(text_of(place.path), place.offset) for form in (CONSTRUCTION, MAKER)):
            self.decided.add((place.path, place.line, word_at(place)))

    def declare(self, function: Cursor) -> None:
        place, first = self.decide(function), place_of(function.canonical)
        if first and function.linkage == LinkageKind.EXTERNAL:
            self.symbols[first] = function.get_usr()
        if place and first and function.is_definition():
            self.bodies[first].add(place)

    def bodies_of(self, declaration: Place) -> set[Place]:
        """Where no source has both a declaration and its body, the linker joins them, if the symbol has one body."""
        if declaration in self.bodies or declaration not in self.symbols:
            return self.bodies.get(declaration) or {declaration}
        namesakes = (first for first, symbol in self.symbols.items() if symbol == self.symbols[declaration])
        bodies = {body for first in namesakes for body in self.bodies.get(first, ())}
        return bodies if len(bodies) == 1 else {declaration}

    def record(self, target: Cursor, site: Place | None) -> None:
        place = place_of(target)
        if site and place and word_at(place) == word_at(site) == target.spelling.split("<")[0]:
            self.decided.add((site.path, site.line, word_at(site)))
            self.sites[place].add(f"{site.path}:{site.line}")

    def call(self, callee: Cursor, target: Cursor) -> None:
        while callee.kind in WRAPPERS and (inner := next(callee.get_children(), None)):
            callee = inner
        if callee.kind in NAMES:
            self.record(target.canonical, place_of(callee))

    def expand(self, use: Cursor) -> None:
        macro, site = use.referenced, self.decide(use)
        place = macro and place_of(macro)
        if place and text_of(place.path)[place.offset + len(use.spelling) :].startswith(b"("):
            self.record(macro, site)

    def construct(self, call: Cursor, parent: Cursor, target: Cursor) -> None:
        """The type's name stands in the call, or else before it in the declaration, `new`, cast or initialiser."""
        end = place_of(call)
        for name in (*call.get_children(), *parent.get_children()):
            site = place_of(name) if name.kind in TYPE_NAMES else None
            if site and end and abs(site.line - end.line) <= 1 and CONSTRUCTION.match(text_of(site.path), site.offset):
                self.record(target, site)

    def truth(self) -> dict[str, object]:
        callers: dict[Place, set[str]] = defaultdict(set)
        for declaration, sites in self.sites.items():
            for body in self.bodies_of(declaration):
                callers[body] |= sites
        subjects = [
            {"name": word_at(place), "path": place.path, "line": place.line, "sites": sorted(sites)}
            for place, sites in sorted(callers.items())
        ]
        return {"definitions": subjects, "undecided": self.undecided(), "read": sorted(self.files)}

    def undecided(self) -> dict[str, list[str]]:
        """Names that clang gave no meaning: in a macro's body, a branch not taken, or a call in a template."""
        wanted = {word_at(place) for place in self.sites}
        found: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self.files):
            for number, line in enumerate(text_of(path).split(b"\n"), 1):
                for word in wanted.intersection(each.decode() for each in WORD.findall(line)):
                    if (path, number, word) not in self.decided:
                        found[word].append(f"{path}:{number}")
        return found


def main() -> None:
    split = sys.argv.index("--")
    sources, flags = sys.argv[1:split], sys.argv[split + 1 :]
    oracle, index = Oracle(), cindex.Index.create()
    for source in sources:
        unit = index.parse(source, flags, options=TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)
        errors = [each for each in unit.diagnostics if each.severity >= cindex.Diagnostic.Error]
        if errors:
            print(f"{source} does not compile, and is left out: {errors[0]}", file=sys.stderr)
        else:
            oracle.read(unit)
    json.dump(oracle.truth(), sys.stdout)


main()
