"""Filled shapes."""

from retro.bgi.state import arguments, state

__all__ = ["bar"]


def bar(left: float, top: float, right: float, bottom: float) -> None:
    left, top, right, bottom = arguments("bar", left, top, right, bottom)
    state.draw.draw_rectangle((left, top, right, bottom), 15, 1)
