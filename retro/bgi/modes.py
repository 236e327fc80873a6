"""Starting and stopping graphics."""

from retro.bgi.constants import WHITE, grOk
from retro.bgi.state import arguments, state, viewporttype
from retro.machine import pc
from retro.machine.video import GRAPHICS_200, GRAPHICS_350, GRAPHICS_480, TEXT_80X25, WIDTH

__all__ = ["closegraph", "graphdefaults", "graphresult", "initgraph"]


def initgraph(graphdriver: int = 0, graphmode: int = 0, pathtodriver: str = "") -> None:
    pc.set_mode((GRAPHICS_200, GRAPHICS_350, GRAPHICS_480)[graphmode if graphdriver else 2])
    state.open, state.path = True, pathtodriver
    state.use_page(pc.video.pages[0])
    graphdefaults()


def graphdefaults() -> None:
    arguments("graphdefaults")
    state.use_viewport(viewporttype(0, 0, WIDTH - 1, state.height - 1, 1))
    state.color = state.ink = WHITE
    state.x = state.y = 0
    for reset in state.on_defaults:
        reset()


def closegraph() -> None:
    if state.open:
        state.reset()
        pc.set_mode(TEXT_80X25)


def graphresult() -> int:
    error, state.error = state.error, grOk
    return error
