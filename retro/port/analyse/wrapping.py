"""Choosing where a Python int must be cut down to its C type.

Sums and products commute with wrapping, and the graphics calls wrap what they are given. So a value is
wrapped only where it may have overflowed and something then looks at more than its low bits. A variable
that nothing looks at so may hold any number with the right low bits.
"""

from collections import defaultdict

from retro.port import library
from retro.port.analyse import intervals
from retro.port.analyse.cells import Cell, Use
from retro.port.analyse.evaluation import Ranges
from retro.port.analyse.intervals import Interval
from retro.port.analyse.storage import Storage
from retro.port.constants import value_of
from retro.port.effects import CallGraph
from retro.port.tree import *
from retro.port.types import *

# A need is a number of low bits that must be right, or one of these.
SIGNLESS = 100  # it is only compared with a small constant, so it may be read as signed or as unsigned
EXACT = 101
_MODULAR = ("+", "-", "*", "&", "|", "^", "<<")


def _is_modular(expr: Expr) -> bool:
    return isinstance(expr, Binary) and expr.op in _MODULAR and isinstance(expr.left.type, Int)


def _widens(cast: Cast) -> bool:
    before, after = cast.operand.type, cast.type
    return isinstance(before, Int) and isinstance(after, Int) and after.bits > before.bits


def _sum_against_zero(test: Binary) -> Expr | None:
    """Turbo C tests `a + b > 0` by the processor's flags, which know the true sign of an overflowed sum."""
    if test.op in ("<", "<=", ">", ">="):
        for side, other in ((test.left, test.right), (test.right, test.left)):
            match side:
                case Binary(Int(16, True), "+" | "-", Expr(Int())) if value_of(other) == 0:
                    return side if value_of(side) is None else None
    return None


