"""Writing pointers, in the form that the analysis chose for each."""

from typing import TYPE_CHECKING

from retro.port import build, library
from retro.port.analyse.cells import Cell, Form, Use
from retro.port.emit.code import Code
from retro.port.refusal import Refusal
from retro.port.tree import *
from retro.port.types import *

if TYPE_CHECKING:
    from retro.port.emit.expressions import ExpressionWriter


class PointerWriter:
    def __init__(self, writer: "ExpressionWriter") -> None:
        self._writer, self._storage = writer, writer.facts.storage

    def pointer(self, expr: Expr) -> Code:
        writer, cell = self._writer, self._storage.target_of(expr)
        match expr:
            case Null():
                return Code("None")
            case Cast(operand=Expr(View.TEXT) as text):
                if cell.form is Form.TEXT:
                    return writer.value(text)
                return self.start(writer.helper("chars", writer.value(text)), cell)
            case Cast(Pointer(Int() | Float() as target), Contents() as block):
                code = "B" if is_char(target) else code_of(target)
                return self.start(writer.helper("Retyped", self.contents(block), repr(code)), cell)
            case Cast():
                return writer.value(expr.operand)
        assert isinstance(expr, Address)
        if cell.form is Form.OBJECT:
            return writer.place(expr.place)
        array = self._array_started_by(expr)
        return self.start(array, cell) if array else self._interior(expr.place)

    def start(self, array: Code, cell: Cell) -> Code:
        return self._writer.helper("Pointer", array) if cell.form is Form.POINTER else array

    def to_new(self, struct: Code, pointer: Expr) -> Code:
        cell = self._storage.target_of(pointer)
        return struct if cell.form is Form.OBJECT else self.start(Code(f"[{struct}]"), cell)

    def _array_started_by(self, address: Address) -> Code | None:
        if isinstance(address.place, Var):
            name = self._writer.name(address.place.variable)
            return Code(name if self._storage.is_boxed(address.place.variable) else f"[{name}]")
        array = build.whole_array(address)
        return self._writer.value(array) if array else None

    def _interior(self, place: Expr) -> Code:
        writer = self._writer
        if isinstance(place, Member):
            return writer.helper(
                "FieldPointer", writer.value(place.base), repr(writer.names.member(place.field))
            )
        assert isinstance(place, Index)
        return writer.helper("Pointer", writer.value(place.base), writer.value(place.index))

    def lent(self, pointer: Expr) -> Code:
        """For the library, which takes an array as well as a Pointer."""
        if isinstance(pointer, Address):
            return self._array_started_by(pointer) or self._interior(pointer.place)
        return self._writer.value(pointer)

    def _is_plain(self, pointer: Expr) -> bool:
        """Whether `lent` gives a str, a bytearray or a list."""
        cell = self._storage.target_of(pointer)
        if cell.uses & (Use.FLAT | Use.OVERLAID):
            return False
        return (
            self._array_started_by(pointer) is not None
            if isinstance(pointer, Address)
            else cell.form is not Form.POINTER
        )

    def lent_to(self, call: str, argument: Contents | Address) -> Code:
        """retro.c takes text and bytes in any form. The headers take only Python's own."""
        if isinstance(argument, Address):
            is_kept = argument not in self._writer.facts.graph.lent
            return self.pointer(argument) if is_kept else self.lent(argument)
        takes_any = library.module_of(call) == "retro.c" and call not in ("fprintf", "fscanf")
        if argument.type is View.TEXT and (takes_any or self._is_plain(argument.pointer)):
            self._require_chars(argument.pointer)
            return self.lent(argument.pointer)
        block = self.contents(argument)
        is_memory = block.text.startswith("Memory(")
        return self._writer.helper("bytes", block) if is_memory and not takes_any else block

    def _require_chars(self, pointer: Expr) -> None:
        if not is_char(self._storage.target_of(pointer).type):
            raise Refusal("a string is wanted here, and this is the address of something else")

    def contents(self, contents: Contents) -> Code:
        writer, pointer = self._writer, contents.pointer
        cell, place = self._storage.target_of(pointer), self.lent(pointer)
        if isinstance(pointer, Null):
            return place
        if contents.type is View.TEXT:
            self._require_chars(pointer)
            return place if cell.form is Form.TEXT else writer.helper("text", place)
        if contents.type is View.BYTES:
            layout = self._layout(cell, cell.type)
            if is_char(cell.type):
                return place if self._is_plain(pointer) else writer.helper("Memory", place)
            return writer.helper("Memory", place, repr(layout))
        if isinstance(cell.type, Array) and Use.FLAT in cell.target.uses:
            return writer.helper("flatten", f"{place}[0]")
        plain = self._is_plain(pointer) and not isinstance(innermost(cell.type), Record)
        return place if plain else writer.helper("flatten", place)

    def _layout(self, cell: Cell, type: Type) -> str:
        match type:
            case Int() | Float() if not is_bit_field(type):
                return "B" if cell.is_byte else code_of(type)
            case Array():
                return self._layout(cell.target, type.element) * type.length
            case Record(overlaid=True):
                return "B" * size_of(type)
            case Record(is_union=False):
                return "".join(
                    self._layout(self._storage.cell(member), member.type) for member in type.fields
                )
            case Pointer():
                return "P"
        raise Refusal("the bytes of bit fields, and of unions that hold pointers, are not supported")
