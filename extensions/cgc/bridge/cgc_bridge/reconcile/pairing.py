"""Which node in the database stands for which wanted one.

A symbol's identity includes its line. Were identity alone compared, a symbol that has merely moved would be deleted and
created again, and would lose the edges that other repositories have to it.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ..database.store import HeldNode, grouped
from ..model.graph import Node
from ..model.schema import SYMBOL, Key, Properties, identity, label_of


class Pairing(NamedTuple):
    pairs: list[tuple[HeldNode, Node]]
    unwanted: list[HeldNode]
    missing: list[Node]


def pair_up(held: Iterable[HeldNode], wanted: Iterable[Node]) -> Pairing:
    """Namesakes in one scope are paired in the order of their lines, if there are as many as before."""
    wanted_groups = grouped(wanted, lambda node: _namesakes(node.key, node.properties))
    pairs: list[tuple[HeldNode, Node]] = []
    left_over: list[HeldNode] = []
    for name, group in grouped(held, lambda node: _namesakes(node.key, node.properties)).items():
        if len(group) == len(wanted_groups.get(name, ())):
            pairs += zip(sorted(group, key=_position), sorted(wanted_groups.pop(name), key=_position), strict=True)
        else:
            left_over += group

    unmatched = {node.key: node for group in wanted_groups.values() for node in group}
    unwanted = []
    for node in left_over:
        # Popping makes a second node of one identity an unwanted one.
        if match := unmatched.pop(node.key, None):
            pairs.append((node, match))
        else:
            unwanted.append(node)
    return Pairing(pairs, unwanted, list(unmatched.values()))


def _namesakes(key: Key, properties: Properties) -> tuple[Any, ...]:
    if identity(label_of(key)) is not SYMBOL:
        return key
    return (label_of(key), *(str(properties.get(name)) for name in ("path", "name", "class_context", "context")))


def _position(node: HeldNode | Node) -> tuple[int, int]:
    return node.properties.get("line_number") or 0, node.properties.get("occurrence_index") or 0
