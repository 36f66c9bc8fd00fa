"""jedi's view of a corpus."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jedi

# In a sample, a name that is written more often than this is passed over: jedi needs up to a second for each.
MAX_SAMPLED_SITES = 200


def modules(root: Path) -> Iterator[tuple[str, ast.Module, list[bytes]]]:
    """Each file that parses: its path, its tree and its lines."""
    for file in sorted(root.rglob("*.py")):
        source = file.read_bytes()
        try:
            yield file.relative_to(root).as_posix(), ast.parse(source), source.splitlines()
        except SyntaxError:
            continue


def column_of(line: bytes, offset: int) -> int:
    """Python counts bytes, and jedi characters."""
    return len(line[:offset].decode(errors="replace"))


class Project:
    def __init__(self, root: Path) -> None:
        folders = [str(root / name) for name in ("src", "tests") if (root / name).is_dir()]
        self.root = root
        self.project = jedi.Project(root, added_sys_path=folders, smart_sys_path=False, sys_path=[*folders, str(root)])
        self.environment = jedi.InterpreterEnvironment()
        self.path = ""

    def goto(self, path: str, line: int, column: int) -> list[Any]:
        """Ask in the order of the files, since only the latest is kept."""
        if path != self.path:
            self.script = jedi.Script(path=self.root / path, project=self.project, environment=self.environment)
            self.path = path
        try:
            return list(self.script.goto(line, column, follow_imports=True))
        except Exception:  # jedi fails in many ways on code that it cannot follow.
            return []

    def path_of(self, answer: Any) -> str:
        """Empty for what lies outside the corpus."""
        inside = answer.module_path and answer.module_path.is_relative_to(self.root)
        return str(answer.module_path.relative_to(self.root).as_posix()) if inside else ""
