"""The values of constant expressions."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from retro.c.numbers import float32, rem, wrap
from retro.port.tree import Binary, Cast, Choice, Expr, Named, Number, String, Unary
from retro.port.types import FLOAT, Float, Int

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne,
}  # fmt: skip
OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_BINARY: dict[str, Callable[[Any, Any], Any]] = COMPARISONS | {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "%": rem,
    "&": operator.and_, "|": operator.or_, "^": operator.xor,
    "<<": lambda a, b: a << (b & 31), ">>": lambda a, b: a >> (b & 31),
    "&&": lambda a, b: bool(a and b), "||": lambda a, b: bool(a or b),
}  # fmt: skip
_UNARY: dict[str, Callable[[Any], Any]] = {"-": operator.neg, "~": operator.invert, "!": operator.not_}


def value_of(expr: Expr, *, exact: bool = False) -> Any:
    """A number, or None if it is not known before the run. With `exact`, floats are never rounded."""
    operate: Callable[..., Any]
    match expr:
        case Number():
            return (
                (expr.exact or Fraction(expr.value)) if exact and isinstance(expr.type, Float) else expr.value
            )
        case Named():
            return value_of(expr.constant.value, exact=exact)
        case Binary() if expr.op in _BINARY:
            operate = _BINARY[expr.op]
        case Unary():
            operate = _UNARY[expr.op]
        case Cast(Int() | Float()):
            operate = float32 if expr.type == FLOAT else Fraction if exact else float
        case Choice():
            operate = lambda test, then, otherwise: then if test else otherwise  # noqa: E731
        case _:
            return None
    operands: list[Any] = []
    for part in reversed(expr.parts()):  # a long sum leans left, and mostly ends in something unknown
        if (operand := value_of(part, exact=exact)) is None:
            return None
        operands.insert(0, operand)
    try:
        result = operate(*operands)
        return (
            wrap(int(result), expr.type.bits, signed=expr.type.signed)
            if isinstance(expr.type, Int)
            else result
        )
    except (ArithmeticError, ValueError):
        return None


def text_of(expr: Expr) -> str | None:
    if isinstance(expr, Named):
        return text_of(expr.constant.value)
    return expr.value if isinstance(expr, String) else None
