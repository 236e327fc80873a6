"""The frames that a shot is compared with. They are read on demand, so that memory stays flat."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from retro.compare.pictures import Floats, opened
from retro.errors import RetroError

MAX_PIXELS = 1_000_000
REMEMBERED = 128  # frames, so that memory stays flat
MIN_SIDE = 64
DOS_COLOURS = 16
TEXT_SIZES = ((720, 400), (360, 400))
CELL_WIDTH, CELL_HEIGHT = 9, 16


class Frame(NamedTuple):
    name: str
    read: Callable[[], Image.Image]  # in mode P


def find(path: Path) -> list[Frame]:
    """One frame, or a folder's PNG files in the order of their numbers."""
    if not path.is_dir():
        return [Frame(path.name, partial(_read, path))]
    names = [found.name for found in path.glob("[!.]*.[pP][nN][gG]")]
    if not names:
        raise RetroError(f"{path} holds no frames: make them with --frames")
    names.sort(key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(9), name))
    return [Frame(name, partial(_read, path / name)) for name in names]


@lru_cache(maxsize=REMEMBERED)
def image_of(frame: Frame) -> Image.Image:
    return frame.read()


def unblended_colours(screen: Image.Image) -> list[object]:
    """Its colours, or none if it has more than a DOS screen and its cursor."""
    return [rgb for _, rgb in screen.getcolors(DOS_COLOURS + 1) or []]


def palette_of(frame: Image.Image) -> Floats:
    """The colours up to the last one in use, and at least the usual sixteen if the frame has them."""
    count = max(int(np.asarray(frame).max()) + 1, DOS_COLOURS)
    return np.array(frame.getpalette(), np.float32).reshape(-1, 3)[:count]


def _read(path: Path) -> Image.Image:
    with opened(path, MAX_PIXELS) as file:
        colours = (file if file.mode == "P" else file.convert("RGB")).getcolors(DOS_COLOURS)
        if min(file.size) < MIN_SIDE or not colours:
            raise RetroError(
                f"{path} is not a frame, which is a DOS screen in 16 colours, as --frames saves it"
            )
        frame = file.copy() if file.mode == "P" else file.convert("RGB").quantize()
    frame.info.clear()
    return frame
