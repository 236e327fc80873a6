"""The program as every stage sees it. Nodes compare by identity, so that analyses can key on them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from typing import ClassVar

from retro.port.refusal import Line
from retro.port.types import Field, Record, Type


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


@dataclass(eq=False, repr=False)
class Constant:
    """A macro or an enumerator. The library's have no line."""

    name: str
    value: Expr
    line: Line | None


class Node:
    PARTS: ClassVar[tuple[str, ...]] = ()  # the attributes that hold an expression, or a list of them

    def parts(self) -> list[Expr]:
        found: list[Expr] = []
        for name in self.PARTS:
            part = getattr(self, name)
            if type(part) is list:
                found += part
            elif part is not None:
                found.append(part)
        return found

    def replace_parts(self, change: Callable[[Expr], Expr]) -> None:
        for name in self.PARTS:
            part = getattr(self, name)
            if part is not None:
                setattr(self, name, [*map(change, part)] if type(part) is list else change(part))


@dataclass(eq=False, repr=False)
class Expr(Node):
    type: Type


@dataclass(eq=False, repr=False)
class Number(Expr):
    value: int | float
    spelling: str = ""  # as the author wrote it
    exact: Fraction | None = None  # a float before it was rounded to a double


@dataclass(eq=False, repr=False)
class String(Expr):
    value: str


@dataclass(eq=False, repr=False)
class Null(Expr):
    pass


@dataclass(eq=False, repr=False)
class Named(Expr):
    constant: Constant


@dataclass(eq=False, repr=False)
class Var(Expr):
    variable: Variable


@dataclass(eq=False, repr=False)
class FunctionName(Expr):
    function: Function


@dataclass(eq=False, repr=False)
class Index(Expr):
    """An element of an array, or what a pointer points at: `*p` is `p[0]`."""

    base: Expr
    index: Expr
    PARTS = ("base", "index")


@dataclass(eq=False, repr=False)
class Member(Expr):
    base: Expr
    field: Field
    PARTS = ("base",)


@dataclass(eq=False, repr=False)
class Address(Expr):
    """An array that is used as a pointer is the address of its element 0."""

    place: Expr
    PARTS = ("place",)


@dataclass(eq=False, repr=False)
class Contents(Expr):
    """The text, bytes or numbers behind a pointer, as the library reads and writes them."""

    pointer: Expr
    PARTS = ("pointer",)


@dataclass(eq=False, repr=False)
class Unary(Expr):
    op: str
    operand: Expr
    PARTS = ("operand",)


@dataclass(eq=False, repr=False)
class Binary(Expr):
    op: str
    left: Expr
    right: Expr
    PARTS = ("left", "right")


@dataclass(eq=False, repr=False)
class Choice(Expr):
    test: Expr
    then: Expr
    otherwise: Expr
    PARTS = ("test", "then", "otherwise")


@dataclass(eq=False, repr=False)
class Cast(Expr):
    """Every conversion, written or implied."""

    operand: Expr
    PARTS = ("operand",)


@dataclass(eq=False, repr=False)
class Call(Expr):
    callee: Expr
    arguments: list[Expr]
    PARTS = ("callee", "arguments")

    @property
    def function(self) -> Function | None:
        return self.callee.function if isinstance(self.callee, FunctionName) else None

    @property
    def library_name(self) -> str:
        return self.function.name if self.function and self.function.library else ""


@dataclass(eq=False, repr=False)
class Allocation(Expr):
    """Fresh memory, of so many bytes."""

    size: Expr
    PARTS = ("size",)


@dataclass(eq=False, repr=False)
class Aggregate(Expr):
    """The first elements or members of an array or a struct. The rest are zero."""

    items: list[Expr]
    PARTS = ("items",)


@dataclass(eq=False, repr=False)
class Update(Expr):
    """An assignment inside an expression, until sequencing makes it a statement."""

    targets: list[Expr]
    value: Expr
    op: str = ""
    postfix: bool = False
    result: Expr | None = None  # what the expression gives, if not the target's new value
    PARTS = ("targets", "value")


