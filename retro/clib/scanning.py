"""Borland's scanf formats."""

import ctypes
import re
from collections.abc import Callable, Container, Iterator, Sequence
from typing import Any

from retro.clib import values
from retro.errors import RetroError

EOF = -1
Scanned = int | float | str

DIRECTIVE = re.compile(
    rb"%(?P<skip>\*?)(?P<width>\d{0,9})(?P<size>[hlLFN]*+)(?P<kind>[diuoxXDIUOfeEgGcs]|\[\^?+\]?+[^\]]*\])"
    rb"|(?P<space>\s+)|%?(?P<literal>%|(?<!%).)|%",
    re.DOTALL,
)
_SPACE = b" \t\n\r\v\f"
_NOT_SPACE = set(range(256)) - set(_SPACE)
_DIGITS = {8: b"01234567", 10: b"0123456789", 16: b"0123456789abcdefABCDEF"}
_BASES = {"d": 10, "u": 10, "o": 8, "x": 16, "i": 0}
_scanned = 0


class Source:
    """Bytes to read, which `refill` supplies a piece at a time; an empty piece is the end."""

    def __init__(self, data: bytes = b"", refill: Callable[[], bytes] = bytes) -> None:
        self.data, self.position, self._refill = data, 0, refill

    def peek(self) -> int:
        if self.position >= len(self.data):
            self.data, self.position = self._refill(), 0
        return self.data[self.position] if self.data else EOF

    def take(self, allowed: Container[int] = range(256), most: float = float("inf")) -> bytes:
        taken = bytearray()
        while len(taken) < most and (byte := self.peek()) != EOF and byte in allowed:
            taken.append(byte)
            self.position += 1
        return bytes(taken)

    def discard(self) -> None:
        self.data = b""


def scan(call: str, source: Source, template: object) -> Iterator[Scanned]:
    """The converted values, up to the first that fails."""
    for directive in _directives(call, template):
        if directive["space"]:
            source.take(_SPACE)
        elif directive["literal"]:
            if not source.take(directive["literal"], 1):
                return
        elif (value := _convert(source, directive)) is None:
            return
        elif not directive["skip"]:
            yield value


def results(call: str, source: Source, template: object, kept: Sequence[object]) -> Any:
    """One value a conversion, alone or as a tuple. Where C leaves a variable alone, `kept` has its value."""
    global _scanned
    found: list[object] = list(scan(call, source, template))
    _scanned = len(found) or (0 if source.data else EOF)
    wanted = [d["kind"] for d in _directives(call, template) if d["kind"] and not d["skip"]]
    found += kept[len(found) : len(wanted)]
    found += ["" if kind[:1] in b"s[" else 0 for kind in wanted[len(found) :]]
    return found[0] if len(found) == 1 else tuple(found)


def scanned() -> int:
    """What C's call would have returned for the last scan: how many values it read, or EOF."""
    return _scanned


def _directives(call: str, template: object) -> list[re.Match[bytes]]:
    directives = list(DIRECTIVE.finditer(values.string(call, template)))
    if any(directive[0] == b"%" for directive in directives):
        raise RetroError(f"{call}(): the format {template!r:.60} has a % that starts no conversion")
    return directives


def _convert(source: Source, directive: re.Match[bytes]) -> Scanned | None:
    kind, width = directive["kind"].decode("latin-1"), int(directive["width"] or 0) or float("inf")
    if kind == "c" and not directive["width"]:
        return next(iter(source.take(most=1)), None)
    if kind == "c":
        return source.take(most=width).decode("cp437") or None
    if kind[0] == "[":
        return source.take(_scan_set(directive["kind"][1:-1]), width).decode("cp437") or None
    source.take(_SPACE)
    if kind == "s":
        return source.take(_NOT_SPACE, width).decode("cp437") or None
    field, long = _Field(source, width), b"l" in directive["size"].lower()
    if kind in "feEgG":
        number = _real(field)
        return number if long or number is None else ctypes.c_float(number).value
    number = _integer(field, _BASES[kind.lower()])
    if number is None:
        return None
    return values.wrap(number, 32 if long or kind in "DIUO" else 16, signed=kind in "diDI")


def _scan_set(members: bytes) -> set[int]:
    listed = members.removeprefix(b"^")
    spelled_out = re.sub(rb"(.)-(.)", lambda ends: bytes(range(ends[1][0], ends[2][0] + 1)), listed)
    return set(spelled_out) if listed == members else set(range(256)) - set(spelled_out)


class _Field:
    """As much of a source as a conversion's width allows."""

    def __init__(self, source: Source, width: float) -> None:
        self._source, self._room = source, width

    def take(self, allowed: bytes, most: float = float("inf")) -> bytes:
        taken = self._source.take(allowed, min(most, self._room))
        self._room -= len(taken)
        return taken


def _integer(field: _Field, base: int) -> int | None:
    sign, zero = field.take(b"+-", 1), field.take(b"0", 1)
    if zero and base in (0, 16) and field.take(b"xX", 1):
        base = 16
    base = base or (8 if zero else 10)
    digits = zero + field.take(_DIGITS[base])
    return int(sign + digits[-32:], base) if digits else None  # earlier digits cannot reach the low 32 bits


def _real(field: _Field) -> float | None:
    digits = _DIGITS[10]
    text = field.take(b"+-", 1) + field.take(digits) + field.take(b".", 1)
    text += field.take(digits)
    if not text.strip(b"+-."):
        return None
    if field.take(b"eE", 1):  # a bare "e" is swallowed too
        text += b"e" + field.take(b"+-", 1) + b"0" + field.take(digits)
    return float(text)
