"""Writing functions and their statements."""

from dataclasses import dataclass, field

from retro.port import build, flow
from retro.port.constants import value_of
from retro.port.emit import code
from retro.port.emit.assignments import AssignmentWriter
from retro.port.emit.code import Code, infix
from retro.port.emit.expressions import ExpressionWriter
from retro.port.emit.page import Page
from retro.port.refusal import Line, at
from retro.port.tree import *


@dataclass
class _OpenLoop:
    """A loop of Python's that is being written."""

    loop: Loop | Block
    passing: dict[str, Jump] = field(default_factory=dict)  # jumps to further out, by their flags


class FunctionWriter:
    def __init__(self, function: Function, writer: ExpressionWriter, page: Page) -> None:
        self._function, self._writer, self._page = function, writer, page
        self._facts, self._assignments = writer.facts, AssignmentWriter(writer)
        self._open: list[_OpenLoop] = []
        self._flags: dict[tuple[Loop | Block, bool], str] = {}
        loops = [loop for loop in statements(function.body) if isinstance(loop, Loop)]
        self._in_ranges = {
            step for loop in loops if loop.count for step in (loop.count.start, loop.count.step)
        }
        self._unset: list[Variable] = []

    def write(self) -> None:
        function, writer, page = self._function, self._writer, self._page
        writer.names.function, own = function, writer.names.variables[function]
        self._unset = [
            v for v in own if v not in function.parameters and self._facts.liveness.at_entry(function, v)
        ]
        declared = {statement.variable for statement in function.body if isinstance(statement, Declare)}
        with page.under(self._heading(), function.line):
            top = len(page.rows)
            for parameter in filter(self._facts.storage.is_boxed, function.parameters):
                name = writer.name(parameter)
                page.add(f"{name} = {writer.data.boxed(parameter, Code(name))}", function.line)
            for variable in [variable for variable in self._unset if variable not in declared]:
                self._create(variable, function.line)
            self._block(function.body)
            if rebound := self._assignments.rebound:
                page.insert(top, f"global {', '.join(map(writer.name, rebound))}", function.line, page.depth)
        writer.names.function = None

    def _heading(self) -> str:
        function, writer, cell = self._function, self._writer, self._facts.storage.cell
        parameters = [
            f"{writer.name(p)}: {writer.classes.annotation(p.type, cell(p))}" for p in function.parameters
        ]
        results = [
            writer.classes.annotation(type, cell(owner), nullable=True) for owner, type in function.results()
        ]
        result = (
            f"{writer.names.borrow('tuple')}[{', '.join(results)}]" if len(results) > 1 else "".join(results)
        )
        return f"def {code.call(writer.names.of(function), *parameters)} -> {result or None}"

    def _create(self, variable: Variable, line: Line) -> None:
        self._page.add(f"{self._writer.name(variable)} = {self._writer.data.unset(variable)}", line)
        self._unset.remove(variable)

    def _block(self, block: list[Statement]) -> None:
        for statement, following in zip(block, [*block[1:], None], strict=False):
            with at(statement.line), self._page.explained(self._writer.notes):
                self._statement(statement, following)

    def _statement(self, statement: Statement, following: Statement | None) -> None:
        writer, page, line = self._writer, self._page, statement.line
        match statement:
            case Comment():
                page.comment(statement)
            case Assign() if statement not in self._in_ranges:
                for text in self._assignments.write(statement):
                    page.add(text, line)
            case Evaluate():
                page.add(writer.value(statement.value).text, line)
            case Declare(variable=variable) if variable in self._unset:
                self._create(variable, line)
            case Declare(variable=variable) if isinstance(following, Comment) and following.trailing:
                annotation = writer.classes.annotation(variable.type, self._facts.storage.cell(variable))
                page.add(f"{writer.name(variable)}: {annotation}", line)  # for its comment to stand by
            case Return():
                page.add(
                    f"return {', '.join(self._returned(value).text for value in statement.values)}", line
                )
            case If():
                self._if(statement, "if")
            case Loop() | Block():
                self._loop(statement)
            case Jump():
                self._jump(statement)

    def _returned(self, value: Expr) -> Code:
        dying = isinstance(value, Var) and value.variable.role == Role.LOCAL
        return self._writer.value(value) if dying else self._writer.stored(value)

    def _if(self, branch: If, keyword: str) -> None:
        while True:
            with (
                at(branch.line),
                self._page.under(f"{keyword} {self._writer.test(branch.test)}", branch.line),
            ):
                self._block(branch.then)
            code_after = [step for step in branch.otherwise if not isinstance(step, Comment)]
            if len(code_after) != 1 or not isinstance(code_after[0], If):
                break
            position, inner = branch.otherwise.index(code_after[0]), code_after[0]
            self._block(
                [note for note in branch.otherwise[:position] if isinstance(note, Comment) and note.text]
            )
            inner.then += branch.otherwise[position + 1 :]
            del branch.otherwise[position + 1 :]
            branch, keyword = inner, "elif"
        if code_after:
            with self._page.under("else", branch.otherwise[0].line):
                self._block(branch.otherwise)
        else:
            self._block(branch.otherwise)

    def _loop_heading(self, loop: Loop | Block) -> str:
        if isinstance(loop, Block) or flow.is_endless(loop):
            return "while True"
        if loop.count is None:
            assert loop.test
            return f"while {self._writer.test(loop.test)}"
        count = loop.count
        limits = [self._writer.value(count.start.value), self._stop(count)]
        if not count.rising or value_of(count.stride) != 1:
            limits.append(
                self._writer.value(count.stride if count.rising else build.unary("-", count.stride))
            )
        elif limits[0].text == "0":
            del limits[0]
        counter = self._assignments.target(count.start.targets[0])
        return f"for {counter} in {self._writer.helper('range', *limits)}"

    def _stop(self, count: Count) -> Code:
        bound, beyond = count.bound, "+" if count.rising else "-"
        stop = self._writer.value(bound)
        if not count.inclusive:
            return stop
        if stop.text.isdigit():
            return code.integer(int(stop.text) + int(f"{beyond}1"))
        if isinstance(bound, Binary) and stop.sides and stop.sides[1:] == ("-" if count.rising else "+", "1"):
            return self._writer.value(bound.left)
        return infix(stop, beyond, Code("1"))

    def _loop(self, loop: Loop | Block) -> None:
        page, start = self._page, len(self._page.rows)
        self._open.append(_OpenLoop(loop))
        with page.under(self._loop_heading(loop), loop.line):
            self._block(loop.body)
            if not flow.ends(loop.body):
                self._block(loop.step) if isinstance(loop, Loop) else page.add("break", loop.line)
        for flag, jump in self._open.pop().passing.items():
            if jump.target is self._open[-1].loop:
                page.insert(start, f"{flag} = False", loop.line, page.depth)
            with page.under(f"if {flag}", jump.line):
                self._jump(jump, flagged=True)

    def _flag(self, jump: Jump) -> str:
        if (key := (jump.target, jump.again)) not in self._flags:
            word = "again" if jump.again else "leaving"
            earlier = sum(again == jump.again for _, again in self._flags)
            self._flags[key] = self._writer.names.borrow(f"{word}_{earlier + 1}" if earlier else word)
        return self._flags[key]

    def _jump(self, jump: Jump, *, flagged: bool = False) -> None:
        """Python leaves one loop at a time, so a flag carries a longer jump outwards."""
        if jump.target is not self._open[-1].loop:
            flag = self._flag(jump)
            self._open[-1].passing[flag] = jump
            if not flagged:
                self._page.add(f"{flag} = True", jump.line)
            self._page.add("break", jump.line)
            return
        if jump.again and isinstance(jump.target, Loop):
            self._block(jump.target.step)
        self._page.add("continue" if jump.again else "break", jump.line)
