"""Makes one function of a package raise: `sabotage.py FOLDER N` takes the Nth in a seeded order."""

import ast
import random
import sys
from pathlib import Path

SEED = 1


def functions(folder: Path) -> list[tuple[Path, ast.FunctionDef]]:
    """Those with a body of their own lines, which leaves out overloads and protocol stubs."""
    return [
        (path, node)
        for path in sorted(folder.rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.FunctionDef)
        and ast.unparse(node.body[0]) != "..."
        and node.body[0].lineno > node.lineno
    ]


def main(folder: str, number: str) -> None:
    found = functions(Path(folder))
    random.Random(SEED).shuffle(found)
    path, function = found[int(number)]
    first = function.body[0]
    line = min([first.lineno, *(each.lineno for each in getattr(first, "decorator_list", []))])
    lines = path.read_text().splitlines(keepends=True)
    lines.insert(line - 1, f"{' ' * first.col_offset}raise RuntimeError('sabotaged')\n")
    path.write_text("".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
