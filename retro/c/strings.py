"""Turbo C's string.h.

A string that is only ever handled whole is a `str`. One that the program takes apart is a `bytearray`
in code page 437, ended by a zero, or a `Pointer` into one. These functions read all three.
"""

import ctypes
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from retro.c.pointers import FieldPointer, Pointer
from retro.clib import values
from retro.machine import pc

__all__ = [
    "chars", "strcat", "strchr", "strcmp", "strcmpi", "strcpy", "strcspn", "strdup", "stricmp", "strlen",
    "strlwr", "strncat", "strncmp", "strncmpi", "strncpy", "strnicmp", "strnset", "strpbrk", "strrchr",
    "strrev", "strset", "strspn", "strstr", "strtok", "strupr", "text",
]  # fmt: skip

String = str | bytearray | Pointer
Buffer = bytearray | Pointer


def encoded(s: Any) -> bytes:
    """The bytes before the zero."""
    if isinstance(s, FieldPointer):
        s = bytes([s[0] & 0xFF])
    elif isinstance(s, Pointer):
        s = bytes(s.items[s.index :])
    elif isinstance(s, ctypes.Array):  # in a union
        s = bytes(s)
    return values.string("text", s)


def text(s: String | None) -> str:
    """Any string as a `str`."""
    return "(null)" if s is None else encoded(s).decode("cp437")


def chars(s: String = "", size: int | None = None) -> bytearray:
    """A new char array that starts with this text."""
    data = values.encode(s) if isinstance(s, str) else encoded(s)
    return bytearray(data + b"\0" if size is None else data[:size].ljust(size, b"\0"))


def _put(target: Buffer, data: bytes) -> None:
    """An array that is too short grows. Under DOS the text ran on over whatever came next."""
    place = Pointer(target)
    if isinstance(place.items, bytearray):
        place.items[place.index : place.index + len(data)] = data
    else:
        for offset, byte in enumerate(data[: len(place.items) - place.index]):
            place[offset] = byte


def strlen(s: String) -> int:
    return len(encoded(s))


def strcpy(target: Buffer, source: String) -> None:
    _put(target, encoded(source) + b"\0")


def strcat(target: Buffer, source: String) -> None:
    strcpy(Pointer(target, strlen(target)), source)


def strncpy(target: Buffer, source: String, size: int) -> Buffer:
    _put(target, encoded(source)[:size].ljust(size, b"\0"))
    return target


def strncat(target: Buffer, source: String, size: int) -> Buffer:
    strcat(target, text(source)[:size])
    return target


def strnset(target: Buffer, character: int, size: int) -> Buffer:
    _put(target, bytes([character & 0xFF]) * min(size, strlen(target)))
    return target


def strset(target: Buffer, character: int) -> Buffer:
    return strnset(target, character, strlen(target))


strdup = text


def strupr(s: String) -> str:
    """The text in capitals. Only A to Z change."""
    return encoded(s).upper().decode("cp437")


def strlwr(s: String) -> str:
    """The text in small letters. Only A to Z change."""
    return encoded(s).lower().decode("cp437")


def strrev(s: String) -> str:
    """The text backwards."""
    return text(s)[::-1]


def strcmp(first: String, second: String) -> int:
    """The difference between the first two characters that differ."""
    return next((a - b for a, b in zip_longest(encoded(first), encoded(second), fillvalue=0) if a != b), 0)


def strncmp(first: String, second: String, size: int) -> int:
    return strcmp(text(first)[:size], text(second)[:size])


def stricmp(first: String, second: String) -> int:
    return strcmp(strupr(first), strupr(second))


def strnicmp(first: String, second: String, size: int) -> int:
    return strncmp(strupr(first), strupr(second), size)


strcmpi, strncmpi = stricmp, strnicmp


def _found(s: Buffer, index: int) -> Pointer | None:
    return Pointer(s, index) if index >= 0 else None


def strchr(s: Buffer, character: int) -> Pointer | None:
    return _found(s, (encoded(s) + b"\0").find(character & 0xFF))


def strrchr(s: Buffer, character: int) -> Pointer | None:
    return _found(s, (encoded(s) + b"\0").rfind(character & 0xFF))


def strstr(s: Buffer, part: String) -> Pointer | None:
    return _found(s, encoded(s).find(encoded(part)))


def _span(s: String, members: String, *, inside: bool) -> int:
    data, listed = encoded(s), encoded(members)
    ends: Iterator[int] = (index for index, byte in enumerate(data) if (byte in listed) != inside)
    return next(ends, len(data))


def strspn(s: String, members: String) -> int:
    return _span(s, members, inside=True)


def strcspn(s: String, members: String) -> int:
    return _span(s, members, inside=False)


def strpbrk(s: Buffer, members: String) -> Pointer | None:
    index = strcspn(s, members)
    return Pointer(s, index) if index < strlen(s) else None


_untokenized: list[Pointer] = []
pc.on_reset(_untokenized.clear)


def strtok(s: Buffer | None, separators: String) -> Pointer | None:
    rest = Pointer(s) if s is not None else _untokenized[0] if _untokenized else Pointer(chars())
    token = rest + strspn(rest, separators)
    end = token + strcspn(token, separators)
    _untokenized[:] = [end + bool(end[0])]
    end[0] = 0
    return token if token < end else None
