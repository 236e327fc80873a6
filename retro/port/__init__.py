"""Translating Turbo C into Python, in four stages: parse, simplify, analyse and emit."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from retro.port.analyse import analyse
from retro.port.emit import emit
from retro.port.parse import parse
from retro.port.refusal import Line, at
from retro.port.simplify import simplify
from retro.port.translation import Translation

__all__ = ["Translation", "translate"]

_MOST_DEPTH = 10_000  # a chain of `else if`, or a long sum, is a deep tree


@contextmanager
def _room_for_large_trees() -> Iterator[None]:
    """The collector would search the growing tree again and again, and find nothing to free."""
    limit, collecting = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(limit, _MOST_DEPTH))
    gc.disable()
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        if collecting:
            gc.enable()


def translate(path: Path) -> Translation:
    """Raises RetroError, with the file and line, for what cannot be ported."""
    with _room_for_large_trees(), at(Line(str(path), 1)):
        program, library = parse(path)
        simplify(program, library)
        return Translation(path, emit(program, analyse(program), path.name))
