"""The things that have names: variables, functions and constants."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING

from retro.port.refusal import Line
from retro.port.types import VOID, Type

if TYPE_CHECKING:
    from retro.port.tree.expression_nodes import Expr
    from retro.port.tree.statement_nodes import Statement


class Role(Enum):
    LIBRARY = auto()  # stdin and its kind
    GLOBAL = auto()
    STATIC = auto()  # declared in a function, but kept between its calls
    PARAMETER = auto()
    LOCAL = auto()
    TEMPORARY = auto()


@dataclass(eq=False, repr=False)
class Variable:
    name: str
    type: Type
    role: Role
    scope: tuple[int, ...] = ()  # the blocks around it, outermost first

    @property
    def lasting(self) -> bool:
        return self.role in (Role.LIBRARY, Role.GLOBAL, Role.STATIC)


@dataclass(eq=False, repr=False)
class Function:
    name: str
    result: Type
    line: Line
    parameters: list[Variable] = field(default_factory=list)
    body: list[Statement] = field(default_factory=list)
    library: bool = False
    variadic: bool = False
    outputs: list[Variable] = field(default_factory=list)  # out-parameters that became results

    def results(self) -> list[tuple[object, Type]]:
        """The type of each, after a key that stands for it."""
        own: list[tuple[object, Type]] = [(self, self.result)] if self.result != VOID else []
        return own + [((self, output), output.type) for output in self.outputs]


@dataclass(eq=False, repr=False)
class Constant:
    """A macro or an enumerator. The library's have no line."""

    name: str
    value: Expr
    line: Line | None
