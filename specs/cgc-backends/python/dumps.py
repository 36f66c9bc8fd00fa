"""Runs the oracle's dump for each list of requests on stdin, with one start of Python and one opening for a list."""

import contextlib
import io
import json
import runpy
import sys
from pathlib import Path

specs = Path(__file__).parents[2]
sys.path.insert(0, str(specs.parent / "extensions/cgc/bridge"))

from cgc_bridge.database import connect as opening  # noqa: E402
from cgc_bridge.database.target import find_target  # noqa: E402

connect = opening.connect


def dump(store, options):
    opening.connect = lambda *_, **__: contextlib.nullcontext(store)
    sys.argv[1:] = [json.dumps(options)]
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        runpy.run_path(str(specs / "bridge/dump.py"))
    return json.loads(printed.getvalue().splitlines()[-1])


for line in sys.stdin:
    requests = json.loads(line)
    with connect(find_target(requests[0].get("context"), Path(requests[0]["root"])), writing=False) as store:
        graphs = [dump(store, options) for options in requests]
    print(json.dumps(graphs), flush=True)
