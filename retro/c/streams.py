"""What `cout` and `cin` need beyond printf and scanf, into which a port turns them."""

from retro.c.strings import Buffer, strcpy
from retro.clib import formatting
from retro.clib.terminal import stdin
from retro.machine import pc

__all__ = ["cin_get", "cin_getline", "cin_ignore", "setprecision", "shown"]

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
