"""What the growth soak needs of a database and the product does not do: `size`, or `write <cypher>`."""

import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[3] / "extensions/cgc/bridge"))

from cgc_bridge.database.connect import connect
from cgc_bridge.database.target import Target, find_target


def bytes_in(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def size_of(target: Target) -> int:
    if target.backend not in ("neo4j", "falkordb-remote"):
        return bytes_in(Path(target.path).parent)
    with connect(target, writing=False) as store:
        if target.backend == "neo4j":
            [[data]] = store.rows("SHOW SETTINGS 'server.directories.data' YIELD value")
            return bytes_in(Path(data, "databases/neo4j"))
        graph: Any = vars(store)["_graph"]
        return len(graph.client.connection.execute_command("DUMP", graph.name, NEVER_DECODE=True))


found = find_target(None, Path.cwd())
if sys.argv[1] == "size":
    print(size_of(found))
else:
    with connect(found, writing=True) as writer:
        writer.rows(sys.argv[2])
