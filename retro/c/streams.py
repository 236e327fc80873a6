"""What `cout`, `cin` and `cgets` need beyond printf, scanf and the rest of the headers."""

from retro.c.pointers import Pointer
from retro.c.strings import Buffer, strcpy
from retro.clib import formatting
from retro.clib.terminal import stdin
from retro.conio import cgets
from retro.machine import pc

__all__ = ["cgets_into", "cin_get", "cin_getline", "cin_ignore", "setprecision", "shown"]

_DEFAULT_PRECISION = 6
_precision = _DEFAULT_PRECISION


def setprecision(digits: int) -> None:
    global _precision
    _precision = digits if digits > 0 else _DEFAULT_PRECISION


pc.on_reset(lambda: setprecision(0))


def shown(number: float) -> str:
    """A float as `cout` writes it: so many decimals, less the zeros at their end."""
    kind = "f" if not number or 1e-4 <= abs(number) < 10 ** (_precision + 1) else "e"
    digits, e, exponent = (
        formatting.render("cout", f"%.*{kind}", (_precision, number)).decode().partition("e")
    )
    return digits.rstrip("0").rstrip(".") + e + exponent


def cin_get(target: Buffer, size: int, end: int) -> None:
    """Read up to `end`, and leave that unread."""
    strcpy(target, bytearray(stdin.take(set(range(256)) - {end}, size - 1)))


def cin_getline(target: Buffer, size: int, end: int) -> None:
    cin_get(target, size, end)
    stdin.take([end], 1)


def cin_ignore(count: int, end: int) -> None:
    if len(stdin.take(set(range(256)) - {end}, count)) < count:
        stdin.take(most=1)


def cgets_into(buffer: Pointer) -> Pointer:
    """C's `cgets`: the buffer starts with its room, and gets the length and then the text."""
    line = cgets(buffer[0] - 1)
    buffer[1] = len(line)
    strcpy(buffer + 2, line)
    return buffer + 2
