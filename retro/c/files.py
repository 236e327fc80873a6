"""The file calls of Turbo C's stdio.h. Text files have CR LF line ends, and stop at Ctrl-Z."""

import re
from os import SEEK_CUR, SEEK_END, SEEK_SET
from typing import IO, Any

from retro.c.disk import disk
from retro.c.memory import Block, load, store
from retro.c.strings import Buffer, String, encoded, strcpy, text
from retro.clib import formatting, scanning, terminal
from retro.clib.scanning import EOF, Source
from retro.clib.values import Text

__all__ = [
    "FILE", "SEEK_CUR", "SEEK_END", "SEEK_SET", "fclose", "fcloseall", "feof", "ferror", "fgetc", "fgets",
    "fopen", "fprintf", "fputc", "fputs", "fread", "fscanf", "fseek", "ftell", "fwrite", "getc", "getw",
    "putc", "putw", "remove", "rename", "rewind", "stderr", "stdout", "ungetc", "unlink",
]  # fmt: skip

_CTRL_Z = b"\x1a"


class FILE(Source):
    def __init__(self, file: IO[bytes], *, binary: bool) -> None:
        super().__init__(refill=self._next_byte)
        self.file, self.binary = file, binary
        self.ended = self.failed = False
        self._peeked_at = 0

    def _next_byte(self) -> bytes:
        if self.file.closed or not self.file.readable():
            self.failed = True
            return b""
        self._peeked_at = self.file.tell()
        byte = self.file.read(1)
        while byte == b"\r" and not self.binary:
            byte = self.file.read(1)
        if byte == _CTRL_Z and not self.binary:
            self.file.seek(-1, SEEK_CUR)
            byte = b""
        self.ended = not byte
        return byte

    def tell(self) -> int:
        return self._peeked_at if self.data[self.position :] else self.file.tell()

    def seek(self, offset: int) -> None:
        self.file.seek(offset)
        self.discard()
        self.ended = False

    def write(self, data: bytes) -> bool:
        if self.file.closed or not self.file.writable():
            self.failed = True
            return False
        self.seek(self.tell())
        self.file.write(data if self.binary else data.replace(b"\n", b"\r\n"))
        self.file.flush()  # a program that is stopped never closes its files
        return True


class _Screen(Source):
    def write(self, data: bytes) -> bool:
        terminal.write(data)
        return True


stdout = stderr = _Screen()
Output = FILE | _Screen


def fopen(path: String, mode: String) -> FILE | None:
    """Open a file in the program's folder; None if that fails."""
    letters = text(mode)
    if not re.match("[rwa]", letters):
        return None
    file = disk.open(text(path), letters[0] + "+" * ("+" in letters))
    return FILE(file, binary="b" in letters) if file else None


def fclose(stream: Source | None) -> int:
    if not isinstance(stream, FILE) or stream.file.closed:
        return EOF
    stream.file.close()
    return 0


def fcloseall() -> int:
    """Nothing is held back, so there is nothing to do."""
    return 0


def feof(stream: Source) -> int:
    return 0x20 * (isinstance(stream, FILE) and stream.ended)


def ferror(stream: Source) -> int:
    return 0x10 * (isinstance(stream, FILE) and stream.failed)


def fgetc(stream: Source) -> int:
    return next(iter(stream.take(most=1)), EOF)


def ungetc(character: int, stream: Source) -> int:
    if character != EOF:
        stream.data, stream.position = bytes([character & 0xFF]) + stream.data[stream.position :], 0
    return character


def fgets(target: Buffer, size: int, stream: Source) -> Buffer | None:
    line = bytearray()
    while len(line) < size - 1 and not line.endswith(b"\n") and (byte := stream.take(most=1)):
        line += byte
    if not line:
        return None
    strcpy(target, line)
    return target


def fscanf(stream: Source, format: Text, *kept: object) -> Any:
    """Read values from a file, as `scanf` does."""
    return scanning.results("fscanf", stream, format, kept)


def fread(block: Block, size: int, count: int, stream: Source) -> int:
    data = stream.take(most=size * count)
    store(block, data)
    return len(data) // max(size, 1)


def getw(stream: Source) -> int:
    data = stream.take(most=2)
    return int.from_bytes(data, "little", signed=True) if len(data) == 2 else EOF


def fputc(character: int, stream: Output) -> int:
    return character & 0xFF if stream.write(bytes([character & 0xFF])) else EOF


def fputs(s: String, stream: Output) -> int:
    return (encoded(s) or b"\0")[-1] if stream.write(encoded(s)) else EOF


def fprintf(stream: Output, format: Text, *arguments: object) -> int:
    data = formatting.render("fprintf", format, arguments)
    return len(data) if stream.write(data) else EOF


def fwrite(block: Block, size: int, count: int, stream: Output) -> int:
    return count if stream.write(load(block, size * count).ljust(size * count, b"\0")) else 0


def putw(number: int, stream: Output) -> int:
    return number if stream.write((number & 0xFFFF).to_bytes(2, "little")) else EOF


getc, putc = fgetc, fputc


def ftell(stream: FILE) -> int:
    return -1 if stream.file.closed else stream.tell()


def fseek(stream: FILE, offset: int, origin: int) -> int:
    if stream.file.closed:
        return -1
    here = stream.tell()
    place = offset + {SEEK_CUR: here, SEEK_END: stream.file.seek(0, SEEK_END)}.get(origin, 0)
    stream.seek(place if place >= 0 else here)
    return -(place < 0)


def rewind(stream: FILE) -> None:
    fseek(stream, 0, SEEK_SET)


def remove(path: String) -> int:
    return disk.remove(text(path)) - 1


unlink = remove


def rename(old: String, new: String) -> int:
    return disk.rename(text(old), text(new)) - 1
