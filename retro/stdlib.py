"""Turbo C's stdlib.h: its random numbers, and numbers to and from text."""

import numpy as np

from retro.clib import scanning, values
from retro.clib.values import Text
from retro.machine import pc
from retro.time import time

__all__ = [
    "RAND_MAX",
    "atof",
    "atoi",
    "atol",
    "itoa",
    "ltoa",
    "rand",
    "random",
    "randomize",
    "srand",
    "ultoa",
]

RAND_MAX = 0x7FFF
_seed = 1


def srand(seed: int) -> None:
    """Start the sequence that belongs to a 16-bit seed."""
    global _seed
    _seed = values.whole("srand", seed) & 0xFFFF


pc.on_reset(lambda: srand(1))


def rand() -> int:
    """The next of Borland's numbers from 0 to RAND_MAX. Unseeded, they start 346, 130, 10982."""
    global _seed
    _seed = (_seed * 22695477 + 1) & 0xFFFFFFFF
    return _seed >> 16 & RAND_MAX


def random(num: int) -> int:
    """A number from 0 up to, but not including, `num`; 0 if that is 0."""
    return rand() % (abs(values.whole("random", num)) or 1)


def randomize() -> None:
    """Seed the numbers from the clock."""
    srand(time())


def _digits(call: str, value: int, radix: int, bits: int, *, signed: bool) -> str:
    number, base = values.whole(call, value), values.whole(call, radix)
    if not 2 <= base <= 36:
        return ""
    return np.base_repr(values.wrap(number, bits, signed=signed and base == 10), base).lower()


def itoa(value: int, radix: int = 10) -> str:
    """An int as text. Only base 10 has a minus sign."""
    return _digits("itoa", value, radix, 16, signed=True)


def ltoa(value: int, radix: int = 10) -> str:
    """A long as text. Only base 10 has a minus sign."""
    return _digits("ltoa", value, radix, 32, signed=True)


def ultoa(value: int, radix: int = 10) -> str:
    """An unsigned long as text."""
    return _digits("ultoa", value, radix, 32, signed=False)


def _leading(call: str, s: Text, conversion: str) -> float:
    number: float = scanning.results(call, scanning.Source(values.string(call, s)), conversion, ())
    return number


def atoi(s: Text) -> int:
    """The int that a string starts with, or 0."""
    return int(_leading("atoi", s, "%d"))


def atol(s: Text) -> int:
    """The long that a string starts with, or 0."""
    return int(_leading("atol", s, "%ld"))


def atof(s: Text) -> float:
    """The number that a string starts with, or 0."""
    return float(_leading("atof", s, "%lf"))
