"""Reading clang's expressions. Its implicit conversions are passed over, and Borland's put in."""

import codecs
import re
from fractions import Fraction

from retro.port import build
from retro.port.constants import text_of, value_of
from retro.port.parse import libclang, streams
from retro.port.parse.compiler import Unit
from retro.port.parse.libclang import Cursor, Kind, bare, operands
from retro.port.parse.macros import Macros
from retro.port.parse.symbols import Symbols, is_reference
from retro.port.refusal import Refusal
from retro.port.tree import *
from retro.port.types import *

_LITERAL = re.compile(r"0[xX][0-9a-fA-F]+|(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?|'(\\.|[^'\n])*'")
_SIZE = "sizeof"
_CASTS = (Kind.CSTYLE_CAST_EXPR, Kind.CXX_FUNCTIONAL_CAST_EXPR, Kind.CXX_STATIC_CAST_EXPR)
_NAMEABLE = (
    Kind.INTEGER_LITERAL, Kind.FLOATING_LITERAL, Kind.CHARACTER_LITERAL, Kind.STRING_LITERAL, Kind.PAREN_EXPR,
    Kind.UNARY_OPERATOR, Kind.DECL_REF_EXPR,
)  # fmt: skip


class ExpressionReader:
    def __init__(self, unit: Unit, symbols: Symbols, macros: Macros) -> None:
        self.unit, self.symbols, self._macros = unit, symbols, macros

    def read(self, cursor: Cursor) -> Expr:
        cursor = bare(cursor)
        expr = self._read(cursor)
        return self._macros.named(cursor, expr) if cursor.kind in _NAMEABLE else expr

    def _read(self, cursor: Cursor) -> Expr:
        match cursor.kind:
            case Kind.DECL_REF_EXPR:
                return self._name(cursor.referenced)
            case Kind.INTEGER_LITERAL | Kind.CHARACTER_LITERAL | Kind.FLOATING_LITERAL:
                return self._number(cursor)
            case Kind.BINARY_OPERATOR | Kind.COMPOUND_ASSIGNMENT_OPERATOR:
                return self._binary(cursor)
            case Kind.CALL_EXPR:
                return self._call(cursor)
            case Kind.ARRAY_SUBSCRIPT_EXPR:
                return build.index(*self._operands(cursor))
            case Kind.UNARY_OPERATOR:
                return self._unary(libclang.unary_operator(cursor), *self._operands(cursor))
            case Kind.PAREN_EXPR if libclang.is_from_macro(cursor):
                return self._macros.formulas.read_brackets(cursor, libclang.spot(cursor), self.read)
            case Kind.PAREN_EXPR:
                return self._operands(cursor)[0]
            case Kind.STRING_LITERAL:
                escaped = cursor.spelling.removeprefix("L")[1:-1]
                return String(
                    View.TEXT, codecs.decode(escaped, "unicode_escape").encode("latin-1").decode("cp437")
                )
            case Kind.MEMBER_REF_EXPR:
                field, base = self.symbols.field(cursor.referenced), self._operands(cursor)[0]
                return Member(field.type, base if isinstance(base.type, Record) else build.deref(base), field)
            case Kind.CONDITIONAL_OPERATOR:
                return build.choice(*self._operands(cursor))
            case kind if kind in _CASTS:
                return build.cast(self.read(operands(cursor)[-1]), self.symbols.type(cursor.type))
            case Kind.CXX_UNARY_EXPR:
                return Number(UNSIGNED, libclang.evaluate(cursor), _SIZE)
            case Kind.CXX_NEW_EXPR:
                return self._new(cursor)
            case Kind.CXX_DELETE_EXPR:
                return build.call(self.symbols.library["free"], *self._operands(cursor))
        raise Refusal("this kind of expression is not supported")

    def _operands(self, cursor: Cursor) -> list[Expr]:
        return [self.read(child) for child in operands(cursor)]

    def _name(self, declaration: Cursor) -> Expr:
        if declaration.kind == Kind.FUNCTION_DECL:
            return build.name_of(self.symbols.function(declaration))
        if declaration.kind == Kind.ENUM_CONSTANT_DECL:
            return Named(INT, self.symbols.enumerator(declaration))
        variable = build.var(self.symbols.variable(declaration))
        return build.deref(variable) if self.unit.is_cpp and is_reference(declaration) else variable

    def _number(self, cursor: Cursor) -> Number:
        location = libclang.spelled_at(cursor)
        match = _LITERAL.match(self.unit.text_at(location), location.offset)
        spelling = match[0] if match else ""
        if cursor.kind == Kind.FLOATING_LITERAL:  # Borland pays no heed to an f after it
            value = float(spelling) if spelling else libclang.evaluate(cursor, real=True)
            return Number(DOUBLE, value, spelling, Fraction(spelling) if spelling else None)
        value = libclang.evaluate(cursor)
        if cursor.kind == Kind.CHARACTER_LITERAL and abs(value) > BYTE.high:  # 'ab' has a in its low byte
            value = int.from_bytes((value & 0xFFFF).to_bytes(2, "big"), "little", signed=True)
        type = self.symbols.type(cursor.type)
        if isinstance(type, Int) and value > type.high:
            type, value = Int(32, signed=False), value & 0xFFFFFFFF
        return Number(type, value, spelling)

    def _binary(self, cursor: Cursor) -> Expr:
        op, (first, second) = libclang.binary_operator(cursor), operands(cursor)
        left = self.read(first)
        right = build.number(0) if op == "=" and self._passes_address(left, second) else self.read(second)
        if op == "=" or cursor.kind == Kind.COMPOUND_ASSIGNMENT_OPERATOR:
            return build.assignment(left, right, op[:-1])
        if op == "+" and left.type is View.TEXT:
            left = build.decay(left)
        result = build.binary(op, left, right)
        if op == "/" and all(isinstance(part, Number) and part.spelling == _SIZE for part in (left, right)):
            return Number(result.type, value_of(result) or 0, _SIZE)  # the length of an array
        return result

    def _passes_address(self, target: Expr, value: Cursor) -> bool:
        """As for the mouse's shape. No service that we emulate reads an address from a register."""
        if not (
            isinstance(target, Member) and isinstance(target.base.type, Record) and target.base.type.library
        ):
            return False
        value = bare(value)
        return value.kind in _CASTS and isinstance(self.read(operands(value)[-1]).type, Pointer | Array)

    def _unary(self, op: str, operand: Expr) -> Expr:
        if op in ("++", "--", "x++", "x--"):
            return build.assignment(operand, build.number(1), op[-1], postfix=op[0] == "x")
        if op == "&":
            return build.address(operand)
        return build.deref(operand) if op == "*" else build.unary(op, operand)

    def _new(self, cursor: Cursor) -> Expr:
        type = self.symbols.type(cursor.type)
        assert isinstance(type, Pointer)
        size: Expr = build.number(size_of(type.target), UNSIGNED)
        for part in map(bare, operands(cursor)):
            if not libclang.is_construction(part):
                if not self.unit.text_at(cursor.location)[: cursor.extent.end.offset].endswith("]"):
                    raise Refusal("`new` with an initial value is not supported")
                size = build.binary("*", self.read(part), size)
        return Allocation(type, size)

    def _call(self, cursor: Cursor) -> Expr:
        declaration, arguments = cursor.referenced, list(cursor.get_arguments())
        kind = declaration.kind if declaration is not None else None
        if kind == Kind.CONSTRUCTOR:
            return Aggregate(self.symbols.type(cursor.type), [])
        if kind == Kind.CXX_METHOD and declaration.spelling == "operator=":
            return build.assignment(self.read(arguments[0]), self.read(arguments[1]))
        if kind == Kind.CXX_METHOD:
            return streams.read(self, cursor)
        if kind == Kind.FUNCTION_DECL:
            return build.call(self.symbols.function(declaration), *self.arguments(declaration, arguments))
        callee = self.read(operands(cursor)[0])
        if isinstance(callee, FunctionName):
            return build.call(callee.function, *map(self.read, arguments))
        match callee.type:
            case Pointer(Signature(result, parameters)):
                values = [build.decay(self.read(argument)) for argument in arguments]
                values[: len(parameters)] = map(build.convert, values, parameters)
                return Call(result, callee, values)
        raise Refusal("this is no function")

    def arguments(self, function: Cursor, given: list[Cursor]) -> list[Expr]:
        if not self.unit.is_cpp:
            return [self.read(argument) for argument in given]
        parameters, values = list(function.get_arguments()), []
        for position, argument in enumerate(given):
            parameter = parameters[position] if position < len(parameters) else None
            if parameter is not None and argument.kind == Kind.UNEXPOSED_EXPR and not operands(argument):
                argument = libclang.initializer(parameter)  # the default
            value = self.read(argument)
            values.append(
                build.address(value) if parameter is not None and is_reference(parameter) else value
            )
        return values

    def initial_value(self, cursor: Cursor, type: Type) -> Expr:
        return self._initial([cursor], type, outermost=True)

    def _initial(self, waiting: list[Cursor], type: Type, *, outermost: bool = False) -> Expr:
        """The next value of `type` from a list of initializers, whose inner braces may be left out."""
        cursor = bare(waiting[-1])
        if cursor.kind == Kind.INIT_LIST_EXPR:
            waiting.pop()
            waiting = operands(cursor)[::-1]
            if not isinstance(type, Array | Record):
                return self._initial(waiting, type) if waiting else build.convert(build.number(0), type)
            cursor = bare(waiting[-1]) if waiting else cursor
        elif not isinstance(type, Array | Record) or (outermost and isinstance(type, Record)):
            return build.convert(self.read(waiting.pop()), type)
        of_chars = isinstance(type, Array) and is_char(type.element) and cursor.kind != Kind.INIT_LIST_EXPR
        if of_chars and text_of(text := self.read(cursor)) is not None:
            waiting.pop()
            return Cast(type, text)
        if isinstance(type, Array):
            parts = [type.element] * type.length
        else:
            parts = [member.type for member in type.fields[: 1 if type.is_union else None]]
        return Aggregate(type, [self._initial(waiting, part) for part in parts if waiting])
