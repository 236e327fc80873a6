"""The articles' printed results, for the DOS screen and for `retro solve` alike."""

from collections.abc import Iterable

from retro.maze.maps import Cell

SCREEN_COLUMNS = 80
_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


def grid(rows: list[bytes], gap: str = " ") -> str:
    return "".join(f"{gap}{gap.join(row.translate(_DIGITS).decode())}\n" for row in rows)


def grid_for_screen(rows: list[bytes]) -> str:
    """A row that wrapped round the screen's edge would be unreadable."""
    height, width = len(rows), len(rows[0])
    if width >= SCREEN_COLUMNS:
        return f"({height} rows of {width} cols, too wide to print here)\n"
    return grid(rows, " " if 2 * width < SCREEN_COLUMNS else "")


def path(cells: Iterable[Cell]) -> str:
    return "the resultant path is \n" + "".join(f"({row},{col})\n" for row, col in cells)


def no_path(start: Cell, end: Cell) -> str:
    return "there is no path from ({},{}) to ({},{})".format(*start, *end)
