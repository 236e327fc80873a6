"""What the calls of graphics.h share: the page that is drawn on, the viewport and the settings."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from PIL import Image, ImageDraw

from retro.bgi.constants import BLACK, DETECT, NORM_WIDTH, SOLID_FILL, SOLID_LINE, WHITE, grOk
from retro.bgi.structs import viewporttype
from retro.clib import values
from retro.errors import RetroError
from retro.machine import pc
from retro.machine.palette import EGA_REGISTERS
from retro.machine.video import WIDTH
from retro.raster.lines import Box, Point

SOLID_DASHES = 0xFFFF
SOLID_PATTERN = b"\xff" * 8


class State:
    def __init__(self) -> None:
        self.on_defaults: list[Callable[[], None]] = []  # run by initgraph, setgraphmode and graphdefaults
        self.reset()

    def reset(self) -> None:
        self.error = grOk
        self.driver = DETECT  # none is loaded
        self.mode = 0
        self.path = ""  # as given to initgraph
        self.buffer_size = 4096
        self.max_x = self.max_y = 0
        self.aspect = (0, 0)
        self.arc_centre: Point = (0, 0)
        self.arc_ends: tuple[Point, Point] = ((0, 0), (0, 0))  # from the centre
        self.use_defaults()
        self.close()

    def use_defaults(self) -> None:
        self.use_viewport(viewporttype(0, 0, self.max_x, self.max_y, 1))
        self.palette = list(EGA_REGISTERS)  # as the program gave it
        self.background = BLACK
        self.color = self.ink = WHITE  # as given to setcolor, and as a pixel value
        self.line_settings = (SOLID_LINE, 0, NORM_WIDTH)
        self.use_pen(SOLID_DASHES, thick=False, xor=False)
        self.fill_settings = (SOLID_FILL, WHITE)
        self.pattern = self.user_pattern = SOLID_PATTERN
        self.fill_ink = WHITE

    def close(self) -> None:
        """Leave no room to draw in, so that the quick paths need not ask whether graphics are open."""
        self.open = False
        self.use_page(bytearray(WIDTH))
        self.columns = self.rows = 0

    def use_page(self, page: bytearray) -> None:
        """Draw on this memory, through whichever view of it is quickest for the job."""
        self.page = page
        self.flat = np.frombuffer(page, np.uint8)
        self.pixels = self.flat.reshape(-1, WIDTH)
        self.height = len(self.pixels)
        image = Image.frombuffer("L", (WIDTH, self.height), page, "raw", "L", 0, 1)
        image.readonly = 0  # or Pillow would draw on a copy
        self.draw = ImageDraw.Draw(image).draw

    def use_viewport(self, viewport: viewporttype) -> None:
        self.viewport = viewport
        self.left, self.top, right, bottom, clips = viewport  # add left and top to get screen coordinates
        self.origin = self.top * WIDTH + self.left
        self.columns, self.rows = right - self.left + 1, bottom - self.top + 1
        screen = 0, 0, self.max_x, self.max_y
        self.clip: Box = viewport[:4] if clips else screen  # what can be drawn on, in screen coordinates
        self.viewport_clips = self.clip != screen
        self.x = self.y = 0  # the current position, in the viewport

    def use_pen(self, dashes: int, thick: bool, xor: bool) -> None:
        self.dashes, self.thick, self.xor = dashes, thick, xor
        self.plain = dashes == SOLID_DASHES and not thick and not xor


state = State()
pc.on_reset(state.reset)


def arguments(call: str, *numbers: object) -> Sequence[int]:
    """The arguments, as C ints, of a call that needs graphics to be open."""
    if not state.open:
        remedy = "setgraphmode" if state.driver else "initgraph"
        raise RetroError(f"{call}(): graphics not initialized (use '{remedy}')")
    for number in numbers:
        if type(number) is not int or not -0x8000 <= number <= 0x7FFF:
            return values.ints(call, *numbers)
    return numbers  # type: ignore[return-value]


def array(call: str, items: object) -> Sequence[int]:
    """An array argument as C ints. Its items may be grouped, as points are."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise TypeError(f"{call}() takes a sequence of numbers, not {type(items).__name__}")
    flat: list[object] = []
    for item in items:
        flat.extend(item if isinstance(item, (list, tuple, np.ndarray)) else [item])
    return arguments(call, *flat)
