"""Reading the body of a function."""

import re
from collections.abc import Iterator
from itertools import count, zip_longest
from typing import Any

from clang.cindex import StorageClass

from retro.port import build
from retro.port.constants import value_of
from retro.port.parse import libclang
from retro.port.parse.comments import Comments
from retro.port.parse.expressions import ExpressionReader
from retro.port.parse.libclang import Cursor, Kind, children
from retro.port.parse.symbols import is_reference
from retro.port.refusal import Line, Refusal, at
from retro.port.tree import *
from retro.port.types import VOID, Array, Type

_GAP = r"(?:\s|\\\n|/\*(?s:.*?)\*/|//.*)*+"
# Clang leaves a for's empty clauses out, and does not say which they were.
_FOR = re.compile(rf"""for{_GAP}\({_GAP}((?:'\\?.'|"[^"]*"|[^;])*+);{_GAP}(;?)""")
_TAGS = (Kind.STRUCT_DECL, Kind.UNION_DECL, Kind.ENUM_DECL)


def _needs_a_running_program(node: Expr) -> bool:
    return isinstance(node, Update) or (isinstance(node, Var) and not node.variable.lasting)


class StatementReader:
    def __init__(self, reader: ExpressionReader, comments: Comments) -> None:
        self._reader, self._comments = reader, comments
        self._unit, self._symbols = reader.unit, reader.symbols
        self.top_level: list[Statement] = []  # types and statics move out of their functions
        self._numbers = count(1)
        self._scope: tuple[int, ...] = ()
        self._result: Type = VOID
        self._around: list[Loop | Block] = []
        self._switches: list[Switch] = []

    def body(self, function: Function, cursor: Cursor) -> None:
        self._result = function.result
        function.body = self._block(cursor)

    def declaration(self, cursor: Cursor) -> list[Statement]:
        """One inside or outside a function."""
        line = self._unit.line(cursor.location)
        if cursor.kind in _TAGS and cursor.is_definition():
            self._tag(cursor, line)
        if cursor.kind != Kind.VAR_DECL:
            return []
        variable = self._symbols.variable(cursor, self._scope)
        variable.type = self._with_named_lengths(variable.type, cursor)
        initializer = libclang.initializer(cursor)
        statement: Statement = Declare(line, variable)
        if initializer is not None and is_reference(cursor):
            statement = Assign(
                line, [build.var(variable)], build.address(self._reader.read(initializer)), True
            )
        elif initializer is not None and not libclang.is_construction(libclang.bare(initializer)):
            value = self._reader.initial_value(initializer, variable.type)
            statement = Assign(line, [build.var(variable)], value, initial=True)
        elif cursor.storage_class == StorageClass.EXTERN:
            return []
        if variable.lasting and any(map(_needs_a_running_program, nodes(*statement.parts()))):
            raise Refusal(
                "the first value of a global or static variable must not depend on locals or assign"
            )
        if variable.lasting and self._scope:
            self.top_level.append(statement)
            return []
        return [statement]

    def _with_named_lengths(self, type: Type, declaration: Cursor) -> Type:
        """Clang lists the lengths from the last to the first, and then any initializer."""
        arrays = []
        while isinstance(type, Array):
            arrays.append(type)
            type = type.element
        lengths = (
            [part for part in libclang.operands(declaration) if part.kind != Kind.INIT_LIST_EXPR]
            if arrays
            else []
        )
        for array, length in zip_longest(reversed(arrays), lengths[: len(arrays)]):
            written = self._reader.read(length) if length is not None else None
            named = (
                written
                and value_of(written) == array.length
                and any(isinstance(n, Named) for n in nodes(written))
            )
            type = Array(type, array.length, written if named else array.written)
        return type

    def _tag(self, cursor: Cursor, line: Line) -> None:
        for part in children(cursor):
            if part.kind == Kind.ENUM_CONSTANT_DECL:
                self.top_level += self._comments.before(part.location)
                place = self._unit.line(part.location)
                self.top_level.append(Define(place, self._symbols.enumerator(part)))
            elif part.kind == Kind.FIELD_DECL:
                self.top_level += [
                    comment for comment in self._comments.before(part.location) if comment.text
                ]
                member = self._symbols.field(part)
                member.type = self._with_named_lengths(member.type, part)
                member.comment = "".join(note.text for note in self._comments.rest_of_line(part.location))
            elif part.kind in _TAGS:
                self.declaration(part)
        if cursor.kind != Kind.ENUM_DECL:
            self.top_level.append(Define(line, self._symbols.record(cursor)))

    def _block(self, cursor: Cursor) -> list[Statement]:
        """Braces leave no trace: each variable already knows its scope."""
        return [*self._statement(cursor), *self._comments.rest_of_line(cursor.extent.end)]

    def _statement(self, cursor: Cursor) -> Iterator[Statement]:
        start = cursor.extent.start
        yield from self._comments.before(start)
        with at(line := self._unit.line(start)):
            yield from self._read(cursor, line)

    def _test(self, cursor: Cursor) -> Expr:
        with at(self._unit.line(cursor.location)):
            if not cursor.kind.is_expression():
                raise Refusal("a declaration in a condition is not supported")
            return build.decay(self._reader.read(cursor))

    def _read(self, cursor: Cursor, line: Line) -> Iterator[Statement]:
        if cursor.kind.is_expression():
            yield Evaluate(line, self._reader.read(cursor))
            return
        parts = children(cursor)
        match cursor.kind:
            case Kind.COMPOUND_STMT:
                yield from self._scoped(parts, cursor.extent.end)
            case Kind.DECL_STMT:
                for part in parts:
                    yield from self._comments.before(part.location) if part.kind == Kind.VAR_DECL else []
                    yield from self.declaration(part)
            case Kind.IF_STMT:
                yield If(line, self._test(parts[0]), *map(self._block, parts[1:]))
            case Kind.WHILE_STMT:
                yield self._loop(Loop(line, self._test(parts[0])), parts[-1])
            case Kind.DO_STMT:
                loop, end = self._loop(Loop(line), parts[0]), self._unit.line(parts[1].location)
                loop.step = [If(end, build.negation(self._test(parts[1])), [Jump(end, loop)])]
                yield loop
            case Kind.FOR_STMT:
                yield from self._for(cursor, parts, line)
            case Kind.SWITCH_STMT:
                yield self._switch(parts, line)
            case Kind.CASE_STMT | Kind.DEFAULT_STMT:
                value = self._reader.read(parts[0]) if cursor.kind == Kind.CASE_STMT else None
                self._switches[-1].cases.append(case := Case(line, f"case {next(self._numbers)}", value))
                yield case
                yield from self._statement(parts[-1])
            case Kind.BREAK_STMT:
                yield Jump(line, self._around[-1])
            case Kind.CONTINUE_STMT:
                yield Jump(line, [loop for loop in self._around if isinstance(loop, Loop)][-1], again=True)
            case Kind.RETURN_STMT:
                values = [build.convert(self._reader.read(part), self._result) for part in parts]
                if self._result == VOID:
                    yield from (Evaluate(line, value) for value in values)
                yield Return(line, [] if self._result == VOID else values)
            case Kind.LABEL_STMT:
                yield Label(line, cursor.spelling)
                yield from self._statement(parts[-1])
            case Kind.GOTO_STMT:
                yield Goto(line, parts[0].spelling)
            case Kind.NULL_STMT:
                pass
            case _:
                raise Refusal("this kind of statement is not supported")

    def _scoped(self, parts: list[Cursor], end: Any) -> Iterator[Statement]:
        self._scope += (next(self._numbers),)
        for part in parts:
            yield from self._statement(part)
        self._scope = self._scope[:-1]
        yield from self._comments.before(end)

    def _loop(self, loop: Loop, body: Cursor) -> Loop:
        self._around.append(loop)
        loop.body = self._block(body)
        self._around.pop()
        return loop

    def _for(self, cursor: Cursor, parts: list[Cursor], line: Line) -> Iterator[Statement]:
        location = libclang.spelled_at(cursor)
        header = _FOR.match(self._unit.text_at(location), location.offset)
        if header is None:
            raise Refusal("a macro that stands for only the word `for` is not supported")
        *clauses, body = parts
        self._scope += (next(self._numbers),)
        if header[1]:
            yield from self._statement(clauses.pop(0))
        loop = Loop(line, None if header[2] else self._test(clauses.pop(0)))
        loop.step = [Evaluate(line, self._reader.read(clause)) for clause in clauses]
        yield self._loop(loop, body)
        self._scope = self._scope[:-1]

    def _switch(self, parts: list[Cursor], line: Line) -> Block:
        switch = Switch(line, build.promoted(self._test(parts[0])), [], [])
        self._around.append(block := Block(line, [switch]))
        self._switches.append(switch)
        switch.body = self._block(parts[-1])
        self._switches.pop()
        self._around.pop()
        return block
