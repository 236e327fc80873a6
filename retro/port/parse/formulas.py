"""Macros such as `#define PX(i) (220 + (i) * 100)`, which mean the same as a function and so become one."""

from collections.abc import Callable
from dataclasses import dataclass, field

from retro.port import build, library
from retro.port.constants import value_of
from retro.port.parse.libclang import Cursor, Spot, operands
from retro.port.refusal import Line
from retro.port.tree import *
from retro.port.types import DOUBLE, Float, Int


@dataclass
class Formula:
    name: str
    line: Line
    parameters: list[str]
    brackets: dict[Spot, str]  # those around each mention of a parameter
    functions: dict[object, Function] = field(default_factory=dict)  # one for each set of argument types

    def definitions(self) -> list[Function]:
        return list(self.functions.values())


@dataclass
class _Use:
    formula: Formula
    arguments: dict[str, tuple[Variable, Expr]] = field(default_factory=dict)


class Formulas:
    def __init__(self) -> None:
        self._by_body: dict[Spot, Formula] = {}
        self._use: _Use | None = None

    def define(self, name: str, line: Line, words: list[str], spots: list[Spot]) -> Formula | None:
        """`words` follow the name. Brackets must keep each parameter in one piece."""
        end = words.index(")") + 1
        formula = Formula(name, line, words[1:end:2], {})
        for at in range(end, len(words)):
            if words[at] in formula.parameters:
                if words[at - 1 : at + 2 : 2] != ["(", ")"]:
                    return None
                formula.brackets[spots[at - 1]] = words[at]
        self._by_body[spots[end]] = formula
        return formula

    def read_brackets(self, cursor: Cursor, spot: Spot, read: Callable[[Cursor], Expr]) -> Expr:
        """Brackets that a macro wrote: around its whole body, around an argument, or any others."""
        inner, use = operands(cursor)[0], self._use
        if use and spot in use.formula.brackets:
            name = use.formula.brackets[spot]
            if name not in use.arguments:
                argument = build.promoted(self._within(None, read, inner))
                type = DOUBLE if isinstance(argument.type, Float) else argument.type
                use.arguments[name] = Variable(name, type, Role.PARAMETER), argument
            return build.var(use.arguments[name][0])
        expanded = read(inner)
        if use or spot not in self._by_body or value_of(expanded) is not None or not _is_plain(expanded):
            return expanded
        use = _Use(self._by_body[spot])
        return _as_call(use, self._within(use, read, inner)) or expanded

    def _within(self, use: _Use | None, read: Callable[[Cursor], Expr], cursor: Cursor) -> Expr:
        outer, self._use = self._use, use
        try:
            return read(cursor)
        finally:
            self._use = outer


def _is_plain(expr: Expr) -> bool:
    """A number whose parts may be worked out in any order, and any number of times."""
    if isinstance(expr, Var | Index | Member):  # it may be assigned to
        return False
    return isinstance(expr.type, Int | Float) and not any(
        isinstance(node, Update | Address)
        or (isinstance(node, Call) and node.library_name not in library.PURE)
        for node in nodes(expr)
    )


def _may_fault(expr: Expr) -> bool:
    return any(
        isinstance(node, Index) or (isinstance(node, Binary) and node.op in "/%") for node in nodes(expr)
    )


def _as_call(use: _Use, body: Expr) -> Expr | None:
    formula, found = use.formula, nodes(body)
    parameters = [use.arguments[name][0] for name in formula.parameters if name in use.arguments]
    arguments = [use.arguments[parameter.name][1] for parameter in parameters]
    free = [node.variable for node in found if isinstance(node, Var) and node.variable not in parameters]
    skips = any(
        isinstance(node, Choice) or (isinstance(node, Binary) and node.op in ("&&", "||")) for node in found
    )
    if not all(variable.role == Role.GLOBAL for variable in free) or (
        skips and any(map(_may_fault, arguments))
    ):
        return None
    if not all(isinstance(parameter.type, Int | Float) for parameter in parameters):
        return None
    meaning = (*free, *((node.type, value_of(node)) for node in found))
    function = Function(formula.name, body.type, formula.line, parameters, [Return(formula.line, [body])])
    return build.call(formula.functions.setdefault(meaning, function), *arguments)
