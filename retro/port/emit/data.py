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
                return self._array(type, cell.target, [])
        return Code("None")

    def _zeros(self, element: Type, cell: Cell, count: Code) -> Code:
        if is_char(element):
            return self._writer.helper("bytearray", count)
        zero = self.zero(element, cell)
        if isinstance(element, Record | Array) and zero.text != "''":
            return Code(f"[{zero} for _ in {self._writer.helper('range', count)}]")
        return infix(Code(f"[{zero}]"), "*", count)

    def _length(self, array: Array, cell: Cell) -> int:
        return array.length if Use.RAW in cell.uses else max(array.length, cell.reach)

    def _array(self, array: Array, cell: Cell, items: list[Code], *, as_table: bool = False) -> Code:
        if is_char(array.element) and cell.form is Form.TEXT:
            return Code("''")
        missing = self._length(array, cell) - len(items)
        count = (
            self._writer.value(array.written)
            if array.written and missing == array.length
            else Code(str(missing))
        )
        result = self._zeros(array.element, cell, count) if missing else None
        if items:
            listed = Code(_table(items) if as_table else f"[{', '.join(map(str, items))}]")
            listed = self._writer.helper("bytearray", listed) if is_char(array.element) else listed
            result = infix(listed, "+", result) if result else listed
        assert result
        row = array.element
        if isinstance(row, Array) and not isinstance(row.element, Array) and Use.FLAT in cell.target.uses:
            return self._writer.helper("contiguous", result)
        return result

    def fresh(self, expr: Expr, *, as_table: bool = False) -> Code:
        writer, cell = self._writer, self._storage.target_of(expr)
        match expr:
            case Allocation():
                return self._allocation(expr, cell)
            case Cast(Array() as array, text):
                return (
                    writer.value(text)
                    if cell.form is Form.TEXT
                    else writer.helper("chars", writer.value(text), self._length(array, cell))
                )
            case Aggregate(Record(overlaid=True) as record):
                return code.call(self._writer.classes.name(record), *map(self._overlaid_item, expr.items))
            case Aggregate(Record() as record):
                return code.call(self._writer.classes.name(record), *map(writer.stored, expr.items))
        assert isinstance(expr, Aggregate) and isinstance(expr.type, Array)
        items = [] if all(value_of(item) == 0 for item in expr.items) else expr.items
        return self._array(
            expr.type,
            cell,
            [*map(writer.stored, items)],
            as_table=as_table and isinstance(expr.type.element, Int | Float),
        )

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


def _table(items: list[Code]) -> str:
    """The formatter would give each number of a long list a line to itself."""
    rows = [""]
    for item in items:
        if rows[-1] and len(rows[-1]) + len(item.text) > _TABLE_WIDTH:
            rows.append("")
        rows[-1] += f"{item}, "
    return f"[{rows[0][:-2]}]" if len(rows) == 1 else "\n".join(["[", *(INDENT + row for row in rows), "]"])
