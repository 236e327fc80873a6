"""Stage 1: from a source file to a typed tree, with libclang as the parser and preprocessor."""

from pathlib import Path

from retro.port.parse import compiler
from retro.port.parse.program import ProgramReader
from retro.port.tree import Function, Program


def parse(path: Path) -> tuple[Program, dict[str, Function]]:
    """The program, and the library's functions by name."""
    reader = ProgramReader(compiler.compile_program(path))
    return reader.read(), reader.symbols.library
