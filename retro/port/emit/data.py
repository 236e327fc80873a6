"""Writing new arrays and structs, and the types and classes that describe them."""

from typing import TYPE_CHECKING

from retro.port.analyse.cells import Cell, Form, Use
from retro.port.constants import value_of
from retro.port.emit import code
from retro.port.emit.code import Code, infix
from retro.port.emit.page import INDENT, Page, remark
from retro.port.refusal import Line
from retro.port.tree import *
from retro.port.types import *

if TYPE_CHECKING:
    from retro.port.emit.expressions import ExpressionWriter

_TABLE_WIDTH = 88
_SPARE_BYTES = 256


class DataWriter:
    def __init__(self, writer: "ExpressionWriter") -> None:
        self._writer, self._storage, self._names = writer, writer.facts.storage, writer.names
        self.records: dict[Record, bool] = {}  # those that have been mentioned, and whether they are defined
        self.looks_ahead = False  # some annotation names a class before it is defined

    def class_name(self, record: Record) -> str:
        if record.library and record.name == "REGS":
            return self._names.borrow("REGS")
        if record.library and record.name == "_FILE":
            return self._names.borrow("FILE")
        self.records.setdefault(record, False)
        self.looks_ahead |= not self.records[record] and not record.library
        return self._names.of(record)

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
        return self._writer.helper("assign", code.call(self.class_name(record)), value)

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
                return code.call(self.class_name(type))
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
                return code.call(self.class_name(record), *map(self._overlaid_item, expr.items))
            case Aggregate(Record() as record):
                return code.call(self.class_name(record), *map(writer.stored, expr.items))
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

    def annotation(self, type: Type, cell: Cell, *, nullable: bool = False) -> str:
        borrow = self._names.borrow
        match type:
            case Int() | Float():
                return borrow("int" if isinstance(type, Int) else "float")
            case Record():
                return self.class_name(type)
            case Array(element):
                return self._array_annotation(element, cell.target)
            case Pointer(target):
                return self._pointer_annotation(target, cell.target) + " | None" * nullable
        return "None"

    def _array_annotation(self, element: Type, cell: Cell) -> str:
        if is_char(element):
            return self._names.borrow("str" if cell.form is Form.TEXT else "bytearray")
        return f"{self._names.borrow('list')}[{self.annotation(element, cell, nullable=True)}]"

    def _pointer_annotation(self, target: Type, cell: Cell) -> str:
        if cell.form is Form.POINTER:
            return self._names.borrow("Pointer")
        if isinstance(target, Signature):
            return self._names.borrow("Callable")
        if isinstance(target, Record) and (cell.form is Form.OBJECT or not cell.types):
            return self.class_name(target)
        return self._array_annotation(cell.type if target == VOID or cell.types else target, cell)

    def define(self, record: Record, page: Page, line: Line) -> None:
        self._define(record, page, line)
        self.records[record] = True

    def _define(self, record: Record, page: Page, line: Line) -> None:
        name, borrow = self._names.of(record), self._names.borrow
        if record.overlaid:
            with page.under(
                f"class {name}({borrow('ctypes')}.{'Union' if record.is_union else 'Structure'})", line
            ):
                page.add("_pack_ = 1", line)
                page.add(f"_fields_ = [{', '.join(map(self._overlaid_member, record.fields))}]", line)
            return
        page.add(f"@{borrow('dataclass')}", line)
        with page.under(f"class {name}", line):
            for member in record.fields:
                cell = self._storage.cell(member)
                zero = self.zero(member.type, cell).text
                if isinstance(member.type, Record | Array) and zero != "''":
                    zero = f"{borrow('field')}(default_factory=lambda: {zero})"
                annotation = self.annotation(member.type, cell, nullable=True)
                declared = f"{self._names.member(member)}: {annotation} = {zero}"
                page.add(f"{declared}  {remark(member.comment)}" if member.comment else declared, line)

    def _overlaid_member(self, member: Field) -> str:
        type, name = member.type, repr(self._names.member(member))
        if isinstance(type, Int) and is_bit_field(type):
            return f"({name}, {self._ctype(Int(16, type.signed))}, {type.bits})"
        return f"({name}, {self._ctype(type)})"

    def _ctype(self, type: Type) -> str:
        match type:
            case Int(bits, signed):
                return f"ctypes.c_{'u' * (not signed)}int{bits}"
            case Array(element, length):
                return f"{self._ctype(BYTE if is_char(element) else element)} * {length}"
            case Record():
                return self.class_name(type)
        return "ctypes.c_float" if type == FLOAT else "ctypes.c_double"


def _table(items: list[Code]) -> str:
    """The formatter would give each number of a long list a line to itself."""
    rows = [""]
    for item in items:
        if rows[-1] and len(rows[-1]) + len(item.text) > _TABLE_WIDTH:
            rows.append("")
        rows[-1] += f"{item}, "
    return f"[{rows[0][:-2]}]" if len(rows) == 1 else "\n".join(["[", *(INDENT + row for row in rows), "]"])
