"""Pieces of Python expressions, which know when they need brackets."""

import math
from enum import IntEnum, auto
from typing import NamedTuple

from retro.port.constants import COMPARISONS
from retro.port.tree import Number
from retro.port.types import Float


class Binding(IntEnum):
    CHOICE = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    BITS = auto()
    SUM = auto()
    PRODUCT = auto()
    SIGN = auto()
    ATOM = auto()


class Code(NamedTuple):
    text: str
    binding: Binding = Binding.ATOM
    sides: tuple[str, str, str] | None = None  # of an operator, for writing `x += 1`

    def __str__(self) -> str:
        return self.text

    def at_least(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


_LETTERS = {*range(ord(" "), ord("~") + 1), *b"\t\n\r"}
_BINDINGS = {
    "or": Binding.OR,
    "and": Binding.AND,
    **dict.fromkeys([*COMPARISONS, "is", "is not", "in", "not in"], Binding.COMPARISON),
    **dict.fromkeys(["|", "^", "&", "<<", ">>"], Binding.BITS),
    **dict.fromkeys("+-", Binding.SUM),
    **dict.fromkeys(["*", "/", "//", "%"], Binding.PRODUCT),
}


def infix(left: Code, op: str, right: Code) -> Code:
    binding = _BINDINGS[op]
    if binding is Binding.BITS:  # few people know how these bind
        chained = op in "|^&" and left.sides and left.sides[1] == op
        first, second = left.text if chained else left.at_least(Binding.SIGN), right.at_least(Binding.SIGN)
    elif binding is Binding.OR:
        first, second = (
            f"({side})" if side.binding in (Binding.AND, Binding.CHOICE) else side.text
            for side in (left, right)
        )
    else:
        first, second = (
            left.at_least(binding + (binding is Binding.COMPARISON)),
            right.at_least(binding + (op != "and")),
        )
    return Code(f"{first} {op} {second}", binding, (left.text, op, right.text))


def call(name: str, *arguments: object) -> Code:
    return Code(f"{name}({', '.join(map(str, arguments))})")


def integer(value: int) -> Code:
    return Code(str(value), Binding.SIGN if value < 0 else Binding.ATOM)


def is_letter(number: Number) -> bool:
    return number.spelling.startswith("'") and number.value in _LETTERS


def literal(number: Number) -> Code:
    if isinstance(number.type, Float):
        text = repr(float(number.value)) if math.isfinite(number.value) else "1e999"
        return Code(text, Binding.SIGN if text.startswith("-") else Binding.ATOM)
    if number.spelling[:2].lower() == "0x":
        return Code(number.spelling)
    if number.spelling.startswith("0") and number.value > 7:
        return Code(oct(int(number.value)))
    return integer(int(number.value))