class Wrapping:
    def __init__(self, program: Program, graph: CallGraph, storage: Storage, ranges: Ranges) -> None:
        self._graph, self._storage, self._ranges = graph, storage, ranges
        self.wrapped: dict[Expr, Int] = {}
        self._unwrapped: dict[Expr, Interval] = {}
        self._visited: set[tuple[Expr, int]] = set()
        self._needs: dict[Cell, int] = defaultdict(int)
        self._stores: dict[Cell, list[Expr]] = defaultdict(list)
        self._raised: list[Cell] = []
        for function, body in zip([None, *program.functions], program.bodies(), strict=True):
            for statement in statements(body):
                self._statement(statement, function)
        self._bound_growth()
        while self._raised:
            cell = self._raised.pop()
            for value in self._stores[cell]:
                self._demand(value, self._needs[cell])

    def _statement(self, statement: Statement, function: Function | None) -> None:
        match statement:
            case Assign(targets=targets, value=value):
                for part in (part for target in targets for part in target.parts()):
                    self._within_place(part, targets)
                self._store(self._storage.cell_of(targets[0]), value)
            case Return() if function:
                for value, (owner, _) in zip(statement.values, function.results(), strict=False):
                    self._store(self._storage.cell(owner), value)
                    if function.outputs or function in self._graph.pointed_at:
                        self._observe(self._storage.cell(owner), EXACT)
            case If(test=test) | Loop(test=Expr() as test):
                self._demand(test, SIGNLESS)
                if isinstance(statement, Loop) and statement.count:
                    self._observe(self._storage.cell(statement.count.counter), EXACT)
            case Evaluate():
                self._demand(statement.value, 1)
            case Define(item=Constant() as constant):
                self._demand(constant.value, EXACT)

    def _within_place(self, part: Expr, places: list[Expr]) -> None:
        """An index that overflows is out of bounds either way."""
        if any(isinstance(place, Index) and part is place.index for place in places):
            self._descend(part, EXACT)
        else:
            self._demand(part, EXACT)

    def _store(self, cell: Cell, value: Expr) -> None:
        if not isinstance(value.type, Int):
            self._demand(value, EXACT)
        elif cell.is_byte:
            self._demand(value, EXACT, BYTE)
        elif Use.OVERLAID in cell.uses:  # ctypes wraps it
            self._demand(value, value.type.bits)
        else:
            self._stores[cell].append(value)
            self._demand(value, value.type.bits)

    def _observe(self, cell: Cell, need: int) -> None:
        if need > self._needs[cell]:
            self._needs[cell] = need
            self._raised.append(cell)

    def _bound_growth(self) -> None:
        """A product that feeds itself would grow without end if it were never wrapped."""
        sources = {
            cell: [leaf for value in values for leaf in self._leaves(value)]
            for cell, values in self._stores.items()
        }
        for cell, leaves in sources.items():
            waiting = [leaf for leaf, multiplied in leaves if multiplied]
            reached = set(waiting)
            while waiting:
                fresh = {leaf for leaf, _ in sources.get(waiting.pop(), [])} - reached
                reached |= fresh
                waiting += fresh
            if cell in reached or sum(leaf is cell for leaf, _ in leaves) > len(self._stores[cell]):
                self._observe(cell, EXACT)

    def _leaves(self, expr: Expr, *, multiplied: bool = False) -> list[tuple[Cell, bool]]:
        if isinstance(expr, Var | Index | Member | Call):
            return [(self._storage.cell_of(expr), multiplied)]
        if isinstance(expr, Binary) and not _is_modular(expr):
            return []
        multiplied |= isinstance(expr, Binary) and expr.op in ("*", "<<")
        return [leaf for part in expr.parts() for leaf in self._leaves(part, multiplied=multiplied)]

    def _python_range(self, expr: Expr) -> Interval:
        """What Python would get from exact variables, if nothing in between were wrapped."""
        if expr not in self._unwrapped:
            match expr:
                case Binary() if _is_modular(expr):
                    right = self._ranges.of(expr.right) if expr.op == "<<" else self._python_range(expr.right)
                    value = intervals.binary(expr.op, self._python_range(expr.left), right, expr.type)
                case Unary():
                    value = intervals.unary(expr.op, self._python_range(expr.operand))
                case Choice():
                    value = self._python_range(expr.then).join(self._python_range(expr.otherwise))
                case Cast(operand=Expr(Int())) if not _widens(expr):
                    value = self._python_range(expr.operand)
                case (
                    Cast(operand=Expr(Float()))
                    | Named()
                    | Call(callee=FunctionName(function=Function(name="abs" | "labs")))
                ):
                    value = self._ranges.of(expr)
                case _:
                    value = self._ranges.unwrapped(expr)
            self._unwrapped[expr] = value
        return self._unwrapped[expr]

    def _demand(self, expr: Expr, need: int, held_as: Int | None = None) -> None:
        type = held_as or expr.type
        if isinstance(type, Int) and need > type.bits:
            value = self._python_range(expr)
            if not value.fits(type) and not (
                need == SIGNLESS and value.within(type.low, (1 << type.bits) - 1)
            ):
                self.wrapped[expr] = type
                need = type.bits
            elif need != SIGNLESS:
                need = EXACT
        self._descend(expr, need)

    def _descend(self, expr: Expr, need: int) -> None:
        """Pass a need on to the parts of an expression that is not itself wrapped."""
        if (expr, need) in self._visited:
            return
        self._visited.add((expr, need))
        inward = EXACT if need == SIGNLESS else need
        match expr:
            case Var() | Index() | Member():
                for part in expr.parts():
                    self._within_place(part, [expr])
                if need >= SIGNLESS and isinstance(expr.type, Int):
                    self._observe(self._storage.cell_of(expr), need)
            case Binary(Int(bits)) if _is_modular(expr):
                masked = expr.op == "&" and (value_of(expr.right) or -1) >= 0
                self._descend(expr.left, min(inward, bits) if masked else inward)
                (self._demand(expr.right, EXACT) if expr.op == "<<" else self._descend(expr.right, inward))
            case Binary() if sum := _sum_against_zero(expr):
                for part in sum.parts():
                    self._demand(part, EXACT)
            case Binary():
                signless = expr.op in ("==", "!=") and any(
                    value_of(part) in range(128) for part in expr.parts()
                )
                for part in expr.parts():
                    self._demand(part, SIGNLESS if signless or expr.op in ("&&", "||") else EXACT)
            case Unary(op="!"):
                self._demand(expr.operand, SIGNLESS)
            case Unary(Int()):
                self._descend(expr.operand, inward)
            case Choice():
                self._demand(expr.test, SIGNLESS)
                self._descend(expr.then, inward)
                self._descend(expr.otherwise, inward)
            case Cast(Int(), Expr(Int())):
                (self._demand(expr.operand, need) if _widens(expr) else self._descend(expr.operand, inward))
            case Call():
                self._call(expr, need)
            case Aggregate():
                for position, item in enumerate(expr.items):
                    self._store(self._storage.cell_of_item(expr, position), item)
            case Named():
                self._demand(expr.constant.value, EXACT)
            case _:
                for part in expr.parts():
                    self._demand(part, EXACT)

    def _call(self, call: Call, need: int) -> None:
        if (call, 0) not in self._visited:
            self._visited.add((call, 0))
            self._arguments(call)
        if need >= SIGNLESS and not call.library_name:
            self._observe(self._storage.cell_of(call), need)

    def _arguments(self, call: Call) -> None:
        self._demand(call.callee, EXACT)
        converts = library.converts_arguments(call.library_name) or self.needs_own_abs(call)
        for position, argument in enumerate(call.arguments):
            if call.function and not call.function.library:
                self._store(self._storage.cell(call.function.parameters[position]), argument)
            else:
                self._demand(
                    argument, argument.type.bits if converts and isinstance(argument.type, Int) else EXACT
                )

    def needs_own_abs(self, call: Call) -> bool:
        """Whether Python's `abs` could differ from C's here."""
        if call.library_name not in ("abs", "labs"):
            return False
        assert isinstance(call.type, Int)
        return not self._python_range(call.arguments[0]).within(-call.type.high, call.type.high)
