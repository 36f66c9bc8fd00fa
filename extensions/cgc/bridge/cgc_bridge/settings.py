"""cgc's configuration and context, resolved by cgc's own code as its command line does it, but creating nothing."""

import functools
import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from codegraphcontext.cli import config_manager

from . import patches
from .errors import BridgeError

_INHERITED = dict(os.environ)
_load_config = config_manager.load_config


@functools.cache
def _read_config() -> Any:
    with patches.creating_nothing():
        return _load_config()


patches.remember_config(_read_config)


def setting(name: str) -> str:
    return str(_read_config().get(name) or "")


def enabled(name: str) -> bool:
    return setting(name).lower() == "true"


def load(context: str | None) -> None:
    """Puts cgc's layers of configuration into the environment, where its library looks for them."""
    os.environ.clear()
    os.environ.update(_INHERITED)
    _read_config.cache_clear()
    with patches.creating_nothing():
        _credentials_loader()(context)
    _read_config.cache_clear()


def load_once() -> None:
    """For work that no context affects."""
    if not _credentials_loader.cache_info().currsize:
        load(None)


def resolve(context: str | None, folder: Path) -> Any:
    """cgc's `ResolvedContext` for a command on `folder`. Call `load` first."""
    try:
        with patches.creating_nothing():
            resolved = config_manager.resolve_context(context, cwd=folder)
    except ValueError as error:
        raise BridgeError("configuration", str(error)) from error
    if resolved.mode == "per-repo" and not (folder / ".codegraphcontext").exists():
        # cgc would create the folder and record the configured default there, whatever overrides it for this run.
        resolved.database = setting("DEFAULT_DATABASE")
        resolved.db_path = str(Path(resolved.db_path).with_name(resolved.database))
    return resolved


@functools.cache
def _credentials_loader() -> Callable[[str | None], None]:
    """What every cgc command starts with. It takes the context's name, except in old releases."""
    loader: Callable[..., None] = patches.command_line()._load_credentials
    return loader if inspect.signature(loader).parameters else lambda _context: loader()
