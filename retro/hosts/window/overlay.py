"""Help and notices, drawn over the window's picture and never into the machine."""

import numpy as np

from retro.clib.values import encode
from retro.hosts import monitor
from retro.hosts.messages import MAX_COLOURS
from retro.machine import rom
from retro.machine.video import Pixels

PAPER = MAX_COLOURS  # and the ink after it, past the view's own colours
PALETTE = bytes([0, 0, 170, 255, 255, 255])

PAUSED = "Paused. Any key goes on."
HELP = f"""
 Ctrl+F1          this help
 Ctrl+F5          save a screenshot
 Ctrl+F11         slower
 Ctrl+F12         faster
 Pause, Ctrl+F8   pause
 Alt+Enter        full screen
 Ctrl+C, Ctrl+F9  quit

 {PAUSED}
"""


def draw(canvas: Pixels, panel: str, notice: str) -> None:
    if panel:
        _place(canvas, panel, 0.5)
    if notice:
        _place(canvas, notice, 1)


def _place(canvas: Pixels, text: str, down: float) -> None:
    lines = [encode(f" {line:.78} ") for line in text.split("\n")]
    width = max(map(len, lines))
    codes = np.array([list(line.ljust(width)) for line in lines])
    box = rom.glyphs(16)[codes].swapaxes(1, 2).reshape(16 * len(lines), -1) + PAPER
    scale = canvas.shape[1] // monitor.WIDTH
    box = box.repeat(scale, 0).repeat(scale, 1)
    top, left = int((canvas.shape[0] - box.shape[0]) * down), (canvas.shape[1] - box.shape[1]) // 2
    canvas[top : top + box.shape[0], left : left + box.shape[1]] = box
