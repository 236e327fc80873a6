"""DOS's console device: standard output, and standard input edited a line at a time."""

from retro.clib.scanning import Source
from retro.machine import bios, pc
from retro.machine.keyboard import BACKSPACE, ENTER, ESC, NAMED_KEYS, TAB

MAX_LINE = 127
# These colours show only on a graphics screen.
OUTPUT_COLOUR, ECHO_COLOUR = 15, 7


def write(text: bytes, *, echo: bool = False) -> None:
    pc.host.mirror(text, echo=echo)
    bios.teletype(pc.video, text.replace(b"\n", b"\r\n"), ECHO_COLOUR if echo else OUTPUT_COLOUR)


def _echo(text: bytes) -> None:
    write(text, echo=True)


def _rub_out(cells: int) -> None:
    video = pc.video
    for _ in range(cells):
        back = divmod(max(video.row * video.mode.columns + video.column - 1, 0), video.mode.columns)
        video.row, video.column = back
        bios.put(video, b" ", ECHO_COLOUR)
        video.row, video.column = back
    pc.host.mirror(b"\b \b" * cells, echo=True)


class LineEditor:
    """Backspace or Left erases, Esc starts again, and Right and F3 retype the line before."""

    def __init__(self) -> None:
        self.previous = b""

    def read(self, most: int = MAX_LINE) -> bytes:
        pc.host.frame()
        line = bytearray()
        widths: list[int] = []  # a tab takes several cells
        while (key := pc.read_key()) & 0xFF != ENTER:
            character, text = key & 0xFF, b""
            if character == BACKSPACE or key == NAMED_KEYS["left"]:
                if line:
                    line.pop()
                    _rub_out(widths.pop())
            elif character == ESC:
                _echo(b"\\\n")
                line.clear()
            elif key in (NAMED_KEYS["right"], NAMED_KEYS["f1"]):
                text = self.previous[len(line) :][:1]
            elif key == NAMED_KEYS["f3"]:
                text = self.previous[len(line) :]
            elif character >= ord(" ") or character == TAB:
                text = bytes([character])
            for character in text[: most - len(line)]:
                line.append(character)
                widths.append(8 - pc.video.column % 8 if character == TAB else 1)
                _echo(bytes([character]))
        self.previous = bytes(line)
        return self.previous


editor = LineEditor()


def _next_line() -> bytes:
    line = editor.read()
    _echo(b"\n")
    return line + b"\n"


stdin = Source(refill=_next_line)


@pc.on_reset
def _forget() -> None:
    editor.previous = b""
    stdin.discard()
