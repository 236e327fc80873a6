"""Where clang is stricter than Borland, small edits that change no meaning and no line number."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from retro.port.parse.libclang import file_of
from retro.port.parse.sources import Source

# Clang takes a name with this prefix for another; the readers take it for the same.
ALIAS = "__own_"

_HARMLESS = re.compile("cannot jump from")  # over an initialization, in C++
_ERROR = 3


class Edit(NamedTuple):
    source: Source
    start: int
    end: int
    text: str


def own_name(name: str) -> str:
    return name.replace(ALIAS, "")


def matters(diagnostic: Any) -> bool:
    return bool(diagnostic.severity >= _ERROR and not _HARMLESS.match(diagnostic.spelling))


def explain(error: Any) -> str:
    if re.search(r"'(i|o)?fstream'|'ios'", error.spelling):
        return "C++ file streams and ios flags are not supported"
    if "UTF-8" in error.spelling:
        return "a character that C does not know, outside any string or comment"
    return own_name(re.sub(r"^'(\w+)' is unavailable", r"\1()", error.spelling))


def repair(errors: list[Any], sources: dict[str, Source], headers: dict[str, Source]) -> bool:
    """Make the edits that these errors call for, and say whether there were any."""
    edits = {edit for error in errors for edit in _edits(error, sources, headers)}
    for source, start, end, text in sorted(edits, key=lambda edit: edit[1:], reverse=True):
        source.text = source.text[:start] + text + source.text[end:]
    return bool(edits)


def _edits(error: Any, sources: dict[str, Source], headers: dict[str, Source]) -> Iterator[Edit]:
    source = sources.get(file_of(error.location))
    if source is None:
        return
    message, offset = error.spelling, error.location.offset
    notes = [note.location for note in error.children if re.match("previous|.*declared here", note.spelling)]
    ours = [note for note in notes if file_of(note) in headers]
    name = next(iter(re.findall(r"'(\w+)'", message)), "")
    if ours and "unavailable" not in message:  # the program has its own use for a name of the library's
        header, start = headers[file_of(ours[0])], ours[0].offset
        if not header.text.startswith(ALIAS, start):
            yield Edit(header, start, start, f"{ALIAS}{ALIAS}")
    elif message.startswith("conflicting types") and re.compile(rf"{name}\s*\(").match(source.text, offset):
        yield Edit(source, offset, offset, ALIAS)  # a function was called, or declared, as something else
    elif message.startswith("a type specifier is required"):
        yield Edit(source, offset, offset, "int ")
    elif message.startswith("'long float'") and source.text.startswith("long", offset):
        yield Edit(source, offset, source.text.index("float", offset) + len("float"), "double")
    elif re.match(r"\\[xuU] used with no following|incomplete universal", message):
        yield Edit(source, offset, offset + source.text.startswith("\\", offset), "")  # as in "c:\users"
    elif tag := re.search(r"incomplete type 'enum (\w+)'", message):  # Borland took any tag for an int
        for match in re.finditer(rf"\benum[ \t]+{tag[1]}\b", source.text):
            yield Edit(source, *match.span(), "int")
    elif message.startswith("use of undeclared identifier"):
        yield from _leaked_counter(source, name, offset)


def _leaked_counter(source: Source, name: str, offset: int) -> Iterator[Edit]:
    """In early C++ the `i` of `for (int i = 0; ...)` lived on after its loop."""
    declaration = (
        rf"\bfor\s*\(\s*((?:(?:register|unsigned|int|long|char|float|double)\s+)+)([^;]*\b)?{name}\s*="
    )
    if loops := list(re.compile(declaration).finditer(source.text, 0, offset)):
        loop = loops[-1]
        initial = source.text[loop.end(1) : source.text.index(";", loop.end())]
        names = ", ".join(re.findall(r"(?:^|,)\s*(\w+)", initial))
        # After the last statement or brace, since the loop may itself be the body of another.
        start = _statement_start(source.text, loop.start())
        yield Edit(source, start, start, f"{loop[1].strip()} {names};")
        yield Edit(source, loop.start(1), loop.end(1), "")


def _statement_start(text: str, offset: int) -> int:
    depth = 0
    for match in reversed(
        list(re.compile(r"//.*|/\*(?s:.*?)\*/|\"(?:\\.|.)*?\"|[;{}()]").finditer(text, 0, offset))
    ):
        depth += (match[0] == ")") - (match[0] == "(")
        if match[0] in ";{}" and not depth and not text[match.end() : offset].lstrip().startswith("else"):
            return match.end()
    return offset
