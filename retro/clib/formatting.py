"""Borland's printf formats."""

import math
import re
import sys
from collections.abc import Iterable, Iterator
from numbers import Real

from retro.clib import values
from retro.errors import RetroError

MAX_FIELD = 32767

# The last alternative is a broken conversion, from which on Borland prints the format as it stands.
CONVERSION = re.compile(
    rb"%(?:%|(?P<flags>[-+ #0]*+)(?P<width>\*|\d{0,9})(?:\.(?P<precision>\*|\d{0,9}))?"
    rb"(?P<size>[hlLFN]*+)(?P<kind>[diuoxXfeEgGcsp])|.*)",
    re.DOTALL,
)


def render(call: str, template: object, arguments: Iterable[object]) -> bytes:
    remaining = iter(arguments)
    return CONVERSION.sub(lambda match: _convert(call, match, remaining), values.string(call, template))


def _convert(call: str, match: re.Match[bytes], arguments: Iterator[object]) -> bytes:
    if not match["kind"]:
        return b"%" if match[0] == b"%%" else match[0]

    def argument() -> object:
        for value in arguments:
            return value
        raise TypeError(f"{call}() has no argument for {match[0].decode()}")

    def field(text: bytes | None, default: int) -> int:
        size = values.ints(call, argument())[0] if text == b"*" else int(text or default)
        if size > MAX_FIELD:
            raise RetroError(f"{call}(): {match[0].decode()} is wider than {MAX_FIELD} characters")
        return size

    flags, kind = match["flags"].decode(), match["kind"].decode()
    width, precision = field(match["width"], 0), field(match["precision"], -1)
    value = argument()
    prefix, zeros = "", "0" in flags
    if kind == "c":
        body, zeros = bytes([values.character(call, value)]), False
    elif kind == "s":
        text = values.string(call, "(null)" if value is None else value)
        body, zeros = text[:precision] if precision >= 0 else text, False
    elif kind in "feEgG":
        prefix, body = _real(call, value, kind, flags, 6 if precision < 0 else precision)
    else:
        bits = 32 if b"l" in match["size"].lower() else 16
        prefix, body = _integer(values.whole(call, value), bits, kind, flags, precision)
        zeros &= precision < 0
    if "-" in flags or width < 0:
        return (prefix.encode() + body).ljust(abs(width))
    return (prefix.encode() + body.rjust(zeros * width - len(prefix), b"0")).rjust(width)


def _sign(negative: bool, flags: str) -> str:
    return "-" if negative else "+" if "+" in flags else " " if " " in flags else ""


def _integer(number: int, bits: int, kind: str, flags: str, precision: int) -> tuple[str, bytes]:
    number = values.wrap(number, bits, signed=kind in "di")
    if kind == "p":
        return "", b"%04X" % number
    digits = format(abs(number), "d" if kind in "diu" else kind) if number or precision else ""
    if kind in "diu":
        sign = _sign(number < 0, flags)
        return sign, digits.zfill(precision - len(sign)).encode()  # Borland counts the sign as a digit
    digits = digits.zfill(precision)
    if "#" not in flags or not number:
        return "", digits.encode()
    return ("0" + kind if kind in "xX" else "" if digits[0] == "0" else "0"), digits.encode()


def _real(call: str, value: object, kind: str, flags: str, precision: int) -> tuple[str, bytes]:
    number = float(value) if isinstance(value, Real) else values.whole(call, value)
    if not math.isfinite(number):
        return "-" if number < 0 else "+", b"NAN" if math.isnan(number) else b"INF"
    size, point = abs(number), "#" if "#" in flags else ""
    if kind == "f":
        text = _fixed(size, precision, point)
    elif kind in "eE":
        text = f"{size:{point}.{precision}e}"
    else:
        text = _general(size, precision or 1, point)
    return _sign(number < 0, flags), (text.upper() if kind in "EG" else text).encode()


def _fixed(size: float, precision: int, point: str) -> str:
    if precision <= sys.float_info.dig and size * 10**precision < 10**sys.float_info.dig:
        # Borland scales before it rounds, which makes 2.675 into 2.68.
        size = round(size * 10**precision) / 10**precision
    return f"{size:{point}.{precision}f}"


def _general(size: float, precision: int, point: str) -> str:
    rounded = f"{size:.{precision - 1}e}"
    if int(rounded.partition("e")[2]) == precision:  # Borland turns to exponents one digit late
        return f"{float(rounded):{point}.0f}"
    return f"{size:{point}.{precision}g}"
