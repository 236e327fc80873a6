"""Writing assignments: to numbers, texts, blocks of bytes and structs."""

from collections.abc import Iterator

from retro.port.analyse.cells import Form
from retro.port.analyse.storage import text_owner
from retro.port.emit.code import Code
from retro.port.emit.expressions import ExpressionWriter
from retro.port.tree import *
from retro.port.types import *


class AssignmentWriter:
    def __init__(self, writer: ExpressionWriter) -> None:
        self._writer, self._storage = writer, writer.facts.storage
        self.rebound: dict[Variable, None] = {}  # what a function must declare `global`

    def target(self, place: Expr) -> Code:
        if isinstance(place, Var) and place.variable.lasting and not self._storage.is_boxed(place.variable):
            self.rebound[place.variable] = None
        return self._writer.place(place)

    def _as_place(self, target: Expr) -> Expr | None:
        """What Python can assign to, if anything."""
        if not isinstance(target, Contents):
            return target
        is_str = target.type is View.TEXT and self._storage.form(target.pointer) is Form.TEXT
        return text_owner(target.pointer) if is_str else None

    def write(self, assignment: Assign) -> Iterator[str]:
        target, value = assignment.targets[0], assignment.value
        if len(assignment.targets) > 1:
            yield from self._several(assignment.targets, value)
        elif isinstance(target, Var) and (assignment.initial or target.variable.role == Role.TEMPORARY):
            yield self._first(target.variable, value)
        elif isinstance(target.type, Record) and self._storage.assigns_in_place(target):
            yield self._writer.helper("assign", self._writer.place(target), self._writer.value(value)).text
        elif place := self._as_place(target):
            yield from self._plain(self.target(place).text, self._writer.stored(value))
        else:
            assert isinstance(target, Contents)
            yield self._through_pointer(target, value)

    def _first(self, variable: Variable, value: Expr) -> str:
        writer = self._writer
        if isinstance(value, Aggregate):
            written = writer.data.fresh(value, as_table=True)
        elif isinstance(value.type, Record) and value.type.library:
            written = writer.data.copy(value)
        else:
            written = writer.stored(value)
        text = f"{writer.name(variable)} = {writer.data.boxed(variable, written)}"
        return f"{text}  # fmt: skip" if "\n" in text else text

    @staticmethod
    def _plain(target: str, value: Code) -> Iterator[str]:
        left, op, right = value.sides or ("", "", "")
        if left == target and op in ("+", "-", "*", "/", "//", "%", "&", "|", "^", "<<", ">>"):
            yield f"{target} {op}= {right}"
        elif value.text != target:
            yield f"{target} = {value}"

    def _through_pointer(self, target: Contents, value: Expr) -> str:
        writer, pointers = self._writer, self._writer.pointers
        if target.type is View.BYTES:
            block = pointers.contents(target)
            if not self._storage.target_of(target.pointer).types and block.text.isidentifier():
                return f"{block}[:] = {writer.value(value)}"
            return writer.helper("store", block, writer.value(value)).text
        call, value = ("strcat", value.right) if isinstance(value, Binary) else ("strcpy", value)
        source = pointers.lent_to(call, value) if isinstance(value, Contents) else writer.value(value)
        return writer.helper(call, pointers.lent_to(call, target), source).text

    def _several(self, targets: list[Expr], value: Expr) -> Iterator[str]:
        names: list[str] = []
        copies: list[str] = []
        for target in targets:
            if place := self._as_place(target):
                names.append(self.target(place).text)
            else:
                assert isinstance(target, Contents)
                names.append(self._writer.names.borrow(f"word{len(copies) + 1}"))
                copies.append(
                    self._writer.helper(
                        "strcpy", self._writer.pointers.lent_to("strcpy", target), names[-1]
                    ).text
                )
        yield f"{', '.join(names)} = {self._writer.value(value)}"
        yield from copies
