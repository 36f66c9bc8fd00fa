"""Makes cgc's call resolver, the slowest of its passes, do each piece of work once. Its answers stay the same."""

import functools
import marshal
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from codegraphcontext.tools.indexing.resolution import calls

from ..patching import replaced
from ..protocol import Progress

_PURE = ("detect_lang_from_path", "strip_type_modifiers")


@contextmanager
def quick_resolver(files: int, progress: Progress) -> Iterator[None]:
    patterns = SimpleNamespace(**vars(re) | {"fullmatch": functools.cache(re.fullmatch)})
    with (
        replaced(calls, **{name: functools.cache(getattr(calls, name)) for name in _PURE}),
        replaced(calls, re=patterns, Path=functools.cache(Path)),
        # It defines thirty inner functions for every call, and evaluating their annotations takes half its time.
        replaced(calls, Optional=list, List=list, Tuple=tuple, Dict=dict),
        replaced(calls, resolve_function_call=_Remembering(files, progress)),
    ):
        yield


class _Remembering:
    """Within one file, calls that differ only in their line have the same answer."""

    def __init__(self, files: int, progress: Progress) -> None:
        self._resolve = calls.resolve_function_call
        self._files, self._progress = files, progress
        self._done = 0
        self._file = ""
        self._answers: dict[bytes, Any] = {}

    def __call__(self, call: dict[str, Any], file: str, *arguments: Any, **options: Any) -> Any:
        if file != self._file:
            self._file, self._answers = file, {}
            self._done += 1
            self._progress("resolving calls", self._done, self._files)
        question = marshal.dumps({**call, "line_number": None}, 2)
        if question not in self._answers:
            self._answers[question] = self._resolve(call, file, *arguments, **options)
        answer = self._answers[question]
        return answer and {**answer, "line_number": call["line_number"]}
