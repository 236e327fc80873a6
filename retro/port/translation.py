"""A finished port: its text to keep, and running it so that a fault names the line of C."""

import subprocess
import sys
import traceback
import warnings
from collections import Counter
from pathlib import Path

from retro.errors import RetroError
from retro.port.emit.page import LINE_LENGTH, Page

_FAULTS = {
    ZeroDivisionError: "division by zero",
    IndexError: "an index or a pointer is outside its array",
    RecursionError: "stack overflow: the recursion does not end",
    MemoryError: "out of memory",
}


class Translation:
    def __init__(self, source: Path, page: Page) -> None:
        self._source, self._python = source, page.text()
        self._origins = [row.origin or source for row in page.rows]
        self._name = f"<port of {source.name}>"
        try:
            with warnings.catch_warnings(action="ignore"):
                self._code = compile(self._python, self._name, "exec")
        except (SyntaxError, MemoryError) as error:  # Python has limits to nesting that C has not
            line = self._origins[min(getattr(error, "lineno", 0) or 1, len(self._origins)) - 1]
            raise RetroError(
                f"{line}: too deeply nested for Python ({getattr(error, 'msg', 'no memory')})"
            ) from None

    def formatted(self) -> str:
        from ruff.__main__ import find_ruff_bin

        command = [find_ruff_bin(), "format", "--isolated", "--no-cache", f"--line-length={LINE_LENGTH}", "-"]
        return subprocess.run(
            command, input=self._python, capture_output=True, encoding="utf-8", check=True
        ).stdout

    def run(self) -> None:
        depth = sys.getrecursionlimit()
        try:
            exec(self._code, {"__name__": "__main__", "__file__": str(self._source)})
        except Exception as error:
            frames = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_code.co_filename == self._name]
            # The stack runs out at any call; the one that fills it is the one that repeats.
            line = Counter(lines).most_common(1)[0][0] if isinstance(error, RecursionError) else lines[-1]
            raise RetroError(f"{self._origins[line - 1]}: {_cause(error)}") from None
        finally:
            sys.setrecursionlimit(depth)


def _cause(error: Exception) -> str:
    if isinstance(error, TypeError | AttributeError) and "NoneType" in str(error):
        return "null pointer"
    return _FAULTS.get(type(error), str(error))
