"""`jedi_calls.py ROOT [SAMPLE]`: prints where jedi says that each call goes, as the `Truth` of `truth.ts`."""

import ast
import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from jedi_project import MAX_SAMPLED_SITES, Project, column_of, modules

Function = (ast.FunctionDef, ast.AsyncFunctionDef)


def callees(tree: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            yield node.func
        yield from getattr(node, "decorator_list", [])


def definition_lines(tree: ast.AST) -> dict[int, tuple[str, int]]:
    """Each definition's name and line, by line. An overload signature stands for the implementation that follows."""
    found: dict[int, tuple[str, int]] = {}
    nodes = [node for node in ast.walk(tree) if isinstance(node, (*Function, ast.ClassDef))]
    latest: dict[str, int] = {}
    for node in sorted(nodes, key=lambda each: -each.lineno):
        if not any(ast.unparse(decorator).endswith("overload") for decorator in node.decorator_list):
            latest[node.name] = node.lineno
        found[node.lineno] = (node.name, latest.get(node.name, node.lineno))
    return found


def main(root: Path, sample: int | None) -> None:
    definitions: dict[str, dict[int, tuple[str, int]]] = {}
    calls: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
    for path, tree, lines in modules(root):
        definitions[path] = definition_lines(tree)
        aliases = {node.asname: node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
        for callee in callees(tree):
            if isinstance(callee, ast.Name | ast.Attribute) and callee.end_lineno:
                name = callee.attr if isinstance(callee, ast.Attribute) else aliases.get(callee.id, callee.id)
                column = column_of(lines[callee.end_lineno - 1], callee.end_col_offset or 0)
                calls[name].append((path, callee.end_lineno, column))

    wanted = sorted({(name, path, line) for path, found in definitions.items() for name, line in found.values()})
    wanted = [each for each in wanted if each[0] in calls]
    if sample:
        wanted = random.Random(1).sample([each for each in wanted if len(calls[each[0]]) <= MAX_SAMPLED_SITES], sample)

    project = Project(root)
    sites: dict[tuple[str, str, int], list[str]] = {each: [] for each in wanted}
    undecided: dict[str, list[str]] = defaultdict(list)
    names = {each[0] for each in wanted}
    for path, line, column, name in sorted((*call, each) for each in names for call in calls[each]):
        answers = project.goto(path, line, column)
        # An assignment tells where a name was set, not what the call reaches.
        if not any(answer.type in ("function", "class", "param", "property") for answer in answers):
            undecided[name].append(f"{path}:{line}")
        for answer in answers:
            target = project.path_of(answer)
            _, first = definitions.get(target, {}).get(answer.line, ("", 0))
            sites.get((name, target, first), []).append(f"{path}:{line}")
    found = [{"name": name, "path": path, "line": line, "sites": each} for (name, path, line), each in sites.items()]
    json.dump({"definitions": found, "undecided": undecided}, sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else None)
