"""What the driver says of itself, and the calls that load one. Ours is built in, so they just succeed."""

from typing import NamedTuple

from retro.bgi.constants import CURRENT_DRIVER, MAXCOLORS, VGA, VGAHI
from retro.bgi.state import arguments, state
from retro.clib import values
from retro.machine import video

__all__ = [
    "ATT_driver", "ATT_driver_far", "CGA_driver", "CGA_driver_far", "EGAVGA_driver", "EGAVGA_driver_far",
    "Herc_driver", "Herc_driver_far", "IBM8514_driver", "IBM8514_driver_far", "PC3270_driver",
    "PC3270_driver_far", "_graphfreemem", "_graphgetmem", "detectgraph", "getdrivername", "getmaxcolor",
    "getmaxmode", "getmaxx", "getmaxy", "getmodename", "getmoderange", "installuserdriver",
    "registerbgidriver", "registerfarbgidriver", "setgraphbufsize",
]  # fmt: skip


class Mode(NamedTuple):
    name: str
    video: video.Mode
    aspect: tuple[int, int]


MODES = (
    Mode("640 x 200 EGA", video.GRAPHICS_200, (4500, 10000)),
    Mode("640 x 350 EGA", video.GRAPHICS_350, (7750, 10000)),
    Mode("640 x 480 VGA", video.GRAPHICS_480, (10000, 10000)),
)
_MODE_RANGES = dict(
    enumerate([(0, 4), (0, 5), (0, 1), (0, 1), (3, 3), (0, 1), (0, 0), (0, 5), (0, 2), (0, 0)], 1)
)

# In C these name drivers that are linked into the program.
CGA_driver, EGAVGA_driver, IBM8514_driver, Herc_driver, ATT_driver, PC3270_driver = range(6)
CGA_driver_far, EGAVGA_driver_far, IBM8514_driver_far, Herc_driver_far, ATT_driver_far, PC3270_driver_far = (
    range(6)
)


def detectgraph() -> tuple[int, int]:
    """The best driver and mode: VGA and VGAHI."""
    return VGA, VGAHI


def getdrivername() -> str:
    """Always "EGAVGA"."""
    return "EGAVGA"


def getmodename(mode_number: float) -> str:
    """A name such as "640 x 480 VGA", or "" if there is no such mode."""
    (mode,) = arguments("getmodename", mode_number)
    return MODES[mode].name if 0 <= mode < len(MODES) else ""


def getmoderange(graphdriver: float) -> tuple[int, int]:
    """A driver's lowest and highest mode, or -1 twice."""
    (driver,) = values.ints("getmoderange", graphdriver)
    return _MODE_RANGES.get(state.driver if driver == CURRENT_DRIVER else driver, (-1, -1))


def getmaxmode() -> int:
    """The highest mode of the driver in use."""
    return getmoderange(CURRENT_DRIVER)[1]


def getmaxx() -> int:
    """The x of the screen's last column. It is 0 before initgraph."""
    return state.max_x


def getmaxy() -> int:
    """The y of the screen's last row. It is 0 before initgraph."""
    return state.max_y


def getmaxcolor() -> int:
    """The highest pixel value: 15."""
    return MAXCOLORS


def registerbgidriver(driver: object) -> int:
    """Succeed."""
    return 0


def registerfarbgidriver(driver: object) -> int:
    """Succeed."""
    return 0


def installuserdriver(name: values.Text, detect: object = None) -> int:
    """Return a driver number for initgraph: VGA, whatever the name."""
    values.string("installuserdriver", name)
    return VGA


def setgraphbufsize(bufsize: float) -> int:
    """Note a size and return the one before. Fills never run out of room."""
    before, state.buffer_size = state.buffer_size, values.whole("setgraphbufsize", bufsize) & 0xFFFF
    return before


def _graphgetmem(size: float) -> bytearray:
    """A new block of memory."""
    return bytearray(values.whole("_graphgetmem", size) & 0xFFFF)


def _graphfreemem(ptr: object, size: float) -> None:
    """Do nothing."""
