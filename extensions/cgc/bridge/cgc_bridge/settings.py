"""cgc's configuration and context, resolved by cgc's own code as its command line does it, but creating nothing."""

import functools
import inspect
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from codegraphcontext import core
from codegraphcontext.cli import config_manager

from .errors import BridgeError
from .patching import replaced

_INHERITED = dict(os.environ)
_load_config = config_manager.load_config


@functools.cache
def _read_config() -> Any:
    with _creating_nothing():
        return _load_config()


# cgc reads its configuration files again for every setting, and so for every line that it might log.
config_manager.load_config = lambda: dict(_read_config())


def setting(name: str) -> str:
    return str(_read_config().get(name) or "")


def enabled(name: str) -> bool:
    return setting(name).lower() == "true"


def load(context: str | None) -> None:
    """Puts cgc's layers of configuration into the environment, where its library looks for them."""
    os.environ.clear()
    os.environ.update(_INHERITED)
    _read_config.cache_clear()
    with _creating_nothing():
        _credentials_loader()(context)
    _read_config.cache_clear()


def load_once() -> None:
    """For work that no context affects."""
    if not _credentials_loader.cache_info().currsize:
        load(None)


def resolve(context: str | None, folder: Path) -> Any:
    """cgc's `ResolvedContext` for a command on `folder`. Call `load` first."""
    try:
        with _creating_nothing():
            resolved = config_manager.resolve_context(context, cwd=folder)
    except ValueError as error:
        raise BridgeError("configuration", str(error)) from error
    if resolved.mode == "per-repo" and not (folder / ".codegraphcontext").exists():
        # cgc would create the folder and record the configured default there, whatever overrides it for this run.
        resolved.database = setting("DEFAULT_DATABASE")
        resolved.db_path = str(Path(resolved.db_path).with_name(resolved.database))
    return resolved


@contextmanager
def _creating_nothing() -> Iterator[None]:
    def nothing(*_arguments: Any, **_options: Any) -> None:
        return None

    def local_folder(start: Path | None = None) -> Path:
        return (start or Path.cwd()) / ".codegraphcontext"

    with (
        replaced(config_manager, ensure_config_dir=nothing, save_context_config=nothing),
        replaced(config_manager, find_local_cgc_dir=local_folder),
        # With no backend configured, the loader opens the default one just to name it in a banner.
        replaced(core, get_database_manager=lambda: SimpleNamespace(get_backend_type=str)),
    ):
        yield


@functools.cache
def _credentials_loader() -> Any:
    """Compiles one function of cgc's command line. Importing its module would load a web server, for over a second."""
    module = Path(config_manager.__file__).with_name("main.py")
    lines = module.read_text(encoding="utf-8").splitlines(keepends=True)
    start = next(number for number, line in enumerate(lines) if line.startswith("def _load_credentials("))
    source = "from __future__ import annotations\n" + "".join(inspect.getblock(lines[start:]))
    silent = SimpleNamespace(print=lambda *_text, **_options: None)
    scope: dict[str, Any] = {"os": os, "json": json, "Path": Path, "config_manager": config_manager, "console": silent}
    exec(compile(source, module, "exec"), scope)
    loader = scope["_load_credentials"]
    return loader if inspect.signature(loader).parameters else lambda _context: loader()
