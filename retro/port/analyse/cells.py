"""Sets of places that one pointer may reach, and so must all be kept the same way in Python."""

from __future__ import annotations

from enum import Enum, Flag, auto

from retro.port.effects import State
from retro.port.refusal import Line
from retro.port.tree import Function
from retro.port.types import *


class Use(Flag):
    """What the program does to a cell."""

    NONE = 0
    ELEMENT = auto()  # it is in an array, or a pointer leads to it
    INDEXED = auto()  # a pointer to it takes an index
    INTERIOR = auto()  # a pointer to it is not the start of an array
    MOVES = auto()  # a pointer to it takes part in arithmetic
    FLAT = auto()  # its rows must lie end to end
    TAKEN_APART = auto()  # it is a character that is handled singly
    ALIASED = auto()  # a pointer to it is copied and kept
    RAW = auto()  # it is handled as bytes
    UNKNOWN = auto()  # it is written out of our sight
    OVERLAID = auto()  # it is in a union


class Form(Enum):
    """What a pointer to a cell is in Python."""

    OBJECT = auto()  # the struct or the function itself
    TEXT = auto()  # a str
    LIST = auto()  # the list or bytearray that starts there
    POINTER = auto()  # a Pointer


class Cell:
    def __init__(self) -> None:
        self._merged_into: Cell | None = None
        self._target: Cell | None = None
        self.uses = Use.NONE
        self.types: dict[object, tuple[Type, Line]] = {}  # by shape, with where each was first used
        self.text_writers: set[State] = set()
        self.receivers: set[Function] = set()  # who is passed a pointer to it
        self.reach = 0  # how many elements its arrays need, if that is more than they declare

    def find(self) -> Cell:
        cell = self
        while cell._merged_into:
            cell = cell._merged_into
        if cell is not self:
            self._merged_into = cell
        return cell

    @property
    def target(self) -> Cell:
        """What it points at or, if it is an array, its elements."""
        cell = self.find()
        cell._target = cell._target or Cell()
        return cell._target.find()

    def merge(self, other: Cell) -> None:
        cell, other = self.find(), other.find()
        if cell is not other:
            other._merged_into = cell
            cell.uses |= other.uses
            cell.types = other.types | cell.types
            cell.text_writers |= other.text_writers
            cell.receivers |= other.receivers
            if other._target:
                cell.target.merge(other._target)

    @property
    def type(self) -> Type:
        """Memory that is never looked into is just bytes."""
        return next((type for type, _ in self.types.values()), BYTE)

    @property
    def is_byte(self) -> bool:
        """A char in a bytearray, which holds it without its sign."""
        return Use.ELEMENT in self.uses and is_char(self.type)

    @property
    def form(self) -> Form:
        if self.uses & (Use.MOVES | Use.FLAT):
            return Form.POINTER
        if isinstance(self.type, Record | Signature) and Use.INDEXED not in self.uses:
            return Form.OBJECT
        if Use.INTERIOR in self.uses:
            return Form.POINTER
        return Form.TEXT if is_char(self.type) and Use.TAKEN_APART not in self.uses else Form.LIST
