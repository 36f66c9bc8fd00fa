"""Loaded by every Python that a test starts."""

import os
import sys
from types import ModuleType

# Two thirds of a cgc command's time go into importing its MCP server, wizard and web viewer, which few tests use.
for name in () if "mcp" in sys.argv else ("server", "cli.setup_wizard", "viz.server"):
    unused = sys.modules[f"codegraphcontext.{name}"] = ModuleType(name)
    unused.__file__ = __file__
    unused.__getattr__ = lambda _attribute: None

if "FUSE_FOLDER" in os.environ and sys.argv[0].endswith("bridge"):
    import fuse

    fuse.install()
