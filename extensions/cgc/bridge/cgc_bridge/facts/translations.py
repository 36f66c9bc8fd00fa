"""Translations from a node to an expression that several languages share."""

from __future__ import annotations

from collections.abc import Callable

from .reader import Node, Reader, field, part, parts, text
from .tables import LITERAL, Expression


def name(reader: Reader, node: Node) -> Expression:
    return node.text.decode(errors="replace")


def literal(reader: Reader, node: Node) -> Expression:
    return LITERAL


def inner(reader: Reader, node: Node) -> Expression:
    return reader.expression(part(node))


def member(owner: str, name: str) -> Callable[[Reader, Node], Expression]:
    return lambda reader, node: [".", reader.of(node, owner), text(field(node, name))]


def either(*fields: str) -> Callable[[Reader, Node], Expression]:
    return lambda reader, node: ["|", *(reader.of(node, name) for name in fields)]


def sequence(reader: Reader, node: Node) -> Expression:
    """A few items are enough to tell what a list holds."""
    return ["list", *(reader.expression(item) for item in parts(node)[:3])]
