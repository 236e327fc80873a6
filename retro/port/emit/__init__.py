"""Stage 4: write the Python."""

from retro.port.analyse import Facts
from retro.port.emit.module import ModuleWriter
from retro.port.emit.names import Names
from retro.port.emit.page import Page
from retro.port.tree import Program


def emit(program: Program, facts: Facts, source_name: str) -> Page:
    """Which of Python's names the port needs is known only afterwards. If the author has one, go again."""
    names = Names(program, facts, {})
    page = ModuleWriter(program, facts, names).write(source_name)
    if names.clash():
        page = ModuleWriter(program, facts, Names(program, facts, names.borrowed)).write(source_name)
    return page
