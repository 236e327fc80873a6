"""Turbo C's types, in the small memory model."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from retro.port.tree import Expr


@dataclass(frozen=True)
class Int:
    bits: int
    signed: bool = True

    @cached_property
    def low(self) -> int:
        return -(self.signed << self.bits - 1)

    @cached_property
    def high(self) -> int:
        return self.low + (1 << self.bits) - 1


@dataclass(frozen=True)
class Float:
    bits: int


@dataclass(frozen=True)
class Pointer:
    target: Type


@dataclass(frozen=True)
class Array:
    element: Type
    length: int
    written: Expr | None = field(default=None, compare=False)  # the length, if it uses a constant


@dataclass(frozen=True)
class Signature:
    result: Type
    parameters: tuple[Type, ...] = ()  # those of its prototype, if it has one


@dataclass(eq=False)
class Field:
    name: str
    type: Type
    comment: str = ""


@dataclass(eq=False)
class Record:
    """A struct or a union."""

    name: str
    is_union: bool
    library: bool
    fields: list[Field] = field(default_factory=list)
    overlaid: bool = False  # a union, or inside one: its members share real bytes


@dataclass(frozen=True)
class Void:
    pass


class View(Enum):
    """What a library call takes from behind a pointer."""

    TEXT = "_text"
    BYTES = "_bytes"
    NUMBERS = "_numbers"


Type = Int | Float | Pointer | Array | Signature | Record | Void | View

CHAR, BYTE = Int(8), Int(8, signed=False)
INT, UNSIGNED = Int(16), Int(16, signed=False)
LONG = Int(32)
FLOAT, DOUBLE = Float(32), Float(64)
VOID = Void()


def is_char(type: Type) -> bool:
    return isinstance(type, Int) and type.bits == 8


def innermost(type: Type) -> Type:
    return innermost(type.element) if isinstance(type, Array) else type


def holds_pointers(type: Type) -> bool:
    type = innermost(type)
    if isinstance(type, Record):
        return any(holds_pointers(member.type) for member in type.fields)
    return isinstance(type, Pointer)


def size_of(type: Type) -> int:
    """In bytes. Borland leaves no gaps in a struct."""
    match type:
        case Int(bits) | Float(bits):
            return -(-bits // 8)
        case Pointer():
            return 2
        case Array(element, length):
            return length * size_of(element)
        case Record(is_union=True):
            return max((size_of(member.type) for member in type.fields), default=0)
        case Record():
            bits = 0
            for member in type.fields:
                if is_bit_field(member.type):
                    assert isinstance(member.type, Int)
                    bits += member.type.bits
                else:
                    bits += -bits % 8 + 8 * size_of(member.type)
            return -(-bits // 8)
    return 1


def is_bit_field(type: Type) -> bool:
    return isinstance(type, Int) and type.bits % 8 != 0


def code_of(type: Int | Float) -> str:
    """Its letter in Python's `struct` module."""
    if isinstance(type, Float):
        return "f" if type == FLOAT else "d"
    letter = {1: "b", 2: "h", 4: "l"}[size_of(type)]
    return letter if type.signed else letter.upper()


def shape(type: Type) -> object:
    """Types of one shape can be kept the same way in Python."""
    match type:
        case Int():
            return size_of(type)
        case Array():
            return type.length, shape(type.element)
        case Pointer() | Signature():
            return type.__class__
    return type
