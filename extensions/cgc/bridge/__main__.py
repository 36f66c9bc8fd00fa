"""The bridge between the extension and cgc's library. cgc's own interpreter runs this folder."""

import os
import sys

# PYTHONSAFEPATH keeps a repository's modules off the import path, and on some releases this folder with them.
sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))

from cgc_bridge.protocol import serve  # noqa: E402

serve()
