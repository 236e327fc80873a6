"""Reading the top level of a program, in the order of its source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from retro.port.parse.comments import Comments
from retro.port.parse.compiler import Unit
from retro.port.parse.expressions import ExpressionReader
from retro.port.parse.formulas import Formula
from retro.port.parse.libclang import Cursor, Kind, children, file_of
from retro.port.parse.macros import Macro, Macros
from retro.port.parse.repairs import ALIAS
from retro.port.parse.statements import StatementReader
from retro.port.parse.symbols import Symbols
from retro.port.refusal import Refusal, at
from retro.port.tree import *

_LINKAGE = (Kind.LINKAGE_SPEC, Kind.UNEXPOSED_DECL)
# Our macros and the later stages write calls to these.
_IMPLIED = {
    "printf",
    "scanf",
    "sprintf",
    "strlen",
    "getchar",
    "putchar",
    "free",
    "exit",
    "abort",
    "int86",
    "memset",
    "memmove",
    "atof",
    "rand",
}


def _top_level(cursor: Cursor) -> Iterator[Cursor]:
    for child in children(cursor):
        yield from _top_level(child) if child.kind in _LINKAGE else [child]


@dataclass(eq=False)
class _MacroPlace(Statement):
    """Where a macro's definitions will go, once its uses have shown what they are."""

    macro: Macro | Formula
    location: Any

    def precedes(self, other: Any) -> bool:
        return file_of(self.location) == file_of(other) and bool(self.location.offset < other.offset)


class ProgramReader:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self.symbols, self._macros, self._comments = Symbols(unit), Macros(unit), Comments(unit)
        self._statements = StatementReader(ExpressionReader(unit, self.symbols, self._macros), self._comments)
        self._items = self._statements.top_level
        self._unplaced: list[_MacroPlace] = []

    def read(self) -> Program:
        own = self._own_cursors()
        functions = {}
        for position, cursor in enumerate(own):
            # These come first, because a function may be called before it is defined.
            if cursor.kind == Kind.FUNCTION_DECL and cursor.is_definition():
                with at(self._unit.line(cursor.location)):
                    functions[position] = self.symbols.define_function(cursor)
            elif (
                cursor.kind == Kind.MACRO_DEFINITION and (macro := self._macros.define(cursor)) and macro.line
            ):
                self._unplaced.append(_MacroPlace(macro.line, macro, cursor.location))
        for position, cursor in enumerate(own):
            if cursor.kind.is_declaration():
                start = cursor.extent.start
                self._place_macros([place for place in self._unplaced if place.precedes(start)])
                self._items += self._comments.before(start)
                with at(self._unit.line(cursor.location)):
                    self._declaration(cursor, functions.get(position))
        self._place_macros(self._unplaced[:])
        return self._program()

    def _own_cursors(self) -> list[Cursor]:
        """The author's declarations and all macros. The library's functions are noted on the way."""
        texts = [source.text for source in self._unit.sources.values()]
        wanted = {*re.findall(r"\w+", " ".join(texts)), *_IMPLIED}
        own = []
        for cursor in _top_level(self._unit.tree.cursor):
            if cursor.kind == Kind.MACRO_DEFINITION or self._unit.source_at(cursor.location):
                own.append(cursor)
            elif cursor.kind == Kind.FUNCTION_DECL and (
                ALIAS in cursor.spelling or cursor.spelling in wanted
            ):
                self.symbols.declare_library(cursor)
        return own

    def _place_macros(self, places: list[_MacroPlace]) -> None:
        for place in places:
            self._unplaced.remove(place)
            self._items += [
                *self._comments.before(place.location),
                place,
                *self._comments.rest_of_line(place.location),
            ]

    def _declaration(self, cursor: Cursor, function: Function | None) -> None:
        if function is None:
            self._items += self._statements.declaration(cursor)
            return
        lead = len(self._items)
        while lead and isinstance(comment := self._items[lead - 1], Comment) and not comment.trailing:
            lead -= 1
        heading, self._items[lead:] = self._items[lead:], []  # it stays with the function, after any statics
        self._statements.body(function, children(cursor)[-1])
        self._items += [*heading, Define(function.line, function)]

    def _program(self) -> Program:
        items: list[Statement] = []
        for item in self._items:
            items += (
                [Define(item.line, made) for made in item.macro.definitions()]
                if isinstance(item, _MacroPlace)
                else [item]
            )
        functions = [
            item.item for item in items if isinstance(item, Define) and isinstance(item.item, Function)
        ]
        main = next((function for function in functions if function.name == "main"), None)
        if main is None:
            raise Refusal("the program has no main()")
        items += [Declare(main.line, variable) for variable in self.symbols.undeclared]
        return Program([*items, *self._comments.remaining()], functions, main)
