"""Running clang as a 16-bit compiler until it accepts the source as Turbo C would."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from clang import cindex

from retro.clib.values import encode
from retro.errors import RetroError
from retro.port import library
from retro.port.parse import repairs, sources
from retro.port.parse.libclang import Kind, children, file_of
from retro.port.parse.sources import INCLUDE, Source
from retro.port.refusal import Line

# The MSP430 has DOS's sizes of int, long and pointer.
_FLAGS = [
    "--target=msp430", "-fsigned-char", "-fpack-struct", "-ffreestanding", "-nostdinc", "-undef",
    "-fno-spell-checking", "-ferror-limit=200", "-Wno-everything", "-Wno-return-type",
    "-Werror=invalid-pp-token",
]  # fmt: skip
_C, _CPP = ["-xc", "-std=gnu89"], ["-xc++", "-std=gnu++98", "-fno-operator-names"]
_ONLY_CPP = re.compile(r"^\s*(cout\s*<<|cin\s*>>|class\s+\w+\s*[{:])", re.MULTILINE)
_MOST_ROUNDS = 20
_CLASS_PARTS = (Kind.CXX_METHOD, Kind.CONSTRUCTOR, Kind.DESTRUCTOR, Kind.CXX_BASE_SPECIFIER)
_TEMPLATES = (Kind.CLASS_TEMPLATE, Kind.FUNCTION_TEMPLATE)


@dataclass
class Unit:
    """A parsed program."""

    tree: Any
    sources: dict[str, Source]  # the author's files
    headers: dict[str, Source]  # ours
    is_cpp: bool

    def source_at(self, location: Any) -> Source | None:
        return self.sources.get(file_of(location))

    def text_at(self, location: Any) -> str:
        source = self.source_at(location) or self.headers.get(file_of(location))
        return source.text if source else ""

    def line(self, location: Any) -> Line:
        source = self.source_at(location)
        return Line(source.name, location.line) if source else Line(next(iter(self.sources.values())).name, 1)


def compile_program(path: Path) -> Unit:
    """The suffix is only a hint: Turbo C++ could be set to take either language under either name."""
    text = "".join(source.text for source in sources.load(path).values())
    is_cpp = path.suffix.lower() == ".cpp" or _ONLY_CPP.search(text) is not None
    try:
        return _compile(path, is_cpp=is_cpp)
    except RetroError as error:
        with suppress(RetroError):
            return _compile(path, is_cpp=not is_cpp)
        raise error from None


def _headers() -> dict[str, Source]:
    texts = {path.name: path.read_text("ascii") for path in INCLUDE.iterdir()}
    texts["constants.inc"] = "".join(
        f"enum {{ {name} = {value} }};\n" for name, value in library.integers().items()
    )
    return {name: Source(name, text) for name, text in texts.items()}


def _compile(path: Path, *, is_cpp: bool) -> Unit:
    unit = Unit(None, sources.load(path), _headers(), is_cpp)
    arguments = [*_FLAGS, *(_CPP if is_cpp else _C), "-include", str(INCLUDE / "library.h")]
    for _ in range(_MOST_ROUNDS):
        # One byte a character keeps clang's offsets true for the text.
        files = [
            (str(INCLUDE / name), encode(source.text))
            for name, source in (unit.sources | unit.headers).items()
        ]
        unit.tree = cindex.Index.create().parse(
            files[0][0], arguments, files, cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
        )
        _refuse_strangers(unit)
        if is_cpp:
            _refuse_classes(unit)
        errors = [error for error in unit.tree.diagnostics if repairs.matters(error)]
        if not errors:
            return unit
        if not repairs.repair(errors, unit.sources, unit.headers):
            break
    first = next((error for error in errors if "not supported" in error.spelling), errors[0])
    raise RetroError(f"{unit.line(first.location)}: {repairs.explain(first)}")


def _refuse_strangers(unit: Unit) -> None:
    for inclusion in unit.tree.get_includes():
        if Path(inclusion.include.name).parent != INCLUDE:
            raise RetroError(f"{unit.line(inclusion.location)}: an #include must name its file plainly")


def _refuse_classes(unit: Unit) -> None:
    for cursor in children(unit.tree.cursor):
        if cursor.kind in _TEMPLATES:
            raise RetroError(f"{unit.line(cursor.location)}: templates are not supported")
        has_methods = cursor.kind == Kind.STRUCT_DECL and any(
            part.kind in _CLASS_PARTS for part in children(cursor)
        )
        if (has_methods or cursor.kind == Kind.CLASS_DECL) and unit.source_at(cursor.location):
            raise RetroError(f"{unit.line(cursor.location)}: classes are not supported")
