"""Writing new arrays and structs."""

from typing import TYPE_CHECKING

from retro.port.analyse.cells import Cell, Form, Use
from retro.port.constants import value_of
from retro.port.emit import code
from retro.port.emit.code import Code, infix
from retro.port.emit.page import INDENT
from retro.port.tree import *
from retro.port.types import *

if TYPE_CHECKING:
    from retro.port.emit.expressions import ExpressionWriter

_TABLE_WIDTH = 88
_SPARE_BYTES = 256


class DataWriter:
    def __init__(self, writer: "ExpressionWriter") -> None:
        self._writer, self._storage = writer, writer.facts.storage

    def copy(self, struct: Expr) -> Code:
        assert isinstance(struct.type, Record)
        value = self._writer.value(struct)
        return (
            self.from_library(struct.type, value)
            if struct.type.library
            else self._writer.helper("copy", value)
        )

    def from_library(self, record: Record, value: Code) -> Code:
        """The headers give named tuples, which a program could not change."""
        return self._writer.helper("assign", code.call(self._writer.classes.name(record)), value)

    def boxed(self, variable: Variable, value: Code) -> Code:
        if not self._storage.is_boxed(variable):
            return value
        return (
            self._writer.helper("bytearray", f"[{value}]")
            if self._storage.cell(variable).is_byte
            else Code(f"[{value}]")
        )

    def unset(self, variable: Variable) -> Code:
        """People wrote text through pointers that they had never set, and mostly got away with it."""
        cell = self._storage.cell(variable)
        value, target = self.zero(variable.type, cell), cell.target
        written = is_char(target.type) and (target.text_writers or Use.RAW in target.uses)
        if (
            isinstance(variable.type, Pointer)
            and not variable.lasting
            and written
            and target.form is not Form.TEXT
        ):
            value = self._writer.pointers.start(self._writer.helper("bytearray", _SPARE_BYTES), target)
        return self.boxed(variable, value)

    def zero(self, type: Type, cell: Cell) -> Code:
        match type:
            case Int():
                return Code("0")
            case Float():
                return Code("0.0")
            case Record():
                return code.call(self._writer.classes.name(type))
            case Array():
                return self._joined(type, cell.target, self._array(type, cell.target, None))
        return Code("None")

    def fresh(self, expr: Expr, *, as_table: bool = False) -> Code:
        writer, cell = self._writer, self._storage.target_of(expr)
        match expr:
            case Allocation():
                return self._allocation(expr, cell)
            case Aggregate(Record() as record):
                items = map(self._overlaid_item if record.overlaid else writer.stored, expr.items)
                return code.call(writer.classes.name(record), *items)
        assert isinstance(expr.type, Array)
        return self._joined(expr.type, cell, self._array(expr.type, cell, expr, as_table=as_table))

    def _joined(self, array: Array, cell: Cell, table: Code) -> Code:
        dimensions = 1
        while isinstance(array.element, Array):
            array, cell, dimensions = array.element, cell.target, dimensions + 1
        if dimensions == 1 or Use.FLAT not in cell.uses:
            return table
        return self._writer.helper("contiguous", table, *[dimensions] * (dimensions > 2))

    def _array(self, array: Array, cell: Cell, initial: Expr | None, *, as_table: bool = False) -> Code:
        writer, element = self._writer, array.element
        length = array.length if Use.RAW in cell.uses else max(array.length, cell.reach)
        if is_char(element) and cell.form is Form.TEXT:
            return writer.value(initial.operand) if isinstance(initial, Cast) else Code("''")
        if isinstance(initial, Cast):
            return writer.helper("chars", writer.value(initial.operand), length)
        items = initial.parts() if initial else []
        if all(value_of(item) == 0 for item in items):
            named = array.written if length == array.length else None
            return self._zeros(element, cell, writer.value(named) if named else code.integer(length))
        if isinstance(element, Array):
            listed = f"[{', '.join(self._array(element, cell.target, item).text for item in items)}]"
        else:
            values = [writer.stored(item).text for item in items]
            listed = (
                _table(values) if as_table and isinstance(element, Int | Float) else f"[{', '.join(values)}]"
            )
        given = writer.helper("bytearray", listed) if is_char(element) else Code(listed)
        missing = length - len(items)
        return infix(given, "+", self._zeros(element, cell, code.integer(missing))) if missing else given

    def _zeros(self, element: Type, cell: Cell, count: Code) -> Code:
        if is_char(element):
            return self._writer.helper("bytearray", count)
        zero = (
            self._array(element, cell.target, None)
            if isinstance(element, Array)
            else self.zero(element, cell)
        )
        if isinstance(element, Record | Array) and zero.text != "''":
            return Code(f"[{zero} for _ in {self._writer.helper('range', count)}]")
        return infix(Code(f"[{zero}]"), "*", count)

    def _overlaid_item(self, item: Expr) -> Code:
        if isinstance(item, Aggregate) and isinstance(item.type, Array):
            return Code(f"({''.join(f'{self._overlaid_item(part)}, ' for part in item.items)})")
        return (
            self._writer.helper("tuple", self.fresh(item))
            if isinstance(item.type, Array)
            else self._writer.value(item)
        )

    def _allocation(self, allocation: Allocation, cell: Cell) -> Code:
        if cell.form is Form.TEXT:
            return Code("''")
        if cell.form is Form.OBJECT:
            return self.zero(cell.type, cell)
        return self._writer.pointers.start(
            self._zeros(cell.type, cell, self._count(allocation.size, size_of(cell.type))), cell
        )

    def _count(self, size: Expr, each: int) -> Code:
        """`n * sizeof(int)` bytes are n ints."""
        value = self._writer.value
        if each == 1:
            return value(size)
        if (constant := value_of(size)) is not None:
            return Code(str(-(-constant // each)))
        if isinstance(size, Binary) and size.op == "*":
            for count, unit in (size.parts(), size.parts()[::-1]):
                if value_of(unit) == each:
                    return value(
                        count.operand
                        if isinstance(count, Cast) and isinstance(count.operand.type, Int)
                        else count
                    )
        return infix(infix(value(size), "+", Code(str(each - 1))), "//", Code(str(each)))


def _table(items: list[str]) -> str:
    """The formatter would give each number of a long list a line to itself."""
    rows = [""]
    for item in items:
        if rows[-1] and len(rows[-1]) + len(item) > _TABLE_WIDTH:
            rows.append("")
        rows[-1] += f"{item}, "
    return f"[{rows[0][:-2]}]" if len(rows) == 1 else "\n".join(["[", *(INDENT + row for row in rows), "]"])
