"""`jedi_references.py ROOT [SAMPLE]`: prints where jedi finds each class, constant and field used, as a `Truth`."""

import ast
import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jedi_project import MAX_SAMPLED_SITES, Project, column_of, modules

Function = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


class Subject(NamedTuple):
    name: str
    path: str
    line: int
    group: str


def own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a module or a class, without the insides of its functions and classes."""
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, (*Function, ast.ClassDef)):
            yield from own_nodes(child)


def assigned(nodes: Iterator[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from target.elts if isinstance(target, ast.Tuple | ast.List) else [target]


def variables(scope: ast.Module | ast.ClassDef) -> list[tuple[int, str]]:
    """The line and the name of each assignment to a module's variable or a class's field."""
    found = [(node.lineno, node.id) for node in assigned(own_nodes(scope)) if isinstance(node, ast.Name)]
    methods = [node for node in own_nodes(scope) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)]
    for method in methods if isinstance(scope, ast.ClassDef) else []:
        receivers = [argument.arg for argument in method.args.args[:1]]
        for node in assigned(ast.walk(method)):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) in receivers:
                found.append((node.lineno, node.attr))
    return sorted((line, name) for line, name in found if all(name != method.name for method in methods))


def subjects(path: str, tree: ast.Module) -> dict[tuple[str, int], Subject]:
    """By name and line. Every assignment to a variable or a field stands for the first."""
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    found = {(node.name, node.lineno): Subject(node.name, path, node.lineno, "classes") for node in classes}
    scopes: list[ast.Module | ast.ClassDef] = [tree, *classes]
    for scope in scopes:
        first: dict[str, Subject] = {}
        for line, name in variables(scope):
            subject = Subject(name, path, line, "constants" if scope is tree else "fields")
            found[name, line] = first.setdefault(name, subject)
    return found


def mentions(tree: ast.Module) -> Iterator[tuple[str, int, int]]:
    """Each name that is written, with its line and an offset within it."""
    aliases = {node.asname: node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            yield aliases.get(node.id, node.id), node.lineno, node.col_offset + 1
        elif isinstance(node, ast.Attribute):
            yield node.attr, node.end_lineno or 0, node.end_col_offset or 0
        elif isinstance(node, ast.alias):
            yield node.name, node.lineno, node.col_offset + 1
        elif isinstance(node, ast.keyword) and node.arg:
            yield node.arg, node.lineno, node.col_offset + 1


def unasked(tree: ast.Module) -> Iterator[tuple[str, int]]:
    """The words that jedi cannot be asked about, as in a quoted annotation or in `__all__`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.lineno == node.end_lineno:
            spaced = "".join(each if each.isalnum() or each == "_" else " " for each in node.value)
            yield from ((word, node.lineno) for word in spaced.split())
        elif isinstance(node, ast.Global):
            yield from ((name, node.lineno) for name in node.names)


def main(root: Path, sample: int | None) -> None:
    defined: dict[str, dict[tuple[str, int], Subject]] = {}
    written: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
    undecided: dict[str, list[str]] = defaultdict(list)
    for path, tree, lines in modules(root):
        defined[path] = subjects(path, tree)
        for name, line, offset in mentions(tree):
            written[name].append((path, line, column_of(lines[line - 1], offset)))
        for name, line in unasked(tree):
            undecided[name].append(f"{path}:{line}")

    wanted = sorted({each for found in defined.values() for each in found.values()})
    if sample:
        rare = [each for each in wanted if len(written[each.name]) <= MAX_SAMPLED_SITES]
        wanted = random.Random(1).sample(rare, min(sample, len(rare)))

    project = Project(root)
    sites: dict[Subject, list[str]] = {each: [] for each in wanted}
    names = {each.name for each in wanted}
    for path, line, column, name in sorted((*place, each) for each in names for place in written[each]):
        answers = project.goto(path, line, column)
        reached = [(each, defined.get(project.path_of(each), {}).get((name, each.line))) for each in answers]
        # Any other assignment tells where a name was set, not whose it is.
        if not any(subject or answer.type != "statement" for answer, subject in reached):
            undecided[name].append(f"{path}:{line}")
        for _, subject in reached:
            if subject in sites and (subject.path, subject.line) != (path, line):
                sites[subject].append(f"{path}:{line}")
    found = [{**subject._asdict(), "sites": each} for subject, each in sites.items()]
    json.dump({"definitions": found, "undecided": {name: undecided[name] for name in names}}, sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else None)
