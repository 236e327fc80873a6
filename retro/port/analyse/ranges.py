"""Running the program on intervals, to learn the least and the most that each expression can be.

Plain variables are followed from statement to statement. Everything else has one interval for its
whole cell. A function is run again whenever a cell that it read has grown.
"""

from retro.port.analyse.evaluation import Ranges
from retro.port.analyse.intervals import ZERO, Interval, whole_of
from retro.port.analyse.known import Known, join
from retro.port.analyse.storage import Storage
from retro.port.analyse.summaries import Summaries
from retro.port.effects import CallGraph
from retro.port.tree import *
from retro.port.types import *


def find(program: Program, graph: CallGraph, storage: Storage) -> Ranges:
    return _Runner(program, graph, storage).run()


class _Runner:
    def __init__(self, program: Program, graph: CallGraph, storage: Storage) -> None:
        self._program, self._graph, self._storage = program, graph, storage
        self._summaries = Summaries(storage, program.main)
        self._ranges = Ranges(graph, storage, self._summaries)
        self._heads: dict[Loop, Known | None] = {}
        self._jumps: dict[tuple[Loop | Block, bool], Known | None] = {}
        self._spoiled: dict[Statement, set[Variable]] = {}

    def run(self) -> Ranges:
        program, summaries = self._program, self._summaries
        start = self._block(program.items, {}) or {}
        if any(call.function is program.main for call in self._graph.calls):
            start = {}
        for first in [program.main, *program.functions]:
            if first not in summaries.entered:  # nothing calls it, yet
                summaries.enter(first, [whole_of(parameter.type) for parameter in first.parameters])
            for function in summaries.waiting():
                numbers = filter(self._ranges.follows, function.parameters)
                known = {parameter: summaries.load(self._storage.cell(parameter)) for parameter in numbers}
                self._block(function.body, start | known if function is program.main else known)
        return self._ranges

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
                self._ranges.value(statement.value, known)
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
                for value, (owner, _) in zip(
                    statement.values, self._summaries.function.results(), strict=False
                ):
                    self._summaries.store(
                        self._storage.cell(owner), self._ranges.value(value, known), value.type
                    )
                return None
            case Declare(variable=variable) if variable.role == Role.GLOBAL and self._ranges.follows(
                variable
            ):
                known.setdefault(variable, ZERO)
            case Define(item=Constant() as constant):
                self._ranges.value(constant.value, known)
        return known

    def _assign(self, assignment: Assign, known: Known) -> None:
        values = [self._ranges.value(assignment.value, known)]
        if assignment.value.type == VOID:  # several results
            function = assignment.value.function if isinstance(assignment.value, Call) else None
            values = [whole_of(target.type) for target in assignment.targets]
            if function and not function.library:
                values = [self._summaries.load(self._storage.cell(owner)) for owner, _ in function.results()]
        for target in assignment.targets:
            for part in target.parts():
                self._ranges.value(part, known)
        for target, value in zip(assignment.targets, values, strict=True):
            if isinstance(target, Var) and self._ranges.follows(target.variable):
                known[target.variable] = value
                if not target.variable.lasting:
                    continue
            if isinstance(target.type, Int | Float):
                self._summaries.store(self._storage.cell_of(target), value, target.type)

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
        self._ranges.value(count.stride, known)

    def _branch(self, statement: Statement, test: Expr, known: Known) -> tuple[Known | None, Known | None]:
        holds, fails = self._ranges.split(test, known)
        self._forget(statement, holds)
        self._forget(statement, fails)
        return holds, fails
