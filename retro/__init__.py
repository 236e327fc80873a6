"""Turbo C's graphics, console and DOS headers on an emulated PC."""

import sys
from collections.abc import Callable
from types import TracebackType
from typing import TYPE_CHECKING

from retro.errors import RetroError
from retro.machine import pc
from retro.machine.host import Host

if TYPE_CHECKING:
    from retro.hosts.output import Frame

__all__ = ["capture"]


def capture(program: Callable[[], object], keys: str = "", *, max_frames: int | None = None) -> list["Frame"]:
    """Run `program` on a fresh headless machine, typing `keys`, and return its frames.

    >>> from retro.bgi import DETECT, YELLOW, initgraph, putpixel
    >>> def program():
    ...     initgraph(DETECT, 0, "")
    ...     putpixel(10, 20, YELLOW)
    >>> capture(program)[-1].image.getpixel((10, 20))
    14
    """
    from retro.hosts import session

    return session.capture(program, keys, max_frames)


def _default_host() -> Host:
    from retro.hosts import session

    return session.start_for_script()


def _report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Under plain `python` too, bad input is a message and not a traceback."""
    if not isinstance(error, RetroError):
        _python_report(kind, error, trace)
        return
    from retro import runner

    print(f"retro: {runner.explained(error)}", file=sys.stderr)
    sys.exit(2)


pc.default_host = _default_host
_python_report, sys.excepthook = sys.excepthook, _report
