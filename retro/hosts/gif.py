"""A run as an animated GIF, written frame by frame so that memory stays flat."""

import io
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin

from retro.errors import RetroError
from retro.files import writing
from retro.hosts import monitor
from retro.hosts.output import indexed
from retro.machine.screen import Screen
from retro.machine.video import Pixels

SHORTEST = 2  # hundredths of a second: viewers slow a quicker frame down to a tenth
LONGEST = 0xFFFF
LAST_FRAME_SECONDS = 2
_TRAILER = b";"


class Recording:
    def __init__(self, path: Path) -> None:
        if path.suffix.lower() != ".gif":
            raise RetroError(f"{path}: a recording's name must end in .gif")
        if path.exists():
            raise RetroError(f"{path} already exists: name a new file for the recording")
        self._path = path.absolute()
        with writing(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("xb")
        self._waiting: Screen | None = None  # its duration is known only when the next one comes
        self._since = 0
        self._written: tuple[Pixels, bytes] | None = None

    def add(self, screen: Screen, seconds: float) -> None:
        if screen == self._waiting:
            return
        now = round(seconds * 100)
        if self._waiting and now - self._since >= SHORTEST:
            self._write(self._waiting, now - self._since)
            self._since = now
        self._waiting = screen

    def close(self) -> None:
        with self._file:
            if self._waiting:
                self._write(self._waiting, LAST_FRAME_SECONDS * 100)
        if not self._written:
            self._path.unlink()

    def _write(self, screen: Screen, hundredths: int) -> None:
        pixels = monitor.stretch(screen.pixels())
        left, top, right, bottom = self._changed(pixels, screen.palette)
        image = indexed(pixels[top:bottom, left:right], screen.palette)
        blocks = [] if self._written else GifImagePlugin.getheader(image.copy(), info={"loop": 0})[0]
        duration = min(hundredths, LONGEST) * 10
        blocks += GifImagePlugin.getdata(image, (left, top), duration=duration, include_color_table=True)
        with writing(self._path):
            # The file ends properly after every frame, so it plays however the run is stopped.
            self._file.write(b"".join([*blocks, _TRAILER]))
            self._file.seek(-len(_TRAILER), io.SEEK_CUR)
            self._file.flush()
        blocks.clear()  # Pillow keeps the list in a class, which only the cycle collector frees
        self._written = pixels, screen.palette

    def _changed(self, pixels: Pixels, palette: bytes) -> tuple[int, int, int, int]:
        if not self._written or self._written[1] != palette:
            return 0, 0, monitor.WIDTH, monitor.HEIGHT
        changed = pixels != self._written[0]
        rows, columns = np.flatnonzero(changed.any(1)), np.flatnonzero(changed.any(0))
        if not rows.size:
            return 0, 0, 1, 1
        return int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1
