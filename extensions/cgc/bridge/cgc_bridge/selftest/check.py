"""Takes the fixture through a sync's parse and build, and compares the graph with the expected one."""

import importlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .. import settings, storage
from ..database.target import Target
from ..errors import BridgeError
from ..model.graph import Graph, Node
from ..parsing.grammars import GrammarError
from ..parsing.parser import parse
from .samples import OTHER_LANGUAGES, PYTHON, SECRET, SOURCE_OF_TAX, Sample

_SAMPLES = [PYTHON, *OTHER_LANGUAGES]
# Edges of other kinds, and other properties, are cgc's own affair: a release may add some.
_KINDS = {line.split()[1] for sample in _SAMPLES for line in sample.edges}


def self_test_failure(target: Target) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        root, cache = Path(folder).resolve() / "fixture", Path(folder, "cache")
        for sample in _SAMPLES:
            for path, text in sample.files.items():
                storage.write_atomically(root / path, text.encode())
        try:
            samples = [PYTHON, *(sample for sample in OTHER_LANGUAGES if _parses(root, sample))]
            graph = _build(root, cache, samples, target)
        except BridgeError as error:
            return str(error)
        except Exception as error:
            return f"{type(error).__name__}: {error}"
        return _wrong_edge(graph, samples) or _wrong_property(graph)


def _parses(root: Path, sample: Sample) -> bool:
    """A language whose grammar does not load, or does not suit cgc's parser, says nothing about the others."""
    try:
        return all("error" not in parse(root, root / path).parsed for path in sample.sources)
    except GrammarError:
        return False


def _build(root: Path, cache: Path, samples: list[Sample], target: Target) -> Graph:
    # Imported here, because a cgc that lacks something which a sync imports has failed the self-test too.
    importlib.import_module("..operations.sync", __package__)
    from ..model.build import build

    files: list[dict[str, Any]] = []
    for sample in samples:
        for path in sample.sources:
            storage.save(cache / path, tuple(parse(root, root / path)))
        files += [{"path": path, "result": cache / path if path in sample.sources else None} for path in sample.files]
    return build(root, files, target.schema, lambda *_progress: None)


def _wrong_edge(graph: Graph, samples: list[Sample]) -> str | None:
    expected = {line for sample in samples for line in sample.edges}
    found = set(_edges(graph))
    if missing := expected - found:
        return f"Its graph lacks `{min(missing)}`"
    if extra := found - expected:
        return f"Its graph has `{min(extra)}`, which is not in the source"
    return None


def _edges(graph: Graph) -> Iterator[str]:
    for node in graph.nodes.values():
        for edge in node.edges():
            if edge.kind in _KINDS:
                line = edge.properties.get("line_number")
                yield f"{_name(node)} {edge.kind} {_name(edge.target)}" + (f" at {line}" if line else "")


def _name(node: Node) -> str:
    name = node.properties.get("name") or node.properties.get("artifact_id")
    line = node.properties.get("line_number")
    return f"{node.label}:{name}" + (f":{line}" if line else "")


def _wrong_property(graph: Graph) -> str | None:
    properties = {_name(node): node.properties for node in graph.nodes.values()}
    expected = {
        ("File:price.py", "relative_path"): "shop/price.py",
        ("Function:tax:4", "args"): ["amount"],
        ("Function:tax:4", "end_line"): 5,
        ("Function:tax:4", "source"): SOURCE_OF_TAX if settings.enabled("INDEX_SOURCE") else None,
        ("Variable:KEY:1", "value"): "[REDACTED]" if settings.enabled("REDACT_SECRETS") else SECRET,
    }
    for (node, name), value in expected.items():
        if (found := properties[node].get(name)) != value:
            return f"Its graph gives {node} the {name} {found!r}, and not {value!r}"
    return None
