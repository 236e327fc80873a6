"""Where frames go: a list, or a folder of PNG files."""

import io
import tempfile
import zlib
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from PIL import Image

from retro.errors import RetroError
from retro.files import writing
from retro.machine.screen import Screen
from retro.machine.video import Pixels


class Output(Protocol):
    def add(self, screen: Screen, seconds: float) -> None: ...

    def close(self) -> None: ...


def indexed(pixels: Pixels, palette: bytes) -> Image.Image:
    image = Image.fromarray(pixels)
    image.putpalette(palette)
    return image


@lru_cache(maxsize=1)  # a polling program shows the same screen again and again
def png(screen: Screen) -> bytes:
    file = io.BytesIO()
    indexed(screen.pixels(), screen.palette).save(file, "PNG", compress_level=3)
    return file.getvalue()


class Frame:
    """The screen at one wait. It is kept compressed, since a run may have thousands."""

    def __init__(self, screen: Screen) -> None:
        self._packed = screen._replace(memory=zlib.compress(screen.memory, 1))

    @property
    def image(self) -> Image.Image:
        """A Pillow image in mode P, whose pixel values are the program's colour numbers."""
        screen = self._packed._replace(memory=zlib.decompress(self._packed.memory))
        return indexed(screen.pixels(), screen.palette)


class FrameList:
    def __init__(self) -> None:
        self.frames: list[Frame] = []
        self._last: Screen | None = None

    def add(self, screen: Screen, seconds: float) -> None:
        self.frames.append(self.frames[-1] if screen == self._last else Frame(screen))
        self._last = screen

    def close(self) -> None:
        pass


class FrameFolder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self._count = 0
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            if any(not entry.name.startswith(".") for entry in folder.iterdir()):
                raise RetroError(f"{folder} is not empty: name a new or empty folder for the frames")
            tempfile.TemporaryFile(dir=folder).close()

    def add(self, screen: Screen, seconds: float) -> None:
        self._count += 1
        path = self._folder / f"{self._count:04}.png"
        with writing(path):
            path.write_bytes(png(screen))

    def close(self) -> None:
        pass
