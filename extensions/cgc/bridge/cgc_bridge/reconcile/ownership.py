"""What in a shared database is this repository's to change.

A node or an edge belongs to the innermost indexed repository that contains it. Where a nested repository's files are
ours too, we keep their symbols true and add our edges, but leave that repository's own edges alone.
"""

import os
from collections.abc import Collection

from ..database.store import HeldEdge, HeldNode
from ..model.schema import SHARED


def _prefix(folder: str) -> str:
    return folder.rstrip("/") + "/"


class Ownership:
    def __init__(self, root: str, repositories: list[str], wanted: Collection[str]) -> None:
        self.root = root
        self.prefix = _prefix(root)
        self._wanted = wanted
        self._innermost_first = sorted({self.prefix, *map(_prefix, repositories)}, key=len, reverse=True)
        self._entered = {self.repository(path) for path in wanted if path != root} - {None, self.prefix}
        self._enclosing = {other for other in self._innermost_first if root.startswith(other)} - {self.prefix}

    @property
    def overlaps(self) -> bool:
        """Whether another repository's sync can change our nodes."""
        return bool(self._entered or self._enclosing)

    def repository(self, path: str | None) -> str | None:
        return next((prefix for prefix in self._innermost_first if path and path.startswith(prefix)), None)

    def is_foreign(self, path: str | None) -> bool:
        return path != self.root and self.repository(path) not in (None, self.prefix)

    def may_delete(self, node: HeldNode) -> bool:
        path = node.properties["path"]
        if self._is_anothers_root(node.label, path):
            return False
        if not self.is_foreign(path) or path in self._wanted:
            return True
        return self.repository(path) in self._entered and not os.path.lexists(path)

    def may_update(self, node: HeldNode) -> bool:
        label = node.label
        # A file's node records its path relative to one repository only.
        return not (self.is_foreign(node.properties.get("path")) and (label == "File" or label in SHARED))

    def may_unlink(self, edge: HeldEdge, edited: Collection[str]) -> bool:
        source, target = edge.source_path, edge.target_path
        if edge.source_label in SHARED:
            owner = source if edge.target_label in SHARED else target
            return self.repository(owner) == self.prefix
        if self._is_anothers_root(edge.source_label, source):
            return False
        if self.is_foreign(source):
            return source in edited or (edge.target_label not in SHARED and not self.is_foreign(target))
        if edge.kind == "CONTAINS" or edge.target_label in SHARED:
            return True
        return self.repository(target) not in self._enclosing

    def _is_anothers_root(self, label: str, path: str | None) -> bool:
        """A nested repository's own node, or the folder node by which an enclosing one reaches us."""
        is_at_our_root = path == self.root
        return not is_at_our_root if label == "Repository" else is_at_our_root
