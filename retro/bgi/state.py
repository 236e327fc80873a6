"""What the calls of graphics.h share: the page that is drawn on, the viewport and the settings."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from retro.bgi.constants import WHITE, grOk
from retro.clib import values
from retro.errors import RetroError
from retro.machine import pc
from retro.machine.video import WIDTH


class viewporttype(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
    clip: int


class State:
    def __init__(self) -> None:
        self.on_defaults: list[Callable[[], None]] = []  # run by initgraph, setgraphmode and graphdefaults
        self.reset()

    def reset(self) -> None:
        self.open = False
        self.error = grOk
        self.path = ""  # as given to initgraph
        self.color = self.ink = WHITE  # as given to setcolor, and as a pixel value
        self.x = self.y = 0  # the current position, in the viewport
        self.use_page(bytearray(WIDTH))
        self.use_viewport(viewporttype(0, 0, WIDTH - 1, 0, 1))

    def use_page(self, page: bytearray) -> None:
        """Draw on this memory, through whichever of three views is quickest for the job."""
        self.page = page
        self.pixels = np.frombuffer(page, np.uint8).reshape(-1, WIDTH)
        self.height = len(self.pixels)
        image = Image.frombuffer("L", (WIDTH, self.height), page, "raw", "L", 0, 1)
        image.readonly = 0  # or Pillow would draw on a copy
        self.draw = ImageDraw.Draw(image).draw

    def use_viewport(self, viewport: viewporttype) -> None:
        self.viewport = viewport
        self.left, self.top = viewport[:2]  # add these to get screen coordinates
        # What can be drawn on, in screen coordinates: left, top, right and bottom, all included.
        self.clip = viewport[:4] if viewport.clip else (0, 0, WIDTH - 1, self.height - 1)


state = State()
pc.on_reset(state.reset)


def arguments(call: str, *numbers: object) -> list[int]:
    """The arguments, as C ints, of a call that needs graphics to be open."""
    if not state.open:
        raise RetroError(f"{call}(): graphics not initialized (use 'initgraph')")
    return values.ints(call, *numbers)
