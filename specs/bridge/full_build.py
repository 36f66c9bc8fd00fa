"""For each sync request on stdin, prints how the database differs from the full build of its files."""

import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "extensions/cgc/bridge"))

from cgc_bridge.database import overview  # noqa: E402
from cgc_bridge.database.connect import connect  # noqa: E402
from cgc_bridge.database.target import find_target  # noqa: E402
from cgc_bridge.model.build import build  # noqa: E402
from cgc_bridge.model.graph import SHARED_OWNER  # noqa: E402
from cgc_bridge.reconcile.difference import edge_difference, node_difference  # noqa: E402
from cgc_bridge.reconcile.ownership import Ownership  # noqa: E402
from cgc_bridge.reconcile.scope import Scope  # noqa: E402

for line in sys.stdin:
    request = json.loads(line)
    root = request["root"]
    target = find_target(None, Path(root))
    owned = build(Path(root), request["files"], target.schema, lambda *_: None).by_owner()
    with connect(target, writing=False) as store:
        ownership = Ownership(root, overview.repositories(store), owned)
        scope = Scope({SHARED_OWNER, *owned, *overview.held_paths(store, root, ownership.prefix)})
        nodes = node_difference(store, scope, owned, ownership)
        missing, extra = edge_difference(store, scope, owned, ownership, ())
        counts = overview.counts(store, root)
    changed = [(held, node) for held, node in nodes.changed + nodes.shared_changed if node.label != "Repository"]
    differences = [
        *(f"missing {node.key}" for node in nodes.missing),
        *(f"extra {held.key}" for held in nodes.extra + nodes.shared_extra),
        *(f"changed {held.properties} for {node.properties}" for held, node in changed),
        *(f"missing {edge.source.key} {edge.kind} {edge.target.key} {edge.properties}" for edge in missing),
        *(f"extra {edge.source} {edge.kind} {edge.target} {edge.properties}" for edge in extra),
    ]
    print(json.dumps({"differences": differences, "counts": counts}), flush=True)
