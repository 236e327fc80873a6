"""The one thing that pyxel cannot do: notice input without redrawing the window."""

import ctypes
from collections.abc import Callable

from pyxel import pyxel_binding  # type: ignore[attr-defined]


def input_watch() -> Callable[[], bool]:
    """A test for waiting input. Where pyxel hides SDL's symbols it always says yes, so the window redraws."""
    poll = getattr(ctypes.CDLL(pyxel_binding.__file__), "SDL_PollEvent", lambda event: 1)
    return lambda: bool(poll(None))
