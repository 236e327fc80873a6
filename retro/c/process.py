"""Ending the program, and what it may ask of DOS and of stdlib.h beyond the headers."""

import sys
from collections.abc import Callable
from functools import cmp_to_key
from typing import NoReturn

from retro.c.pointers import Pointer
from retro.c.strings import String, text
from retro.c.structs import assign, copy
from retro.clib import terminal
from retro.conio import clrscr, getch

__all__ = ["EXIT_FAILURE", "EXIT_SUCCESS", "abort", "allow_deep_recursion", "exit", "qsort", "system"]

EXIT_SUCCESS, EXIT_FAILURE = 0, 1
MAX_DEPTH = 400_000  # enough to flood the whole screen one pixel a call


def exit(status: int | None = 0) -> NoReturn:
    sys.exit((status or 0) & 0xFF)


def abort() -> NoReturn:
    terminal.write(b"Abnormal program termination\n")
    exit(3)


def allow_deep_recursion() -> None:
    """Python stops at a thousand calls within calls, long before Turbo C did."""
    sys.setrecursionlimit(MAX_DEPTH)


def system(command: String) -> int:
    """DOS's `cls` and `pause`. Nothing reaches the host's shell."""
    match text(command).strip().lower():
        case "cls":
            clrscr()
        case "pause":
            terminal.write(b"Press any key to continue . . .\n")
            getch()
        case _:
            terminal.write(b"Bad command or file name\n")
    return 0


def qsort(base: Pointer, count: int, size: int, compare: Callable[[Pointer, Pointer], int]) -> None:
    """Equal elements keep their order, where Borland's may swap them."""
    order = sorted((base + index for index in range(count)), key=cmp_to_key(compare))
    structs = count > 0 and hasattr(base[0], "__dataclass_fields__")
    for index, item in enumerate([copy(old[0]) if structs else old[0] for old in order]):
        if structs:
            assign(base[index], item)
        else:
            base[index] = item
