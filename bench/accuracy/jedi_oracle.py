"""`jedi_oracle.py ROOT [SAMPLE]`: prints where jedi says that each call goes, as the `Truth` of `truth.ts`."""

import ast
import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import jedi

# In a sample, a name with more calls than this is passed over: jedi needs up to a second for each call.
MAX_SAMPLED_CALLS = 200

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
    for file in sorted(root.rglob("*.py")):
        path, source = file.relative_to(root).as_posix(), file.read_bytes()
        try:
            tree = ast.parse(source)
        except SyntaxError:
            continue
        definitions[path], lines = definition_lines(tree), source.splitlines()
        aliases = {node.asname: node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
        for callee in callees(tree):
            if isinstance(callee, ast.Name | ast.Attribute) and callee.end_lineno:
                name = callee.attr if isinstance(callee, ast.Attribute) else aliases.get(callee.id, callee.id)
                column = len(lines[callee.end_lineno - 1][: callee.end_col_offset].decode(errors="replace"))
                calls[name].append((path, callee.end_lineno, column))

    wanted = sorted({(name, path, line) for path, found in definitions.items() for name, line in found.values()})
    wanted = [each for each in wanted if each[0] in calls]
    if sample:
        wanted = random.Random(1).sample([each for each in wanted if len(calls[each[0]]) <= MAX_SAMPLED_CALLS], sample)

    folders = [str(root / name) for name in ("src", "tests") if (root / name).is_dir()]
    project = jedi.Project(root, added_sys_path=folders, smart_sys_path=False, sys_path=[*folders, str(root)])
    environment = jedi.InterpreterEnvironment()
    sites: dict[tuple[str, str, int], list[str]] = {each: [] for each in wanted}
    undecided: dict[str, list[str]] = defaultdict(list)
    script, current = None, ""
    names = {each[0] for each in wanted}
    for path, line, column, name in sorted((*call, each) for each in names for call in calls[each]):
        if script is None or path != current:
            script, current = jedi.Script(path=root / path, project=project, environment=environment), path
        try:
            answers = script.goto(line, column, follow_imports=True)
        except Exception:  # jedi fails in many ways on code that it cannot follow.
            answers = []
        # An assignment tells where a name was set, not what the call reaches.
        if not any(answer.type in ("function", "class", "param", "property") for answer in answers):
            undecided[name].append(f"{path}:{line}")
        for answer in answers:
            if answer.module_path and answer.module_path.is_relative_to(root):
                target = answer.module_path.relative_to(root).as_posix()
                _, first = definitions.get(target, {}).get(answer.line, ("", 0))
                sites.get((name, target, first), []).append(f"{path}:{line}")
    found = [{"name": name, "path": path, "line": line, "sites": each} for (name, path, line), each in sites.items()]
    json.dump({"definitions": found, "undecided": undecided}, sys.stdout)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else None)
