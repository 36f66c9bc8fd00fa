"""Syncs into a database that is only a list, and so quickly enough for hundreds of edits.

Each line of stdin is a workspace's folder. The answer says how the list then differs from the full build of its files.
"""

import hashlib
import json
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "extensions/cgc/bridge"))

from cgc_bridge.database.store import HeldEdge, HeldNode, present  # noqa: E402
from cgc_bridge.incremental.bounds import NeedsFullBuild  # noqa: E402
from cgc_bridge.incremental.part import build_part  # noqa: E402
from cgc_bridge.incremental.record import new_record, open_record  # noqa: E402
from cgc_bridge.incremental.whole import build_and_record  # noqa: E402
from cgc_bridge.model.build import build  # noqa: E402
from cgc_bridge.model.graph import SHARED_OWNER  # noqa: E402
from cgc_bridge.model.schema import SHARED, Schema  # noqa: E402
from cgc_bridge.operations import parse  # noqa: E402
from cgc_bridge.reconcile.apply import reconcile  # noqa: E402
from cgc_bridge.reconcile.ownership import Ownership  # noqa: E402
from cgc_bridge.reconcile.scope import Scope  # noqa: E402


class ListStore:
    def __init__(self):
        self.stored = {}
        self.links = []

    def owner(self, key):
        return SHARED_OWNER if key[0] in SHARED else self.stored[key]["path"]

    def nodes(self, owners):
        return [HeldNode(key, values, key) for key, values in self.stored.items() if self.owner(key) in owners]

    def edges(self, owners, targets=()):
        return [
            HeldEdge(*link, self.stored[link[1]].get("path"), self.stored[link[2]].get("path"), id(link))
            for link in self.links
            if self.owner(link[1]) in owners and (not targets or self.owner(link[2]) in targets)
        ]

    def neighbours(self, label, prefix):
        return [(a, b[0], True) for _, *ends, _ in self.links for a, b in (ends, ends[::-1]) if a[0] == label]

    def accepts(self, edge):
        return True

    def create_nodes(self, label, nodes):
        self.stored.update({node.key: present(node.properties) for node in nodes})

    def update_nodes(self, label, changes):
        self.create_nodes(label, [node for _, node in changes])

    def change_nodes(self, changes, keeps):
        moves = {held.key: node.key for held, node in changes}
        self.stored = {key: values for key, values in self.stored.items() if key not in moves}
        self.update_nodes("", changes)
        self.links = [[kind, moves.get(a, a), moves.get(b, b), values] for kind, a, b, values in self.links]
        return []

    def delete_nodes(self, label, nodes):
        for node in nodes:
            del self.stored[node.key]
        self.links = [link for link in self.links if link[1] in self.stored and link[2] in self.stored]

    def create_edges(self, table, edges):
        self.links += [[edge.kind, edge.source.key, edge.target.key, present(edge.properties)] for edge in edges]

    def delete_edges(self, table, edges):
        doomed = {edge.handle for edge in edges}
        self.links = [link for link in self.links if id(link) not in doomed]

    def write(self, root, scope, owned):
        reconcile(self, scope, owned, Ownership(str(root), [str(root)], owned), set(), quietly)

    def write_all(self, root, owned):
        self.write(root, Scope({SHARED_OWNER, *owned, *map(self.owner, self.stored)}), owned)

    def lines(self):
        nodes = [(key, {**values, "indexed_at": None}) for key, values in self.stored.items()]
        return Counter(json.dumps(each, sort_keys=True) for each in nodes + self.links)


def quietly(*_):
    pass


def parsed_files(root):
    files = []
    for path in root.rglob("*.*"):
        name, digest = str(path.relative_to(root)), hashlib.sha1(path.read_bytes()).hexdigest()
        result = root.parent / "cache" / hashlib.sha1((name + digest).encode()).hexdigest()
        if path.suffix != ".xml":
            files.append({"path": name, "hash": digest, "result": None if path.suffix == ".md" else str(result)})
    parse.run({"root": str(root), "files": [file for file in files if file["result"]]}, quietly)
    return files


def sync(store, root, files):
    record_file = root.parent / "record"
    try:
        if not record_file.exists():
            raise NeedsFullBuild("first")
        with open_record(record_file) as record:
            part = build_part(root, files, Schema(), record)
        store.write(root, part.scope, part.owned)
        return {"linked": part.linked}
    except NeedsFullBuild as reason:
        with new_record(record_file) as record:
            store.write_all(root, build_and_record(root, files, Schema(), record, quietly))
        return {"fullBuild": str(reason)}


stores = {}
for line in sys.stdin:
    root = Path(json.loads(line))
    store, fresh, files = stores.setdefault(root, ListStore()), ListStore(), parsed_files(root)
    way = sync(store, root, files)
    fresh.write_all(root, build(root, files, Schema(), quietly).by_owner())
    extra, missing = store.lines() - fresh.lines(), fresh.lines() - store.lines()
    print(json.dumps({**way, "extra": list(extra), "missing": list(missing)}), flush=True)
