"""Writing expressions: numbers, tests and calls."""

from retro.c.numbers import float32
from retro.port import build, library
from retro.port.analyse import Facts
from retro.port.analyse.cells import Form
from retro.port.constants import COMPARISONS, value_of
from retro.port.emit import calls, code
from retro.port.emit.classes import ClassWriter
from retro.port.emit.code import Binding, Code, infix
from retro.port.emit.data import DataWriter
from retro.port.emit.names import Names
from retro.port.emit.pointers import PointerWriter
from retro.port.tree import *
from retro.port.types import *

_EXACT_IN_FLOAT = 1 << 24


def _is_truth(expr: Expr) -> bool:
    """Whether Python already makes it True or False."""
    if isinstance(expr, Binary) and expr.op in ("&&", "||"):
        return _is_truth(expr.left) and _is_truth(expr.right)
    return isinstance(expr, Binary | Unary) and (expr.op in COMPARISONS or expr.op == "!")


def _chain(expr: Expr, op: str) -> list[Expr]:
    found = []
    while isinstance(expr, Binary) and expr.op == op:
        found.append(expr.right)
        expr = expr.left
    return [expr, *reversed(found)]


class ExpressionWriter:
    def __init__(self, facts: Facts, names: Names) -> None:
        self.facts, self.names = facts, names
        self.pointers, self.data = PointerWriter(self), DataWriter(self)
        self.classes = ClassWriter(self)
        self.notes: list[str] = []  # what the statement being written needs to have explained
        self._ranges, self._storage = facts.ranges, facts.storage

    def helper(self, name: str, *arguments: object) -> Code:
        return code.call(self.names.borrow(name), *arguments)

    def name(self, variable: Variable) -> str:
        return self.names.borrow(variable.name) if variable.role == Role.LIBRARY else self.names.of(variable)

    def place(self, expr: Expr) -> Code:
        match expr:
            case Var(variable=variable):
                return Code(self.name(variable) + "[0]" * self._storage.is_boxed(variable))
            case Member():
                return Code(f"{self.value(expr.base).at_least(Binding.ATOM)}.{self.names.member(expr.field)}")
            case Index(base=Expr(Pointer())) if self._storage.form(expr.base) is Form.OBJECT:
                return self.value(expr.base)
        assert isinstance(expr, Index)
        return Code(f"{self.value(expr.base).at_least(Binding.ATOM)}[{self.value(expr.index)}]")

    def value(self, expr: Expr) -> Code:
        if (type := self.facts.wrapping.wrapped.get(expr)) is None:
            return self._unwrapped(expr)
        if isinstance(expr, Cast) and isinstance(expr.operand.type, Float):
            return self._wrap(self.value(expr.operand), type)
        return self._wrap(self._unwrapped(expr), type)

    def _wrap(self, number: Code, type: Int) -> Code:
        if type.bits in (8, 16, 32):
            return self.helper(f"{'u' * (not type.signed)}int{type.bits}", number)
        return self.helper("wrap", self.helper("int", number), type.bits, f"signed={type.signed}")

    def stored(self, expr: Expr) -> Code:
        """A value that is kept. A double must be a Python float, or its products would never round."""
        if isinstance(expr, Cast) and isinstance(expr.type, Float) and isinstance(expr.operand.type, Int):
            if isinstance(expr.operand, Number) and expr.operand.value <= _EXACT_IN_FLOAT:
                return Code(repr(float(expr.operand.value)))
            if expr.type != FLOAT and value_of(expr) is None:
                return self.helper("float", self.value(expr.operand))
        if isinstance(expr.type, Record) and isinstance(expr, Var | Member | Index):
            return self.data.copy(expr)
        return self.value(expr)

    def _unwrapped(self, expr: Expr) -> Code:
        match expr:
            case Var() | Member() | Index():
                return self.place(expr)
            case Number():
                return self._number(expr)
            case Call():
                return calls.write(self, expr)
            case Binary(op="&&" | "||") | Unary(op="!"):
                if isinstance(expr, Unary) and isinstance(expr.operand, Unary) and expr.operand.op == "!":
                    expr = expr.operand.operand
                return self.test(expr) if _is_truth(expr) else self.helper("bool", self.test(expr))
            case Binary():
                return self._binary(expr)
            case Unary():
                return Code(expr.op + self.value(expr.operand).at_least(Binding.ATOM), Binding.SIGN)
            case Cast(Int() | Float()):
                return self._number_cast(expr)
            case String():
                return Code(repr(expr.value))
            case Named(constant=Constant(name=name, line=None)) if library.module_of(name):
                return Code(self.names.borrow(name))
            case Named(constant=Constant(value=value, line=None)):
                return self.value(value)
            case Named():
                return Code(self.names.of(expr.constant))
            case FunctionName(function=function):
                return Code(self.names.borrow(function.name) if function.library else self.names.of(function))
            case Choice():
                then = self.value(expr.then).at_least(Binding.OR)
                test = self.test(expr.test).at_least(Binding.OR)
                return Code(f"{then} if {test} else {self.value(expr.otherwise)}", Binding.CHOICE)
            case Aggregate() | Cast(Array()) | Allocation():
                return self.data.fresh(expr)
            case Contents():
                return self.pointers.contents(expr)
        return self.pointers.pointer(expr)

    def _number(self, number: Number) -> Code:
        if number.folded:
            self.notes.append(f"{number.value} is {self.value(number.folded)}, with Turbo C's last bit")
        return (
            self.helper("ord", repr(chr(int(number.value))))
            if code.is_letter(number)
            else code.literal(number)
        )

    def _number_cast(self, cast: Cast) -> Code:
        operand, range = self.value(cast.operand), self._ranges.of(cast.operand)
        if isinstance(cast.type, Int) and isinstance(cast.operand.type, Float):
            fits = self._ranges.unwrapped(cast).fits(cast.type)
            return self.helper("int", operand) if fits else self._wrap(operand, cast.type)
        if cast.type != FLOAT or (range.whole and range.within(-_EXACT_IN_FLOAT, _EXACT_IN_FLOAT)):
            return operand
        constant = value_of(cast.operand)
        return (
            operand
            if constant is not None and float32(constant) == constant
            else self.helper("float32", operand)
        )

    def _binary(self, expr: Binary, *, only_zero_matters: bool = False) -> Code:
        op = expr.op
        if op in ("==", "!="):
            return self._equality(expr)
        left, right = self.value(expr.left), self.value(expr.right)
        if op in "/%" and isinstance(expr.type, Int):
            natural = self._ranges.of(expr.left).low >= 0 and self._ranges.of(expr.right).low >= 0
            if op == "/":  # Python rounds down, and C towards zero
                return infix(left, "//", right) if natural else self.helper("int", infix(left, "/", right))
            if not natural and not only_zero_matters:
                return self.helper("rem", left, right)
        elif op == "/" and self._may_be_zero(expr.right):
            return self.helper("ratio", left, right)
        if op in ("<<", ">>") and not self._ranges.of(expr.right).within(0, 31):
            right = infix(right, "&", Code("31"))
        return infix(left, op, right)

    def _may_be_zero(self, number: Expr) -> bool:
        return not value_of(number) and self._ranges.of(number).low <= 0 <= self._ranges.of(number).high

    def _equality(self, expr: Binary) -> Code:
        op, left, right = expr.op, expr.left, expr.right
        if isinstance(left.type, Pointer):
            left, right = (right, left) if isinstance(left, Null) else (left, right)
            if isinstance(right, Null) or self._storage.form(left) is not Form.POINTER:
                op = "is" if op == "==" else "is not"
        return infix(
            self._for_zero_test(left) if build.is_zero(right) else self.value(left), op, self.value(right)
        )

    def _for_zero_test(self, expr: Expr) -> Code:
        if isinstance(expr, Binary) and expr.op == "%":
            return self._binary(expr, only_zero_matters=True)
        return self.value(expr)

    def test(self, expr: Expr, *, negated: bool = False) -> Code:
        match expr:
            case Unary(op="!"):
                return self.test(expr.operand, negated=not negated)
            case Expr(Pointer()) if self._storage.form(expr) in (Form.TEXT, Form.LIST):  # empty is not null
                return infix(self.value(expr), "is" if negated else "is not", Code("None"))
            case Binary(op="&&" | "||"):
                tests = _chain(expr, expr.op)
                if membership := self._membership(tests, any_of=expr.op == "||", negated=negated):
                    return membership
                result = self.test(tests[0])
                for test in tests[1:]:
                    result = infix(result, "and" if expr.op == "&&" else "or", self.test(test))
            case _:
                result = self._for_zero_test(expr)
        return Code(f"not {result.at_least(Binding.NOT)}", Binding.NOT) if negated else result

    def _membership(self, tests: list[Expr], *, any_of: bool, negated: bool) -> Code | None:
        """`key == UP or key == DOWN` as `key in (UP, DOWN)`."""
        subjects, options = {}, []
        for test in tests:
            if (
                not isinstance(test, Binary)
                or test.op != ("==" if any_of else "!=")
                or value_of(test.right) is None
            ):
                return None
            subject = self.value(test.left)
            subjects[subject.text] = subject
            options.append(self.value(test.right))
        if len(subjects) > 1 or self.facts.graph.of(*tests).writes:
            return None
        return infix(subject, "in" if any_of != negated else "not in", code.call("", *options))
