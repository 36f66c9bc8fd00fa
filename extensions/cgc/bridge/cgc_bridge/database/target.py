"""Which database cgc would open, worked out without opening it."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from codegraphcontext import core

from .. import settings
from ..model.schema import Schema, table_schema

EMBEDDED = ("kuzudb", "ladybugdb")


@dataclass(frozen=True)
class Target:
    context: Any
    """cgc's `ResolvedContext`."""
    configured: str
    backend: str
    """Differs from `configured` where that one is not installed or not supported here."""
    path: str

    @property
    def schema(self) -> Schema:
        return table_schema() if self.backend in EMBEDDED else Schema()

    @property
    def location(self) -> str:
        """The database's identity, fit to show and to store: it holds no credentials."""
        if self.backend == "falkordb-remote":
            host, port = os.getenv("FALKORDB_HOST", ""), os.getenv("FALKORDB_PORT") or 6379
            return f"{host}:{port}/{os.getenv('FALKORDB_GRAPH_NAME', 'codegraph')}"
        if self.backend in ("neo4j", "nornic"):
            prefix = self.backend.upper()
            _credentials, _, uri = os.getenv(f"{prefix}_URI", "").rpartition("@")
            _scheme, _, uri = uri.rpartition("://")
            address, _, _query = uri.partition("?")
            return f"{address.rstrip('/')}/{os.getenv(f'{prefix}_DATABASE', '')}".rstrip("/")
        return os.path.realpath(self.path)


def find_target(context: str | None, folder: Path) -> Target:
    settings.load(context)
    resolved = settings.resolve(context, folder)
    configured = (os.getenv("CGC_RUNTIME_DB_TYPE") or os.getenv("DEFAULT_DATABASE") or resolved.database).lower()
    path = os.getenv("CGC_RUNTIME_DB_PATH") or resolved.db_path
    backend = _first_available(configured)
    if backend != configured and hasattr(core, "_fallback_db_path_for"):
        path = core._fallback_db_path_for(path, backend)
    return Target(resolved, configured, backend, path)


def _first_available(configured: str) -> str:
    checks = {
        "falkordb": "_is_falkordb_available",
        "kuzudb": "_is_kuzudb_available",
        "ladybugdb": "_is_ladybugdb_available",
        "neo4j": "_is_neo4j_configured",
        "nornic": "_is_nornic_configured",
    }
    if configured not in ("falkordb", "kuzudb"):
        return configured
    candidates = list(checks)[list(checks).index(configured) :]
    for name in candidates:
        # An older cgc lacks the checks for the backends that it does not have.
        is_available = getattr(core, checks[name], None)
        if is_available and is_available():
            return name
    return configured
