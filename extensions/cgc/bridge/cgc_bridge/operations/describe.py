"""What this cgc is, how it is set, and what the bridge can do with it. Opens no database and creates nothing."""

import platform
import tempfile
from importlib import metadata
from pathlib import Path
from typing import Any

from codegraphcontext.cli import config_manager

from .. import settings, storage
from ..database.target import Target, find_target
from ..parsing.grammars import GrammarError
from ..parsing.parser import builder, parse
from ..protocol import Progress, Request
from ..selftest.check import self_test_failure

TESTED_LINE = "0.6."
TESTED_BACKENDS = ("kuzudb", "ladybugdb", "falkordb", "falkordb-remote", "neo4j")
OTHER_WAYS_TO_INDEX = ("SCIP_INDEXER", "ENABLE_INHERIT_RESOLVE", "ENABLE_VECTOR_RESOLVE")


def run(request: Request, _progress: Progress) -> dict[str, Any]:
    target = find_target(request.get("context"), Path.cwd())
    version = _version("codegraphcontext")
    parse_problem = _parse_problem()
    write_problem = parse_problem or _write_problem(version, target)
    from codegraphcontext.tools.indexing import constants, discovery

    return {
        "version": version,
        "python": platform.python_version(),
        "packagesDir": str(Path(config_manager.__file__).parents[2]),
        "grammarVersion": _version("tree-sitter-language-pack"),
        "languages": builder().parsers,
        "genericExtensions": sorted(getattr(discovery, "_GENERIC_EXTENSIONS", ())),
        "genericNames": sorted(getattr(discovery, "_GENERIC_FILENAMES", ())),
        "defaultIgnores": constants.DEFAULT_IGNORE_PATTERNS,
        "ignoreDirs": [name.strip().lower() for name in settings.setting("IGNORE_DIRS").split(",") if name.strip()],
        "contextIgnoreFile": target.context.cgcignore_path or None,
        "contextIgnoreDefaults": _first_run_ignores(target),
        "mode": target.context.mode,
        "backend": target.backend,
        "location": target.location,
        "canParse": parse_problem is None,
        "parseProblem": parse_problem,
        "canWrite": write_problem is None,
        "writeProblem": write_problem,
        "parseSettings": _summary("INDEX_SOURCE"),
        "writeSettings": _summary("INDEX_SOURCE", "REDACT_SECRETS", "SKIP_EXTERNAL_RESOLUTION"),
    }


def _version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return ""


def _summary(*names: str) -> str:
    return ",".join([f"format={storage.VERSION}", *(name for name in names if settings.enabled(name))])


def _first_run_ignores(target: Target) -> list[str]:
    """The patterns that cgc's first command will put into the context's ignore file."""
    if target.context.mode != "global" or config_manager._FIRST_RUN_MARKER.exists():
        return []
    return [line for line in config_manager.DEFAULT_CGCIGNORE_PATTERNS.splitlines() if line and line[0] != "#"]


def _parse_problem() -> str | None:
    try:
        with tempfile.TemporaryDirectory() as folder:
            sample = Path(folder, "sample.py")
            sample.write_text("def answer():\n    return 42\n")
            parsed = parse(Path(folder), sample).parsed
    except GrammarError:
        return "cgc's tree-sitter grammars do not load"
    except Exception as error:
        return f"cgc's parser does not start: {error}"
    if any(function["name"] == "answer" for function in parsed.get("functions", ())):
        return None
    return f"cgc's tree-sitter grammars do not load ({parsed.get('error', 'a sample file gave no function')})"


def _write_problem(version: str, target: Target) -> str | None:
    if not version.startswith(TESTED_LINE):
        return f"the sync is tested with cgc {TESTED_LINE}x, and this is {version}"
    if target.backend not in TESTED_BACKENDS:
        return f"the sync is not tested with the {target.backend} backend"
    for name in OTHER_WAYS_TO_INDEX:
        if settings.enabled(name):
            return f"cgc is set to {name}=true"
    failure = self_test_failure(target)
    return failure and f"this cgc fails the sync's self-test. {failure}"
