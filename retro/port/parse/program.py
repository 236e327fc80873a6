"""Reading the top level of a program, in the order of its source."""

import re
from collections.abc import Iterator

from retro.errors import RetroError
from retro.port.parse.comments import Comments
from retro.port.parse.compiler import Unit
from retro.port.parse.expressions import ExpressionReader
from retro.port.parse.libclang import Cursor, Kind, children
from retro.port.parse.macros import Macro, Macros
from retro.port.parse.repairs import ALIAS
from retro.port.parse.statements import StatementReader
from retro.port.parse.symbols import Symbols
from retro.port.refusal import at
from retro.port.tree import *
from retro.port.types import VOID

_LINKAGE = (Kind.LINKAGE_SPEC, Kind.UNEXPOSED_DECL)
# Our macros and the later stages write calls to these.
_IMPLIED = {"printf", "scanf", "sprintf", "strlen", "getchar", "putchar", "free", "exit", "abort", "int86"}


def _top_level(cursor: Cursor) -> Iterator[Cursor]:
    for child in children(cursor):
        yield from _top_level(child) if child.kind in _LINKAGE else [child]


class ProgramReader:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self.symbols, self._macros, self._comments = Symbols(unit), Macros(unit), Comments(unit)
        self._statements = StatementReader(ExpressionReader(unit, self.symbols, self._macros), self._comments)
        self._items = self._statements.top_level
        self._defined_macros: list[tuple[Define, Macro]] = []

    def read(self) -> Program:
        own = self._own_cursors()
        functions = {}
        for position, cursor in enumerate(
            own
        ):  # first, because a function may be called before it is defined
            if cursor.kind == Kind.FUNCTION_DECL and cursor.is_definition():
                with at(self._unit.line(cursor.location)):
                    functions[position] = self.symbols.define_function(cursor)
        macros = [
            (cursor.location, self._macros.define(cursor))
            for cursor in own
            if cursor.kind == Kind.MACRO_DEFINITION
        ]
        pending = [(location, macro) for location, macro in macros if macro and macro.line]
        for position, cursor in enumerate(own):
            if cursor.kind.is_declaration() and self._unit.source_at(start := cursor.extent.start):
                while due := next((pair for pair in pending if _precedes(pair[0], start)), None):
                    pending.remove(due)
                    self._macro(*due)
                self._items += self._comments.before(start)
                with at(self._unit.line(cursor.location)):
                    self._declaration(cursor, functions.get(position))
        for due in pending:
            self._macro(*due)
        return self._program(list(functions.values()))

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

    def _macro(self, location: Cursor, macro: Macro) -> None:
        assert macro.line
        self._items += self._comments.before(location)
        self._items.append(define := Define(macro.line, Constant(macro.name, Null(VOID), macro.line)))
        self._defined_macros.append((define, macro))
        if words := self._comments.rest_of_line(location):
            self._items.append(Comment(macro.line, words, trailing=True))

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

    def _program(self, functions: list[Function]) -> Program:
        for define, macro in self._defined_macros:
            if constant := macro.constant or macro.unused_constant():
                define.item = constant
            else:
                self._items.remove(define)
        main = next((function for function in functions if function.name == "main"), None)
        if main is None:
            raise RetroError(f"{next(iter(self._unit.sources.values())).name}:1: the program has no main()")
        ours = [Declare(main.line, variable) for variable in self.symbols.undeclared]
        return Program([*self._items, *ours, *self._comments.remaining()], functions, main)


def _precedes(macro: Cursor, declaration: Cursor) -> bool:
    return bool(macro.file.name == declaration.file.name and macro.offset < declaration.offset)
