"""Evaluating expressions on intervals, and learning from tests."""

from retro.port import build, library
from retro.port.analyse import intervals
from retro.port.analyse.cells import Use
from retro.port.analyse.intervals import ANY, TRUTH, ZERO, Interval, stored_as, whole_of
from retro.port.analyse.known import Known, join
from retro.port.analyse.storage import Storage
from retro.port.analyse.summaries import Summaries
from retro.port.constants import COMPARISONS, MIRRORED, OPPOSITE
from retro.port.effects import CallGraph
from retro.port.tree import *
from retro.port.types import *

_NOUGHT = build.number(0)


class Ranges:
    """Remembers all that each expression has been."""

    def __init__(self, graph: CallGraph, storage: Storage, summaries: Summaries) -> None:
        self._graph, self._storage, self._summaries = graph, storage, summaries
        self._seen: dict[Expr, Interval] = {}

    def unwrapped(self, expr: Expr) -> Interval:
        """Before it is cut down to its type. What is never reached counts as zero."""
        return self._seen.get(expr, ZERO)

    def of(self, expr: Expr) -> Interval:
        return stored_as(self._seen.get(expr, ZERO), expr.type)

    def follows(self, variable: Variable) -> bool:
        return isinstance(variable.type, Int | Float) and not self._storage.is_boxed(variable)

    def value(self, expr: Expr, known: Known | None) -> Interval:
        if known is None:
            return ZERO
        if (seen := self._seen.get(expr)) and isinstance(expr, Number | Named):
            return stored_as(seen, expr.type)
        value = self._compute(expr, known)
        self._seen[expr] = value if seen is None else seen.join(value)
        return stored_as(value, expr.type)

    def _compute(self, expr: Expr, known: Known) -> Interval:
        match expr:
            case Number():
                return intervals.exactly(expr.value)
            case Var(variable=variable) if variable in known:
                return known[variable]
            case Var(variable=variable) if not variable.lasting and self.follows(variable):
                return ZERO
            case Binary(op="&&" | "||"):
                self.split(expr, known)
                return TRUTH
            case Binary():
                left, right = self.value(expr.left, known), self.value(expr.right, known)
                if expr.op == "-" and isinstance(expr.left.type, Pointer):
                    return Interval(-INT.high, INT.high)
                return (
                    intervals.binary(expr.op, left, right, expr.type)
                    if isinstance(expr.type, Int | Float)
                    else ANY
                )
            case Call():
                return self._call(expr, [self.value(argument, known) for argument in expr.arguments], known)
            case Cast():
                value = self.value(expr.operand, known)
                return intervals.truncated(value) if isinstance(expr.type, Int) and not value.whole else value
            case Named():
                return self.value(expr.constant.value, known)
            case Unary():
                return intervals.unary(expr.op, self.value(expr.operand, known))
            case Choice():
                holds, fails = self.split(expr.test, known)
                return self.value(expr.then, holds).join(self.value(expr.otherwise, fails))
        values = [self.value(part, known) for part in expr.parts()]
        if isinstance(expr, Aggregate):
            for position, (item, value) in enumerate(zip(expr.items, values, strict=True)):
                if isinstance(item.type, Int | Float):
                    self._summaries.store(self._storage.cell_of_item(expr, position), value, item.type)
        if not isinstance(expr.type, Int | Float):
            return ANY
        cell = self._storage.cell_of(expr)
        if cell.is_byte:  # texts come and go unseen
            return whole_of(BYTE)
        return whole_of(expr.type) if cell.uses & (Use.RAW | Use.UNKNOWN) else self._summaries.load(cell)

    def _call(self, call: Call, arguments: list[Interval], known: Known) -> Interval:
        if not call.function:
            self.value(call.callee, known)
        for callee in self._graph.callees(call):
            self._summaries.enter(
                callee,
                arguments if call.function is callee else [whole_of(p.type) for p in callee.parameters],
            )
        name = call.library_name
        if name in ("abs", "labs", "fabs"):
            return intervals.magnitude(arguments[0])
        if name == "random":
            return Interval(0, max(intervals.magnitude(arguments[0]).high - 1, 0))
        if name in ("floor", "ceil"):
            return Interval(arguments[0].low - 1, arguments[0].high + 1)
        if name in library.RESULTS:
            return Interval(*library.RESULTS[name], whole=isinstance(call.type, Int))
        return (
            self._summaries.load(self._storage.cell_of(call))
            if call.function and not name
            else whole_of(call.type)
        )

    def split(self, test: Expr, known: Known | None) -> tuple[Known | None, Known | None]:
        """What is known where the test holds, and where it fails."""
        if known is None:
            return None, None
        match test:
            case Unary(op="!"):
                fails, holds = self.split(test.operand, known)
            case Binary(op="&&"):
                passed, stopped = self.split(test.left, known)
                holds, fails = self.split(test.right, self._before(test.right, passed))
                fails = join(stopped, fails)
            case Binary(op="||"):
                stopped, passed = self.split(test.left, known)
                holds, fails = self.split(test.right, self._before(test.right, passed))
                holds = join(stopped, holds)
            case Binary(op=op) if op in COMPARISONS:
                holds, fails = self._compare(test.left, op, test.right, known)
            case _:
                return self._compare(test, "!=", _NOUGHT, known)
        self._seen[test] = TRUTH
        return holds, fails

    def _before(self, expr: Expr, known: Known | None) -> Known | None:
        """What a test has just found out about a global does not outlast a call."""
        if known and self._graph.has_own_calls(expr):
            return {variable: value for variable, value in known.items() if not variable.lasting}
        return known

    def _compare(self, left: Expr, op: str, right: Expr, known: Known) -> tuple[Known | None, Known | None]:
        a, b = self.value(left, known), self.value(right, known)
        holds, fails = (
            self._assume(right, b, MIRRORED[relation], a, self._assume(left, a, relation, b, dict(known)))
            for relation in (op, OPPOSITE[op])
        )
        return holds, fails

    def _assume(
        self, side: Expr, value: Interval, op: str, other: Interval, known: Known | None
    ) -> Known | None:
        integers = isinstance(side.type, Int)
        if known is None or (not integers and ANY in (value, other)):  # NaN fails a test and its opposite
            return known
        if (narrowed := intervals.narrowed(op, value, other, integers=integers)) is None:
            return None if integers else known
        while isinstance(side, Cast) and self.of(side.operand) == self.unwrapped(side) == self.of(side):
            side = side.operand
        if isinstance(side, Var) and self.follows(side.variable):
            known[side.variable] = intervals.truncated(narrowed) if isinstance(side.type, Int) else narrowed
        return known
