"""conio's mode, window, colours and cursor."""

from typing import NamedTuple

from retro.clib.values import ints
from retro.machine import pc
from retro.machine.video import NORMAL, TEXT_40X25, TEXT_80X25, TEXT_80X50

BLINK = 128
LASTMODE, BW40, C40, BW80, C80, MONO, C4350 = -1, 0, 1, 2, 3, 7, 64
_NOCURSOR, _SOLIDCURSOR, _NORMALCURSOR = range(3)

_MODES = {BW40: TEXT_40X25, C40: TEXT_40X25, BW80: TEXT_80X25, C80: TEXT_80X25, C4350: TEXT_80X50}
_BRIGHT, _BACKGROUND = 0x08, 0x70


class text_info(NamedTuple):
    winleft: int
    wintop: int
    winright: int
    winbottom: int
    attribute: int
    normattr: int
    currmode: int
    screenheight: int
    screenwidth: int
    curx: int
    cury: int


class Settings:
    """conio never learns of `initgraph`: these stay those of the text mode."""

    def __init__(self) -> None:
        self.reset()

    def reset(self, number: int = C80) -> None:
        self.number, self.mode = number, _MODES[number]
        self.rows, self.columns = range(self.mode.rows), range(self.mode.columns)
        self.attribute = NORMAL

    def area(self, call: str, *corners: int) -> tuple[range, range] | None:
        """The rows and columns between corners counted from 1, if they are on the screen."""
        left, top, right, bottom = ints(call, *corners)
        if 1 <= left <= right <= self.mode.columns and 1 <= top <= bottom <= self.mode.rows:
            return range(top - 1, bottom), range(left - 1, right)
        return None


settings = Settings()
pc.on_reset(settings.reset)


def textmode(newmode: int) -> None:
    """Clear the screen into a text mode, with the whole screen as window and normal colours."""
    (number,) = ints("textmode", newmode)
    settings.reset(settings.number if number == LASTMODE else number if number in _MODES else C80)
    pc.set_mode(settings.mode)


def window(left: int, top: int, right: int, bottom: int) -> None:
    """Confine conio's output to a part of the screen. Corners that are off it are ignored."""
    if area := settings.area("window", left, top, right, bottom):
        settings.rows, settings.columns = area
        gotoxy(1, 1)


def gotoxy(x: int, y: int) -> None:
    """Move the cursor within the window, counting from 1. A place outside it is ignored."""
    x, y = ints("gotoxy", x, y)
    # Borland adds and compares in single bytes.
    row, column = settings.rows.start + y - 1 & 0xFF, settings.columns.start + x - 1 & 0xFF
    if row in settings.rows and column in settings.columns:
        pc.video.move_cursor(row, column)


def wherex() -> int:
    """The cursor's column in the window."""
    return pc.video.column - settings.columns.start + 1


def wherey() -> int:
    """The cursor's row in the window."""
    return pc.video.row - settings.rows.start + 1


def gettextinfo() -> text_info:
    """The window, colours, mode and cursor."""
    rows, columns, mode = settings.rows, settings.columns, settings.mode
    corners = columns.start + 1, rows.start + 1, columns.stop, rows.stop
    cursor = wherex() & 0xFF, wherey() & 0xFF
    return text_info(*corners, settings.attribute, NORMAL, settings.number, mode.rows, mode.columns, *cursor)


def textattr(newattr: int) -> None:
    """Set both colours: ink + 16 * paper, plus BLINK."""
    settings.attribute = ints("textattr", newattr)[0] & 0xFF


def textcolor(newcolor: int) -> None:
    """Set the ink, to which BLINK may be added."""
    textattr(settings.attribute & _BACKGROUND | ints("textcolor", newcolor)[0] & ~_BACKGROUND)


def textbackground(newcolor: int) -> None:
    """Set the paper, one of the eight dark colours."""
    textattr(settings.attribute & ~_BACKGROUND | ints("textbackground", newcolor)[0] << 4 & _BACKGROUND)


def highvideo() -> None:
    """Make the ink bright."""
    settings.attribute |= _BRIGHT


def lowvideo() -> None:
    """Make the ink dark."""
    settings.attribute &= ~_BRIGHT


def normvideo() -> None:
    """Go back to light grey on black."""
    settings.attribute = NORMAL


def _setcursortype(cur_t: int) -> None:
    """Hide the cursor, or make it a block or the usual line."""
    mode = pc.video.mode
    shapes = {_NOCURSOR: range(0), _SOLIDCURSOR: range(mode.cell_height)}
    pc.video.cursor_lines = shapes.get(ints("_setcursortype", cur_t)[0], mode.cursor_lines)
