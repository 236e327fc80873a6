"""Following pointers through the program, to choose the plainest Python form that each can take."""

from retro.errors import RetroError
from retro.port import build
from retro.port.analyse.cells import Cell, Form, Use
from retro.port.constants import text_of, value_of
from retro.port.effects import MEMORY, CallGraph, root
from retro.port.tree import *
from retro.port.types import *

# These make pointers into the middle of their first argument.
_MOVERS = ("strchr", "strrchr", "strstr", "strpbrk", "strtok", "qsort", "cgets_into")


def _is_fresh(pointer: Expr) -> bool:
    """Whether nothing else could change the text behind it."""
    match pointer:
        case Cast(operand=Expr(Pointer()) as inner):
            return _is_fresh(inner)
        case Choice():
            return _is_fresh(pointer.then) and _is_fresh(pointer.otherwise)
    return isinstance(pointer, Null | Allocation | Cast | Aggregate)


def text_owner(pointer: Expr) -> Expr | None:
    """What to assign a str to, in place of writing text through this pointer."""
    if isinstance(pointer, Var) and pointer.variable.role != Role.PARAMETER:
        return pointer
    return build.whole_array(pointer)


class Storage:
    def __init__(self, program: Program, graph: CallGraph) -> None:
        self._graph = graph
        self._cells: dict[object, Cell] = {}
        self._addressed: set[Variable] = set()
        self._pointed_into: set[Record] = set()
        self._blocks: list[tuple[Cell, Use]] = []
        self._line = program.main.line
        for function, body in zip([None, *program.functions], program.bodies(), strict=True):
            for statement in statements(body):
                self._line = statement.line
                self._statement(statement, function)
        self._finish()

    def cell(self, owner: object) -> Cell:
        """A variable's, a member's, or that of a function's result."""
        if owner not in self._cells:
            self._cells[owner] = Cell()
        return self._cells[owner].find()

    def cell_of(self, place: Expr) -> Cell:
        match place:
            case Var():
                return self.cell(place.variable)
            case Member():
                return self.cell(place.field)
            case Index():
                return self.target_of(place.base)
            case Call(callee=FunctionName(function=Function(library=False) as function)):
                return self.cell(function)
        return self.cell(place)

    def target_of(self, pointer: Expr) -> Cell:
        match pointer:
            case Address():
                return self.cell_of(pointer.place)
            case Cast(operand=Expr(Pointer()) as inner) | Binary(left=inner) | Choice(then=inner):
                return self.target_of(inner)
            case Call(arguments=[Expr(Pointer()) as first, *_]) if pointer.library_name:
                return self.target_of(first)
        return self.cell_of(pointer).target

    def form(self, pointer: Expr) -> Form:
        return self.target_of(pointer).form

    def is_boxed(self, variable: Variable) -> bool:
        """Whether it is a list of one, so that a pointer can lead to it."""
        return variable in self._addressed and self.cell(variable).form is not Form.OBJECT

    def assigns_in_place(self, target: Expr) -> bool:
        """Whether a struct must keep its identity when it is assigned to."""
        record = target.type
        if not isinstance(record, Record):
            return False
        through_pointer = isinstance(target, Index) and isinstance(target.base.type, Pointer)
        return record.library or through_pointer or record in self._pointed_into

    def _statement(self, statement: Statement, function: Function | None) -> None:
        match statement:
            case Assign(targets=targets, value=value):
                for target in targets:
                    if isinstance(target, Contents):
                        self._written(target)
                    elif len(targets) == 1:
                        self._flow(self.cell_of(target), value)
            case Return(values=[value, *_]) if function and function.result != VOID:
                self._flow(self.cell(function), value)
            case Declare(variable=variable):
                self._declared(variable.type, self.cell(variable))
        found = nodes(*statement.parts())
        starts = {node.place for node in found if isinstance(node, Address) and build.whole_array(node)}
        for node in found:
            if node.PARTS:
                self._node(node, is_start=node in starts)
            elif isinstance(node, FunctionName):
                self._typed(self.target_of(node), Signature(VOID))

    def _typed(self, cell: Cell, type: Type, uses: Use = Use.NONE) -> None:
        cell.uses |= Use.ELEMENT | uses
        if type != VOID:
            cell.types.setdefault(shape(type), (type, self._line))

    def _declared(self, type: Type, cell: Cell) -> None:
        if isinstance(type, Array):
            self._typed(cell.target, type.element)
            self._declared(type.element, cell.target)

    def _flow(self, cell: Cell, value: Expr, receiver: Function | None = None) -> None:
        if isinstance(value.type, Pointer | Array):
            cell.target.merge(self.target_of(value))
            self._declared(value.type, cell)
            if receiver:
                cell.target.receivers.add(receiver)
            elif not _is_fresh(value):
                cell.target.uses |= Use.ALIASED

    def _written(self, contents: Contents) -> None:
        cell, owner = self.target_of(contents.pointer), text_owner(contents.pointer)
        cell.text_writers.add(MEMORY if owner is None else root(owner))
        cell.uses |= Use.TAKEN_APART if owner is None else Use.NONE

    def _node(self, node: Expr, *, is_start: bool) -> None:
        match node:
            case Index():
                indexed = isinstance(node.base.type, Pointer) and not build.is_zero(node.index)
                uses = (Use.NONE if is_start else Use.TAKEN_APART) | (Use.INDEXED if indexed else Use.NONE)
                self._typed(self.cell_of(node), node.type, uses)
            case Member(base=Expr(Record() as record)):
                self._member(record, node.field)
            case Address():
                self._address(node)
            case Contents(View.BYTES | View.NUMBERS):
                self._block(node)
            case Binary(left=Expr(Pointer(target)), right=right) if node.op not in ("&&", "||"):
                cell = self.target_of(node.left)
                if isinstance(right.type, Pointer) and not isinstance(right, Null):
                    cell.merge(self.target_of(right))
                    cell.uses |= Use.TAKEN_APART
                if node.op not in ("==", "!="):
                    self._typed(cell, target, Use.MOVES)
            case Choice(Pointer()):
                self.target_of(node.then).merge(self.target_of(node.otherwise))
            case Cast(Pointer(target), Expr(View.BYTES)):
                self._typed(self.target_of(node), target, Use.MOVES | Use.UNKNOWN | Use.TAKEN_APART)
            case Cast(operand=Address(place=Index(base=Index(Array())))):
                self.target_of(node).uses |= Use.FLAT
            case Cast(operand=Expr(View.TEXT) as text) if "\0" in (text_of(text) or "").rstrip("\0"):
                self.target_of(node).uses |= Use.TAKEN_APART
            case Aggregate():
                self._aggregate(node)
            case Call():
                self._call(node)

    def _member(self, record: Record, field: Field) -> None:
        cell, type = self.cell(field), field.type
        self._declared(type, cell)
        uses = Use.UNKNOWN | Use.TAKEN_APART if record.overlaid or record.library else Use.NONE
        while isinstance(type, Array):
            cell, type = cell.target, type.element
        cell.uses |= uses | (Use.OVERLAID if record.overlaid else Use.NONE)

    def _aggregate(self, aggregate: Aggregate) -> None:
        type = aggregate.type
        for position, item in enumerate(aggregate.items):
            if isinstance(type, Record):
                self._member(type, type.fields[position])
            self._flow(self.cell_of_item(aggregate, position), item)
            if isinstance(type, Array) and value_of(item) != 0:
                self._typed(self.target_of(aggregate), type.element, Use.TAKEN_APART)

    def cell_of_item(self, aggregate: Aggregate, position: int) -> Cell:
        type = aggregate.type
        return self.cell(type.fields[position]) if isinstance(type, Record) else self.target_of(aggregate)

    def _address(self, address: Address) -> None:
        place, cell, lent = address.place, self.cell_of(address.place), address in self._graph.lent
        self._typed(cell, place.type, Use.NONE if build.whole_array(address) else Use.TAKEN_APART)
        if isinstance(place, Var) and not (lent and isinstance(place.type, Record)):
            self._addressed.add(place.variable)
        if lent:
            return
        if not isinstance(place, Var) and not build.whole_array(address):
            cell.uses |= Use.INTERIOR
        if isinstance(place, Index) and isinstance(place.base, Index) and isinstance(place.base.type, Array):
            cell.uses |= Use.NONE if is_char(place.type) else Use.FLAT
        while isinstance(place, Var | Member | Index):
            if isinstance(place.type, Record):
                self._pointed_into.add(place.type)
            place = place.base if isinstance(place, Member | Index) else address

    def _block(self, contents: Contents) -> None:
        cell = self.target_of(contents.pointer)
        self._blocks.append((cell, Use.RAW if contents.type is View.BYTES else Use.NONE))
        match contents.pointer:
            case Address(place=Index(base=Index(Array()))):  # the call may read on into the next row
                cell.uses |= Use.FLAT
            case Address():
                pass
            case _:
                cell.uses |= Use.INDEXED

    def _call(self, call: Call) -> None:
        name = call.library_name
        for callee in self._graph.callees(call):
            given = [call.arguments[0]] * 2 if name == "qsort" else call.arguments
            for parameter, argument in zip(callee.parameters, given, strict=False):
                self._flow(self.cell(parameter), argument, callee)
            if not call.function:
                self.cell(call).merge(self.cell(callee))
        pointers = [argument for argument in call.arguments if isinstance(argument.type, Pointer)]
        if name and pointers:
            cell = self.target_of(pointers[0])
            cell.uses |= Use.TAKEN_APART | (Use.MOVES if name in _MOVERS else Use.NONE)
            if pointers[0].type == Pointer(CHAR):
                self._typed(cell, CHAR, Use.UNKNOWN)
            if name == "realloc":
                cell.uses |= Use.INDEXED
                cell.merge(self.target_of(pointers[1]))
        if name in ("memcpy", "memmove"):
            target, source = (argument.parts()[0] for argument in call.arguments[:2])
            if isinstance(target.type, Pointer) and holds_pointers(target.type.target):
                self.target_of(target).merge(self.target_of(source))

    def _as_bytes(self, cell: Cell, type: Type, uses: Use) -> None:
        cell.uses |= Use.TAKEN_APART | uses
        self._declared(type, cell)
        if isinstance(type, Array):
            self._as_bytes(cell.target, type.element, uses)
        for member in type.fields if isinstance(type, Record) else []:
            self._as_bytes(self.cell(member), member.type, uses)

    def _finish(self) -> None:
        for cell, uses in self._blocks:
            self._as_bytes(cell.find(), cell.find().type, uses)
        cells = dict.fromkeys(cell.find() for cell in self._cells.values())
        for cell in [*cells, *(cell.target for cell in cells), *(cell.target.target for cell in cells)]:
            if len(cell.types) > 1:
                line = max(line for _, line in cell.types.values())
                raise RetroError(f"{line}: the same memory is used as two types, which only a union may do")
            if cell.text_writers and (Use.ALIASED in cell.uses or self._changes_under_a_receiver(cell)):
                cell.uses |= Use.TAKEN_APART

    def _changes_under_a_receiver(self, cell: Cell) -> bool:
        """A str that a function was passed would not follow the change."""
        for receiver in cell.receivers:
            writes = self._graph.of_function(receiver).writes
            for writer in cell.text_writers:
                by_pointer = (
                    isinstance(writer, Variable) and writer.lasting and isinstance(writer.type, Pointer)
                )
                if writer in writes or (by_pointer and MEMORY in writes):
                    return True
        return False