@dataclass(eq=False, repr=False)
class Statement(Node):
    line: Line
    BLOCKS: ClassVar[tuple[str, ...]] = ()

    def blocks(self) -> list[list[Statement]]:
        return [getattr(self, name) for name in self.BLOCKS]


@dataclass(eq=False, repr=False)
class Comment(Statement):
    """With no text, an empty line."""

    text: str = ""
    trailing: bool = False


@dataclass(eq=False, repr=False)
class Declare(Statement):
    variable: Variable


@dataclass(eq=False, repr=False)
class Define(Statement):
    item: Constant | Record | Function


@dataclass(eq=False, repr=False)
class Assign(Statement):
    """Only a call gives several targets their values."""

    targets: list[Expr]
    value: Expr
    initial: bool = False  # it creates the variable
    PARTS = ("targets", "value")


@dataclass(eq=False, repr=False)
class Evaluate(Statement):
    value: Expr
    PARTS = ("value",)


@dataclass(eq=False, repr=False)
class Return(Statement):
    values: list[Expr]
    PARTS = ("values",)


@dataclass(eq=False, repr=False)
class If(Statement):
    test: Expr
    then: list[Statement]
    otherwise: list[Statement] = field(default_factory=list)
    PARTS = ("test",)
    BLOCKS = ("then", "otherwise")


@dataclass(eq=False, repr=False)
class Loop(Statement):
    """`step` ends each round, also after a `continue`. A do-while tests there."""

    test: Expr | None = None
    body: list[Statement] = field(default_factory=list)
    step: list[Statement] = field(default_factory=list)
    count: Count | None = None
    PARTS = ("test",)
    BLOCKS = ("body", "step")


@dataclass(eq=False, repr=False)
class Count:
    """What makes a loop a `for ... in range`."""

    start: Assign
    step: Statement
    counter: Variable
    bound: Expr
    inclusive: bool
    stride: Expr
    rising: bool


@dataclass(eq=False, repr=False)
class Block(Statement):
    """Statements that a jump may leave early."""

    body: list[Statement] = field(default_factory=list)
    BLOCKS = ("body",)


@dataclass(eq=False, repr=False)
class Jump(Statement):
    """Leave a loop or block at any depth, or with `again` go on to the loop's next round."""

    target: Loop | Block
    again: bool = False


@dataclass(eq=False, repr=False)
class Switch(Statement):
    value: Expr
    body: list[Statement]
    cases: list[Case]
    PARTS = ("value",)
    BLOCKS = ("body",)


@dataclass(eq=False, repr=False)
class Label(Statement):
    name: str


@dataclass(eq=False, repr=False)
class Case(Label):
    value: Expr | None = None  # None is `default`


@dataclass(eq=False, repr=False)
class Goto(Statement):
    name: str


@dataclass(eq=False, repr=False)
class Program:
    items: list[Statement]  # the file's top level, in order
    functions: list[Function]
    main: Function

    def bodies(self) -> list[list[Statement]]:
        return [self.items, *(function.body for function in self.functions)]


def statements(block: Sequence[Statement]) -> Iterator[Statement]:
    """All of a block's statements at any depth, in order."""
    stack = list(reversed(block))
    while stack:
        yield (statement := stack.pop())
        for inner in reversed(statement.blocks()):
            stack += reversed(inner)


def nodes(*roots: Expr) -> list[Expr]:
    """Expressions with all their parts, each before its own parts."""
    found = list(roots)
    for node in found:
        if node.PARTS:
            found += node.parts()
    return found


def has_calls(expr: Expr) -> bool:
    return any(isinstance(node, Call) for node in nodes(expr))


def blocks_in(body: list[Statement]) -> list[list[Statement]]:
    """This block and all inside it."""
    return [body, *(inner for statement in statements(body) for inner in statement.blocks())]


def expressions(block: Sequence[Statement]) -> list[Expr]:
    return nodes(*(part for statement in statements(block) for part in statement.parts()))


def rewrite(block: list[Statement], change: Callable[[Expr], Expr]) -> None:
    """Put each expression through `change`, its parts first."""

    def visit(node: Expr) -> Expr:
        node.replace_parts(visit)
        return change(node)

    for statement in statements(block):
        statement.replace_parts(visit)
