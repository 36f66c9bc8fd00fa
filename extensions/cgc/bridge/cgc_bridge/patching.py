"""The means of standing in for a part of cgc. The patches themselves are all in `patches.py`."""

import importlib
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import ModuleType
from typing import Any

Wrapper = Callable[[Any], Any]
"""Takes the original, and gives what stands in for it."""


@contextmanager
def replaced(owner: Any, **attributes: Any) -> Iterator[None]:
    """Raises `AttributeError` if `owner` lacks one of them."""
    originals = {name: getattr(owner, name) for name in attributes}
    for name, value in attributes.items():
        setattr(owner, name, value)
    try:
        yield
    finally:
        for name, value in originals.items():
            setattr(owner, name, value)


def wrapped_if_present(owner: Any, **wrappers: Wrapper) -> AbstractContextManager[None]:
    return replaced(owner, **_replacements(owner, wrappers))


def wrap_permanently(owner: Any, **wrappers: Wrapper) -> None:
    """As `wrapped_if_present`, for the rest of the process."""
    for name, replacement in _replacements(owner, wrappers).items():
        setattr(owner, name, replacement)


def _replacements(owner: Any, wrappers: dict[str, Wrapper]) -> dict[str, Any]:
    return {name: wrap(getattr(owner, name)) for name, wrap in wrappers.items() if hasattr(owner, name)}


def module_if_present(name: str) -> ModuleType | None:
    try:
        return importlib.import_module(name)
    except ImportError:
        return None


@contextmanager
def shadowed(module: ModuleType, builtin: str, value: Any) -> Iterator[None]:
    """Gives the name of a built-in another meaning, in this module alone."""
    setattr(module, builtin, value)
    try:
        yield
    finally:
        delattr(module, builtin)


class Deferred(ModuleType):
    """Loads the real module when one of its names is called."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)

        def load_and_call(*arguments: Any, **options: Any) -> Any:
            return getattr(importlib.import_module(self.__name__), name)(*arguments, **options)

        return load_and_call


class Inert(ModuleType):
    """Each of its names, and whatever calling one gives, is this module again."""

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_arguments: Any, **_options: Any) -> "Inert":
        return self


@contextmanager
def importing(*stubs: ModuleType) -> Iterator[None]:
    """Code imported in this block gets these in place of the modules of the same names, unless those are loaded."""
    absent = {module.__name__: module for module in stubs if module.__name__ not in sys.modules}
    sys.modules.update(absent)
    try:
        yield
    finally:
        for name in absent:
            del sys.modules[name]
