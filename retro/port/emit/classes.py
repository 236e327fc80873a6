"""Writing the classes that stand for structs and unions, and type annotations."""

from typing import TYPE_CHECKING

from retro.port.analyse.cells import Cell, Form
from retro.port.emit.page import Page, remark
from retro.port.refusal import Line
from retro.port.types import *

if TYPE_CHECKING:
    from retro.port.emit.expressions import ExpressionWriter


class ClassWriter:
    def __init__(self, writer: "ExpressionWriter") -> None:
        self._data, self._storage, self._names = writer.data, writer.facts.storage, writer.names
        self.records: dict[Record, bool] = {}  # those that have been mentioned, and whether they are defined
        self.looks_ahead = False  # some annotation names a class before it is defined

    def name(self, record: Record) -> str:
        if record.library and record.name == "REGS":
            return self._names.borrow("REGS")
        if record.library and record.name == "_FILE":
            return self._names.borrow("FILE")
        self.records.setdefault(record, False)
        self.looks_ahead |= not self.records[record] and not record.library
        return self._names.of(record)

    def annotation(self, type: Type, cell: Cell, *, nullable: bool = False) -> str:
        borrow = self._names.borrow
        match type:
            case Int() | Float():
                return borrow("int" if isinstance(type, Int) else "float")
            case Record():
                return self.name(type)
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
            return self.name(target)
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
                page.add('_pack_, _layout_ = 1, "ms"', line)  # Python 3.14 wants a packed layout named
                page.add(f"_fields_ = [{', '.join(map(self._overlaid_member, record.fields))}]", line)
            return
        page.add(f"@{borrow('dataclass')}", line)
        with page.under(f"class {name}", line):
            for member in record.fields:
                cell = self._storage.cell(member)
                zero = self._data.zero(member.type, cell).text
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
                return self.name(type)
        return "ctypes.c_float" if type == FLOAT else "ctypes.c_double"
