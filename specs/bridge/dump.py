"""Prints one workspace's graph as sorted lines. It shares only the opening of the database with the bridge."""

import json
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "extensions/cgc/bridge"))

from cgc_bridge.database.connect import connect  # noqa: E402
from cgc_bridge.database.target import EMBEDDED, find_target  # noqa: E402
from cgc_bridge.model.schema import SHARED, Schema, table_schema  # noqa: E402

options = json.loads(sys.argv[1])
root = options["root"]
target = find_target(options.get("context"), Path(root))
schema = Schema() if options.get("everything") else table_schema()


def read(store):
    if target.backend not in EMBEDDED:
        identify = "elementId" if target.backend == "neo4j" else "id"
        nodes = store.rows(f"MATCH (n) RETURN collect([{identify}(n), labels(n)[0], properties(n)])")[0][0]
        ends = f"{identify}(a), {identify}(b)"
        return nodes, store.rows(f"MATCH (a)-[r]->(b) RETURN collect([{ends}, type(r), properties(r)])")[0][0]
    nodes, edges = [], []
    for table, kind in store.rows("CALL show_tables() RETURN name, type"):
        if kind == "NODE":
            rows = store.rows(f"MATCH (n:`{table}`) RETURN id(n), n")
            nodes += [(str(id), table, node) for id, node in rows]
    labels = {label for _, label, _ in nodes}
    for table, kind in store.rows("CALL show_tables() RETURN name, type"):
        for a, b, *_ in store.rows(f"CALL show_connection('{table}') RETURN *") if kind != "NODE" else ():
            if a in labels and b in labels:
                rows = store.rows(f"MATCH (a:`{a}`)-[r:`{table}`]->(b:`{b}`) RETURN id(a), id(b), r")
                edges += [(str(source), str(target), table, edge) for source, target, edge in rows]
    return nodes, edges


def text(value):
    return json.dumps(value, sort_keys=True, ensure_ascii=False).replace(
        json.dumps(root, ensure_ascii=False)[1:-1], "."
    )


def comparable(table, properties):
    return {
        name: value
        for name, value in properties.items()
        if value is not None
        and name[0] != "_"
        and name not in ("uid", "indexed_at")
        and schema.has_property(table, name)
    }


def is_ours(label, properties):
    path = properties.get("path") or ""
    return path == root if label == "Repository" else path.startswith(f"{root}/")


def scope(id):
    label, properties = nodes[id]
    fields = SHARED.get(label) or ("path", "name", "class_context", "context")
    return f"{label} {text([properties[field] for field in fields if properties.get(field)])}"


def name(id):
    label, properties = nodes[id]
    position = [properties.get(field) for field in ("line_number", "function_line_number", "occurrence_index")]
    return scope(id) if label in SHARED else f"{scope(id)}:{':'.join(str(n) for n in position if n is not None)}"


with connect(target, writing=False) as store:
    node_rows, edge_rows = read(store)

nodes = {id: (label, comparable(label, properties)) for id, label, properties in node_rows if schema.can_merge(label)}
ours = {id for id, node in nodes.items() if is_ours(*node)}
linked = {id for source, target, *_ in edge_rows for id in (source, target)}
edges = [
    (source, target, kind, comparable(kind, properties))
    for source, target, kind, properties in edge_rows
    if source in ours and target in nodes and schema.has_edge(kind, nodes[source][0], nodes[target][0])
]
orphans = {id for id, (label, properties) in nodes.items() if id not in linked and "path" not in properties}
overloads = Counter(map(scope, ours))

lines = [
    scope(id) if nodes[id][0] in SHARED and not options.get("alone") else f"{name(id)} {text(nodes[id][1])}"
    for id in ours | orphans | {target for _, target, *_ in edges}
]
# cgc picks at random among same-named definitions in one scope, so they count as one target.
lines += [
    f"{name(source)} -{kind} {text(properties)}-> "
    + (scope(target) if overloads[scope(target)] > 1 and kind != "CONTAINS" else name(target))
    for source, target, kind, properties in edges
]
print(json.dumps(sorted(lines)))
