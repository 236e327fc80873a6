"""What evaluating something may read and write, calls included."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from retro.port import library
from retro.port.tree import *
from retro.port.types import Array, Pointer, Record, View

MEMORY = "whatever a pointer leads to"
MACHINE = "the screen, the keyboard, files and the random seed"
MODE = "the size of the screen"
State = Variable | str


@dataclass
class Effects:
    reads: set[State] = field(default_factory=set)
    writes: set[State] = field(default_factory=set)

    def add(self, other: "Effects") -> None:
        self.reads |= other.reads
        self.writes |= other.writes

    def conflicts_with(self, other: "Effects") -> bool:
        """Whether it matters which of the two happens first."""
        return bool(self.writes & (other.reads | other.writes) or self.reads & other.writes)


def root(place: Expr) -> State:
    """The variable that a place is part of."""
    match place:
        case Var():
            return place.variable
        case Member(base=inner) | Index(base=Expr(Array()) as inner) | Contents(pointer=Address(place=inner)):
            return root(inner)
    return MEMORY


class CallGraph:
    def __init__(self, program: Program) -> None:
        everything = {function: expressions(function.body) for function in program.functions}
        used = [*expressions(program.items), *(node for found in everything.values() for node in found)]
        self.calls = [node for node in used if isinstance(node, Call)]
        called = {call.callee for call in self.calls}
        self.pointed_at = list(
            dict.fromkeys(
                node.function for node in used if isinstance(node, FunctionName) and node not in called
            )
        )
        kept = {node.operand for node in used if isinstance(node, Cast)}  # seen as another type
        borrowers = [
            node for node in used if _is_library(node) or (isinstance(node, Contents) and node not in kept)
        ]
        self.lent = {part for node in borrowers for part in node.parts()}
        # The variables that a pointer may lead to. The library keeps none that it is lent.
        self.shared = {
            root(node.place) for node in used if isinstance(node, Address) and node not in self.lent
        }
        self._reached = self._close_over(everything)
        self._summaries = {function: Effects() for function in program.functions}
        self._inside = {function: self.of_block(function.body) for function in program.functions}
        own = {function: _seen_outside(effects) for function, effects in self._inside.items()}
        for function, summary in self._summaries.items():
            for other in self.reached_by(function) | {function}:
                summary.add(own[other])
            self._inside[function].add(summary)

    def _close_over(self, everything: dict[Function, list[Expr]]) -> dict[Function, set[Function]]:
        direct = {
            function: {callee for node in found if isinstance(node, Call) for callee in self.callees(node)}
            for function, found in everything.items()
        }
        reached = {}
        for function, callees in direct.items():
            reached[function], waiting = set(callees), list(callees)
            while waiting:
                fresh = direct[waiting.pop()] - reached[function]
                reached[function] |= fresh
                waiting += fresh
        return reached

    def callees(self, call: Call) -> list[Function]:
        """The author's functions that this call may enter."""
        callee, count = call.callee, len(call.arguments)
        if call.library_name == "qsort":
            callee, count = call.arguments[-1], 2
        while isinstance(callee, Cast):
            callee = callee.operand
        if isinstance(callee, FunctionName):
            return [] if callee.function.library else [callee.function]
        return [other for other in self.pointed_at if not other.library and len(other.parameters) == count]

    def has_own_calls(self, expr: Expr) -> bool:
        return any(isinstance(node, Call) and self.callees(node) for node in nodes(expr))

    def reached_by(self, function: Function) -> set[Function]:
        return self._reached[function]

    def of_function(self, function: Function) -> Effects:
        return self._summaries[function]

    def inside(self, function: Function) -> Effects:
        """With its own variables, which `of_function` leaves out."""
        return self._inside[function]

    def of_block(self, block: Sequence[Statement]) -> Effects:
        effects = Effects()
        for statement in statements(block):
            self._gather(statement.parts(), effects)
            if isinstance(statement, Assign):
                effects.writes.update(*map(self._states, statement.targets))
        return effects

    def of(self, *exprs: Expr) -> Effects:
        effects = Effects()
        self._gather(exprs, effects)
        return effects

    def of_call(self, call: Call) -> Effects:
        """The call itself, without working out its arguments."""
        effects = Effects()
        for callee in self.callees(call):
            effects.add(self._summaries[callee])
        if call.library_name in ("getmaxx", "getmaxy"):
            effects.reads.add(MODE)
        elif call.library_name in ("initgraph", "setgraphmode") or self._may_enter_library(call):
            effects.writes |= {MODE, MACHINE}
        elif call.library_name and call.library_name not in library.PURE:
            effects.reads.add(MACHINE)
            if call.library_name not in library.OBSERVING:
                effects.writes.add(MACHINE)
                for argument in call.arguments:
                    if isinstance(argument.type, Pointer | Record) or argument.type is View.BYTES:
                        effects.writes |= self._states(
                            argument.place if isinstance(argument, Address) else argument
                        )
        return effects

    def _may_enter_library(self, call: Call) -> bool:
        return not call.function and any(
            other.library and other.name not in library.PURE for other in self.pointed_at
        )

    def _states(self, place: Expr) -> set[State]:
        state = root(place)
        return {state, MEMORY} if state in self.shared else {state}

    def _gather(self, exprs: Iterable[Expr], effects: Effects) -> None:
        waiting = list(exprs)
        while waiting:
            node = waiting.pop()
            if isinstance(node, Var | Index | Contents):
                effects.reads |= self._states(node)
            elif isinstance(node, Call):
                effects.add(self.of_call(node))
            elif isinstance(node, Update):
                effects.writes.update(*map(self._states, node.targets))
            if node.PARTS:
                waiting += locators(node.place) if isinstance(node, Address) else node.parts()


def locators(place: Expr) -> list[Expr]:
    """What is evaluated to find a place, without reading it."""
    match place:
        case Member(base=inner):
            return locators(inner) if isinstance(inner, Var | Member | Index) else [inner]
        case Index(base=Expr(Array()) as inner):
            return [*locators(inner), place.index]
    return place.parts()


def _is_library(node: Expr) -> bool:
    """strchr and its kind hand their argument back, so they count as the author's."""
    return isinstance(node, Call) and bool(node.library_name) and not isinstance(node.type, Pointer)


def _seen_outside(effects: Effects) -> Effects:
    def lasting(states: set[State]) -> set[State]:
        return {state for state in states if isinstance(state, str) or state.lasting}

    return Effects(lasting(effects.reads), lasting(effects.writes))
