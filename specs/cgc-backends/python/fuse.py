"""Stops the bridge at a chosen statement, so that a seeded moment is the same one however busy the machine is.

While FUSE_FOLDER holds `order.json`, the bridge lists its database statements in `statements`. `at` picks one by its
number or by a pattern. The `victims` get SIGKILL just before it, or, given `delayMs`, that long after it has been
started. A bridge that is not among them hangs there. With `interrupts`, it gets SIGINT as that statement ends instead.
With `early`, the statements that prepare the database count too.
"""

import glob
import importlib
import json
import os
import re
import signal
import threading
import time
from pathlib import Path

folder = Path(os.environ["FUSE_FOLDER"])
seen = 0


def install():
    if not (folder / "order.json").exists():
        return
    order = json.loads((folder / "order.json").read_text())
    backend = os.environ["DEFAULT_DATABASE"]
    if backend == "falkordb":
        import redis

        watch(redis.Redis, "execute_command", order, lambda *words: words[2] if "QUERY" in words[0] else words[0])
    else:
        engine = importlib.import_module(backend.removesuffix("db"))
        watch(engine.Connection, "execute", order, lambda query, *_: query)
        watch(engine.Database, "close", order, lambda: "CLOSE")


def watch(owner, name, order, describe):
    real = getattr(owner, name)

    def watched(self, *arguments, **options):
        global seen
        statement = " ".join(str(describe(*arguments)).split())
        # The count starts with the first read, since how often a starting server is polled depends on the machine.
        if seen == 0 and not order.get("early") and not re.search("MATCH .*Repository", statement):
            return real(self, *arguments, **options)
        with open(folder / "statements", "a") as log:
            print(statement, file=log)
        seen += 1
        at = order.get("at")
        if not (re.search(at, statement) if isinstance(at, str) else at == seen - 1):
            return real(self, *arguments, **options)
        if order.get("interrupts"):
            real(self, *arguments, **options)
            order["at"] = None
            (folder / "order.json").rename(folder / "reached")
            signal.raise_signal(signal.SIGINT)
        burning = threading.Thread(target=burn, args=(order,), daemon=True)
        burning.start()
        try:
            if "delayMs" in order:
                real(self, *arguments, **options)
        finally:
            burning.join()

    setattr(owner, name, watched)


def pids_of(victim):
    if victim == "server":
        return [int(Path(file).read_text()) for file in glob.glob(f"{os.environ['TMPDIR']}/*/redis.pid")]
    if victim == "worker":
        import psutil

        return [child.pid for child in psutil.Process().children()]
    return [{"pi": os.getppid(), "group": -os.getpgrp()}[victim]]


def burn(order):
    time.sleep(order.get("delayMs", 0) / 1000)
    (folder / "order.json").rename(folder / "reached")
    for victim in order["victims"]:
        for pid in pids_of(victim):
            os.kill(pid, signal.SIGKILL)
    time.sleep(600)
