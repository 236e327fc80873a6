"""Running the program on intervals, to learn the least and the most that each expression can be.

Plain variables are followed from statement to statement. Everything else has one interval for its
whole cell. A function is run again whenever a cell that it read has grown.
"""

from collections import Counter, defaultdict

from retro.port import build, library
from retro.port.analyse import intervals
from retro.port.analyse.cells import Cell, Use
from retro.port.analyse.intervals import ANY, TRUTH, ZERO, Interval, stored_as, whole_of
from retro.port.analyse.known import Known, join
from retro.port.analyse.storage import Storage
from retro.port.constants import COMPARISONS, MIRRORED, OPPOSITE
from retro.port.effects import CallGraph
from retro.port.tree import *
from retro.port.types import *

_NOUGHT = build.number(0)
_PATIENCE = 6  # how often a cell may grow before it grows in leaps


class Ranges:
    def __init__(self, program: Program, graph: CallGraph, storage: Storage) -> None:
        self._graph, self._storage = graph, storage
        self._seen: dict[Expr, Interval] = {}
        self._cells: dict[Cell, Interval] = {}
        self._growth: Counter[Cell] = Counter()
        self._readers: dict[Cell, dict[Function, None]] = defaultdict(dict)
        self._heads: dict[Loop, Known | None] = {}
        self._jumps: dict[tuple[Loop | Block, bool], Known | None] = {}
        self._spoiled: dict[Statement, set[Variable]] = {}
        self._function = program.main
        self._waiting: dict[Function, None] = {}
        self._entered: set[Function] = set()
        start = self._block(program.items, {}) or {}
        restarted = any(program.main in graph.reached_by(function) for function in program.functions)
        for function in [program.main, *program.functions]:
            if function not in self._entered:  # nothing calls it, yet
                self._enter(function, [whole_of(parameter.type) for parameter in function.parameters])
            while self._waiting:
                self._function = next(iter(self._waiting))
                del self._waiting[self._function]
                known = dict(start) if self._function is program.main and not restarted else {}
                known |= {
                    p: self._load(self._storage.cell(p))
                    for p in self._function.parameters
                    if self._follows(p)
                }
                self._block(self._function.body, known)

    def unwrapped(self, expr: Expr) -> Interval:
        """Before it is cut down to its type. What is never reached counts as zero."""
        return self._seen.get(expr, ZERO)

    def of(self, expr: Expr) -> Interval:
        return stored_as(self._seen.get(expr, ZERO), expr.type)

    def _follows(self, variable: Variable) -> bool:
        return isinstance(variable.type, Int | Float) and not self._storage.is_boxed(variable)

    def _load(self, cell: Cell) -> Interval:
        self._readers[cell][self._function] = None
        return self._cells.get(cell, ZERO)

    def _store(self, cell: Cell, value: Interval, type: Type, *, starts_at_zero: bool = True) -> None:
        type = BYTE if cell.is_byte else type
        value, old = stored_as(value, type), self._cells.get(cell, ZERO if starts_at_zero else None)
        if old is not None:
            value = intervals.widen(old, value, type) if self._growth[cell] > _PATIENCE else old.join(value)
        if value is not old:
            self._growth[cell] += 1
            self._waiting |= self._readers[cell]
        self._cells[cell] = value

    def _enter(self, function: Function, arguments: list[Interval]) -> None:
        for parameter, value in zip(function.parameters, arguments, strict=False):
            if isinstance(parameter.type, Int | Float):
                self._store(self._storage.cell(parameter), value, parameter.type, starts_at_zero=False)
        if function not in self._entered:
            self._entered.add(function)
            self._waiting[function] = None

    def _block(self, block: list[Statement], known: Known | None) -> Known | None:
        for statement in block:
            if known is None:
                break
            known = self._statement(statement, known)
        return known

    def _forget(self, statement: Statement, known: Known | None) -> None:
        """Drop what the statement's calls may change."""
        if statement not in self._spoiled:
            writes = self._graph.of(*statement.parts()).writes
            self._spoiled[statement] = {state for state in writes if isinstance(state, Variable)}
        for variable in self._spoiled[statement]:
            if known and variable.lasting:
                known.pop(variable, None)

    def _statement(self, statement: Statement, known: Known) -> Known | None:
        if isinstance(statement, Loop):
            return self._loop(statement, known)
        self._forget(statement, known)
        match statement:
            case Assign():
                self._assign(statement, known)
            case Evaluate():
                self._value(statement.value, known)
            case If():
                holds, fails = self._branch(statement, statement.test, known)
                return join(self._block(statement.then, holds), self._block(statement.otherwise, fails))
            case Block():
                return join(self._block(statement.body, known), self._jumps.pop((statement, False), None))
            case Jump():
                key = statement.target, statement.again
                self._jumps[key] = join(self._jumps.get(key), known)
                return None
            case Return():
                for value, owner in zip(statement.values, results_of(self._function), strict=False):
                    self._store(self._storage.cell(owner), self._value(value, known), value.type)
                return None
            case Declare(variable=variable) if variable.role == Role.GLOBAL and self._follows(variable):
                known.setdefault(variable, ZERO)
            case Define(item=Constant() as constant):
                self._value(constant.value, known)
        return known

    def _assign(self, assignment: Assign, known: Known) -> None:
        values = [self._value(assignment.value, known)]
        if assignment.value.type == VOID:  # several results
            function = assignment.value.function if isinstance(assignment.value, Call) else None
            values = [whole_of(target.type) for target in assignment.targets]
            if function and not function.library:
                values = [self._load(self._storage.cell(owner)) for owner in results_of(function)]
        for target in assignment.targets:
            for part in target.parts():
                self._value(part, known)
        for target, value in zip(assignment.targets, values, strict=True):
            if isinstance(target, Var) and self._follows(target.variable):
                known[target.variable] = value
                if not target.variable.lasting:
                    continue
            if isinstance(target.type, Int | Float):
                self._store(self._storage.cell_of(target), value, target.type)

    def _loop(self, loop: Loop, entry: Known) -> Known | None:
        head = join(self._heads.get(loop), entry)
        while True:
            assert head is not None
            known = dict(head)
            self._forget(loop, known)
            inside, outside = self._branch(loop, loop.test, known) if loop.test else (known, None)
            inside = join(self._block(loop.body, inside), self._jumps.pop((loop, True), None))
            steps = [step for step in loop.step if not loop.count or step is not loop.count.step]
            inside = self._block(steps, inside)
            if inside is not None and loop.count:
                self._advance(loop.count, inside)
            grown = join(head, inside, widen=True)
            if grown == head:
                self._heads[loop] = head
                return join(outside, self._jumps.pop((loop, False), None))
            head = grown

    def _advance(self, count: Count, known: Known) -> None:
        """Straight to the end of its type, from where the loop's test cuts it back."""
        now, limits = known.get(count.counter, ZERO), whole_of(count.counter.type)
        known[count.counter] = (
            Interval(now.low, limits.high) if count.rising else Interval(limits.low, now.high)
        )
        self._value(count.stride, known)

    def _branch(self, statement: Statement, test: Expr, known: Known) -> tuple[Known | None, Known | None]:
        holds, fails = self._split(test, known)
        self._forget(statement, holds)
        self._forget(statement, fails)
        return holds, fails

    def _split(self, test: Expr, known: Known | None) -> tuple[Known | None, Known | None]:
        """What is known where the test holds, and where it fails."""
        if known is None:
            return None, None
        match test:
            case Unary(op="!"):
                fails, holds = self._split(test.operand, known)
            case Binary(op="&&"):
                passed, stopped = self._split(test.left, known)
                holds, fails = self._split(test.right, self._before(test.right, passed))
                fails = join(stopped, fails)
            case Binary(op="||"):
                stopped, passed = self._split(test.left, known)
                holds, fails = self._split(test.right, self._before(test.right, passed))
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
        a, b = self._value(left, known), self._value(right, known)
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
        if isinstance(side, Var) and self._follows(side.variable):
            known[side.variable] = intervals.truncated(narrowed) if isinstance(side.type, Int) else narrowed
        return known

    def _value(self, expr: Expr, known: Known | None) -> Interval:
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
            case Var(variable=variable) if not variable.lasting and self._follows(variable):
                return ZERO
            case Binary(op="&&" | "||"):
                self._split(expr, known)
                return TRUTH
            case Binary():
                left, right = self._value(expr.left, known), self._value(expr.right, known)
                if expr.op == "-" and isinstance(expr.left.type, Pointer):
                    return Interval(-INT.high, INT.high)
                return (
                    intervals.binary(expr.op, left, right, expr.type)
                    if isinstance(expr.type, Int | Float)
                    else ANY
                )
            case Call():
                return self._call(expr, [self._value(argument, known) for argument in expr.arguments], known)
            case Cast():
                value = self._value(expr.operand, known)
                return intervals.truncated(value) if isinstance(expr.type, Int) and not value.whole else value
            case Named():
                return self._value(expr.constant.value, known)
            case Unary():
                return intervals.unary(expr.op, self._value(expr.operand, known))
            case Choice():
                holds, fails = self._split(expr.test, known)
                return self._value(expr.then, holds).join(self._value(expr.otherwise, fails))
        values = [self._value(part, known) for part in expr.parts()]
        if isinstance(expr, Aggregate):
            for position, (item, value) in enumerate(zip(expr.items, values, strict=True)):
                if isinstance(item.type, Int | Float):
                    self._store(self._storage.cell_of_item(expr, position), value, item.type)
        if not isinstance(expr.type, Int | Float):
            return ANY
        cell = self._storage.cell_of(expr)
        if cell.is_byte:  # texts come and go unseen
            return whole_of(BYTE)
        return whole_of(expr.type) if cell.uses & (Use.RAW | Use.UNKNOWN) else self._load(cell)

    def _call(self, call: Call, arguments: list[Interval], known: Known) -> Interval:
        if not call.function:
            self._value(call.callee, known)
        for callee in self._graph.callees(call):
            self._enter(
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
        return self._load(self._storage.cell_of(call)) if call.function and not name else whole_of(call.type)


def results_of(function: Function) -> list[object]:
    """The owners of the cells through which its results pass."""
    return [function] * (function.result != VOID) + [(function, output) for output in function.outputs]
