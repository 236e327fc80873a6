"""Python values as the C types that the headers take."""

import codecs
import math
from numbers import Real

Text = str | bytes | bytearray

# The pictures that the PC shows for control characters, which Python's codec leaves out.
_PICTURES = "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
_CODES = {ord(character): code for code, character in enumerate(bytes(range(256)).decode("cp437"))}
_CODES |= {ord(picture): code for code, picture in enumerate(_PICTURES, 1)} | {ord("⌂"): 127}


def whole(call: str, value: object) -> int:
    """A number with its fraction dropped. Infinities and NaN give 0, as the low bits of the 8087's answer do."""
    if isinstance(value, int):
        return int(value)
    if isinstance(value, float | Real):
        return int(float(value)) if math.isfinite(value) else 0
    raise TypeError(f"{call}() takes a number, not {type(value).__name__}")


def ints(call: str, *values: object) -> list[int]:
    """Arguments as 16-bit C ints."""
    return [(whole(call, value) + 0x8000 & 0xFFFF) - 0x8000 for value in values]


def encode(text: str) -> bytes:
    """Code page 437, with `?` for what it lacks."""
    return codecs.charmap_encode(text, "replace", _CODES)[0]


def string(call: str, text: object) -> bytes:
    """An argument as a C string, which ends at the first NUL."""
    if isinstance(text, str):
        text = encode(text)
    if isinstance(text, bytes | bytearray):
        return bytes(text).partition(b"\0")[0]
    raise TypeError(f"{call}() takes a string, not {type(text).__name__}")
