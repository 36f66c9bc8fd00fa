"""Prints, as JSON, the imports between the modules below a folder that run when a module is imported."""

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path


def modules_below(root: Path) -> dict[str, Path]:
    """By dotted name, counted from the outermost package around each file."""
    modules = {}
    for path in sorted(root.rglob("*.py")):
        packages = [
            folder for folder in path.parents if folder.is_relative_to(root) and (folder / "__init__.py").exists()
        ]
        start = packages[-1].parent if packages else root
        modules[".".join(path.relative_to(start).with_suffix("").parts).removesuffix(".__init__")] = path
    return modules


def eager_imports(node: ast.AST) -> Iterator[ast.Import | ast.ImportFrom]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node
    elif isinstance(node, ast.If) and ast.unparse(node.test).endswith(("TYPE_CHECKING", "'__main__'")):
        for statement in node.orelse:
            yield from eager_imports(statement)
    elif not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        for child in ast.iter_child_nodes(node):
            yield from eager_imports(child)


def targets(statement: ast.Import | ast.ImportFrom, package: list[str], modules: dict[str, Path]) -> list[str]:
    if isinstance(statement, ast.Import):
        return [alias.name for alias in statement.names]
    above = package[: len(package) - statement.level + 1] if statement.level else []
    source = ".".join(filter(None, [*above, statement.module]))
    return [f"{source}.{alias.name}" if f"{source}.{alias.name}" in modules else source for alias in statement.names]


def main(root: Path) -> None:
    modules = modules_below(root)
    edges = {}
    for name, path in modules.items():
        try:
            tree = ast.parse(path.read_bytes())
        except SyntaxError:
            continue
        package = name.split(".") if path.name == "__init__.py" else name.split(".")[:-1]
        names = {target for statement in eager_imports(tree) for target in targets(statement, package, modules)}
        imported = [modules[each] for each in sorted(names) if each in modules and each != name]
        edges[str(path.relative_to(root))] = [str(each.relative_to(root)) for each in imported]
    json.dump(edges, sys.stdout)


main(Path(sys.argv[1]).resolve())
