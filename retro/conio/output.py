"""Writing in conio's window.

conio writes and scrolls straight in text memory, which a graphics screen does not show.
It clears through the BIOS, which does show there.
"""

from retro.clib import formatting, values
from retro.clib.values import Text
from retro.conio.settings import gotoxy, settings
from retro.machine import bios, pc
from retro.machine.video import BLANK


def write(text: bytes, *, echo: bool = False) -> None:
    pc.host.mirror(text, echo=echo)
    video, rows, columns = pc.video, settings.rows, settings.columns
    cells = video.cells.data.cast("B")
    row, column = video.row, video.column
    for character in text:
        if character == ord("\n"):
            row += 1
        elif character == ord("\r"):
            column = columns.start
        elif character == ord("\b"):
            column -= column > columns.start
        elif character != ord("\a"):
            at = 2 * (row * video.mode.columns + column)
            if at < len(cells):  # closegraph can leave a screen smaller than conio believes
                cells[at], cells[at + 1] = character, settings.attribute
            column += 1
        if column >= columns.stop:
            row, column = row + 1, columns.start
        if row >= rows.stop:
            _scroll(rows, 1)
            row -= 1
    video.move_cursor(row, column)


def _scroll(rows: range, lines: int) -> None:
    bios.shift(pc.video.block(rows, settings.columns), lines, (BLANK, settings.attribute))


def cputs(str: Text) -> int:
    """Write a string in the window's colours. A newline only moves down: end lines with "\\r\\n"."""
    text = values.string("cputs", str)
    write(text)
    return text[-1] if text else 0


def cprintf(format: Text, *arguments: object) -> int:
    """Write formatted text as `cputs` does, and return its length."""
    text = formatting.render("cprintf", format, arguments)
    write(text)
    return len(text)


def putch(c: int | str) -> int:
    """Write one character as `cputs` does."""
    character = values.character("putch", c)
    write(bytes([character]))
    return character


def clrscr() -> None:
    """Fill the window with the paper colour and put the cursor at its top left."""
    bios.scroll(pc.video, settings.rows, settings.columns, 0, settings.attribute)
    gotoxy(1, 1)


def clreol() -> None:
    """Clear from the cursor to the window's right edge."""
    video = pc.video
    rest = range(video.column, settings.columns.stop)
    bios.scroll(video, range(video.row, video.row + 1), rest, 0, settings.attribute)


def delline() -> None:
    """Delete the cursor's line; those below move up."""
    # printf can leave the cursor below the window; its last line is cleared all the same.
    _scroll(range(min(pc.video.row, settings.rows[-1]), settings.rows.stop), 1)


def insline() -> None:
    """Insert an empty line at the cursor; those below move down."""
    _scroll(range(pc.video.row, max(pc.video.row + 1, settings.rows.stop)), -1)
