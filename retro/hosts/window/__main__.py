"""The window's process: show the newest view, and pass input back."""

import locale
import math
import os
import sys
import threading
import time
from contextlib import suppress
from typing import IO

import numpy as np
import pyxel
import screeninfo

from retro.hosts import messages, monitor
from retro.hosts.messages import Command, Event, Key, Setup, View
from retro.hosts.window import overlay, sdl
from retro.hosts.window.controls import Controls

INPUT_PERIOD = 1 / 100
BLINK_SECONDS = 16 / 70  # the VGA's cursor; blinking text takes twice as long
HIGHEST_AUDIBLE = 11_000  # half of pyxel's sample rate


def comfortable_scale() -> float:
    """The largest whole scale that leaves room around the window, or 1.5 on a small laptop."""
    try:
        room = min(min(m.width / monitor.WIDTH, m.height / monitor.HEIGHT) for m in screeninfo.get_monitors())
    except (screeninfo.ScreenInfoError, ValueError):
        return 2
    return min(int(room * 0.9), 3) if room * 0.9 >= 2 else 1.5 if room * 0.95 >= 1.5 else 1


class Window:
    def __init__(self, setup: Setup, pipe: IO[bytes]) -> None:
        scale = setup.scale or comfortable_scale()
        # One canvas pixel is one real pixel, so that text stretched to 4:3 stays sharp.
        width, height = int(monitor.WIDTH * scale), int(monitor.HEIGHT * scale)
        title = f"{setup.title} - Ctrl+F1 for help"
        pyxel.init(width, height, title, fps=10_000, quit_key=pyxel.KEY_NONE, display_scale=1, capture_sec=0)
        self._fullscreen = setup.fullscreen
        pyxel.fullscreen(self._fullscreen)
        self._canvas = np.frombuffer(pyxel.screen.data_ptr(), np.uint8).reshape(height, width)
        self._pipe = pipe
        self._help = setup.help or overlay.HELP
        self._controls = Controls()
        self._panel = ""  # while there is one, the program is paused
        self._hertz = 0
        self._drawn: object = None
        self._shown: View | None = None
        self.view: View | None = None
        self.changed = threading.Event()
        self.closing = False

    def run(self) -> None:
        messages.send(self._pipe, Command.READY)
        input_is_waiting = sdl.input_watch()
        while not self.closing:
            self.changed.clear()
            drawn = self._drawn
            self._shown = self._shown if self._panel else self.view
            if self._shown and self.view:
                self._draw(self._shown._replace(notice=self.view.notice))
                self._play(0 if self._panel else self.view.hertz)
            if self._drawn is not drawn or self._controls.held or input_is_waiting():
                pyxel.flip()
                for event in self._controls.events():
                    self._handle(event)
            self.changed.wait(INPUT_PERIOD)

    def _handle(self, event: Event) -> None:
        if event is Command.QUIT:
            self.closing = True
        elif event is Command.FULLSCREEN:
            self._fullscreen = not self._fullscreen
            pyxel.fullscreen(self._fullscreen)
        elif self._panel and (isinstance(event, Key) or event in (Command.HELP, Command.PAUSE)):
            self._panel = ""
            messages.send(self._pipe, Command.RESUME)
        elif event in (Command.HELP, Command.PAUSE):
            self._panel = self._help if event is Command.HELP else overlay.PAUSED
            messages.send(self._pipe, Command.PAUSE)
        else:
            messages.send(self._pipe, event)

    def _draw(self, view: View) -> None:
        screen = view.screen
        blink = 0 if screen.mode.pages else int(time.monotonic() / BLINK_SECONDS) % 4
        if self._drawn == (view, blink, self._panel):
            return
        self._drawn = view, blink, self._panel
        pixels = screen.pixels(cursor=blink % 2 == 0, blinked_off=blink >= 2)
        self._canvas[:] = monitor.stretch(pixels, pyxel.width, pyxel.height)
        overlay.draw(self._canvas, self._panel, view.notice)
        palette = screen.palette.ljust(3 * overlay.PAPER, b"\0") + overlay.PALETTE
        pyxel.colors[:] = [int.from_bytes(palette[at : at + 3]) for at in range(0, len(palette), 3)]

    def _play(self, hertz: int) -> None:
        if hertz == self._hertz:
            return
        self._hertz = hertz
        if 0 < hertz <= HIGHEST_AUDIBLE:
            cents = round(1200 * math.log2(hertz / 440))
            pyxel.play(0, f"T30 @1 Q100 V100 O4 Y{cents} A1", loop=True)
        else:
            pyxel.stop(0)


def main() -> None:
    # pyxel prints to standard output, so the pipe moves out of its way.
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    locale.setlocale(locale.LC_CTYPE, "C")  # or SDL gives X11 a title that window tools cannot read
    incoming = messages.receive(sys.stdin.buffer)
    window = Window(next(incoming), pipe)

    def listen() -> None:
        for window.view in incoming:
            window.changed.set()
        window.closing = True

    threading.Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError):
        window.run()
    pyxel.quit()


if __name__ == "__main__":
    main()
