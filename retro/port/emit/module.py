"""Writing the whole file: imports, constants, classes, globals and functions, in the author's order."""

import re
from collections import defaultdict

from retro.port import library
from retro.port.analyse import Facts
from retro.port.constants import value_of
from retro.port.emit import code
from retro.port.emit.assignments import AssignmentWriter
from retro.port.emit.expressions import ExpressionWriter
from retro.port.emit.names import Names
from retro.port.emit.page import Page
from retro.port.emit.statements import FunctionWriter
from retro.port.refusal import Line, at
from retro.port.tree import *
from retro.port.types import Pointer, Record, innermost

_PYTHONS = {"dataclass": "dataclasses", "field": "dataclasses", "Callable": "collections.abc"}
_DISK_CALLS = {"fopen", "remove", "rename", "unlink"}


class ModuleWriter:
    def __init__(self, program: Program, facts: Facts, names: Names) -> None:
        self._program, self._facts, self._names = program, facts, names
        self._writer = ExpressionWriter(facts, names)
        self._page = Page()
        self._written: set[object] = set()
        self._initialized = {
            item.targets[0].variable
            for item in program.items
            if isinstance(item, Assign) and isinstance(item.targets[0], Var)
        }

    def write(self, source_name: str) -> Page:
        items, head = self._program.items, Page()
        head.add(f'"""Ported from {re.sub(r"[^-.+ 0-9A-Za-z_]", "_", source_name)}."""\n')
        first = next(
            position for position, item in enumerate(items) if not isinstance(item, Comment) or not item.text
        )
        for comment in items[:first]:
            assert isinstance(comment, Comment)
            head.comment(comment)
        postponed = [item for item in items[first:] if not self._item(item)]
        for item in postponed:
            self._item(item, last_chance=True)
        self._start()
        classes, self._page = self._page, Page()
        while missing := [record for record in self._writer.classes.records if record not in self._written]:
            self._define(missing[0], self._program.main.line)  # the library's structs
        head.gap()
        self._imports(head)
        head.rows += self._page.rows + classes.rows
        return head

    def _item(self, item: Statement, *, last_chance: bool = False) -> bool:
        """Write it, unless it is a global that points at something yet to come."""
        page = self._page
        with at(item.line), page.explained(self._writer.notes):
            match item:
                case Comment():
                    page.comment(item)
                case Define():
                    self._define(item.item, item.line)
                case Declare(variable=variable) if (
                    variable not in self._written and variable not in self._initialized
                ):
                    self._declare(variable, item.line)
                case Assign(targets=[Var(variable=variable)]):
                    if not last_chance and not self._is_ready(item.value):
                        return False
                    self._constants_in(item.value)
                    self._written.add(variable)
                    page.add("\n".join(AssignmentWriter(self._writer).write(item)), item.line)
        return True

    def _declare(self, variable: Variable, line: Line) -> None:
        self._written.add(variable)
        name, storage = self._writer.name(variable), self._facts.storage
        if isinstance(innermost(variable.type), Pointer) and not storage.is_boxed(
            variable
        ):  # None says little
            name += (
                f": {self._writer.classes.annotation(variable.type, storage.cell(variable), nullable=True)}"
            )
        self._page.add(f"{name} = {self._writer.data.unset(variable)}", line)

    def _is_ready(self, value: Expr) -> bool:
        for node in nodes(value):
            match node:
                case Var(variable=needed) | FunctionName(function=Function(library=False) as needed):
                    if needed not in self._written:
                        return False
        return True

    def _constants_in(self, value: Expr) -> None:
        """A macro may use one that is defined after it."""
        for node in nodes(value):
            if isinstance(node, Named) and node.constant.line:
                self._define(node.constant, node.constant.line)

    def _define(self, item: Constant | Record | Function, line: Line) -> None:
        if item in self._written:
            return
        self._written.add(item)
        if isinstance(item, Constant):
            self._constants_in(item.value)
            self._page.add(f"{self._names.of(item)} = {self._writer.value(item.value)}", line)
        elif isinstance(item, Record):
            for member in item.fields if item.overlaid else []:
                if isinstance(inner := innermost(member.type), Record):
                    self._define(inner, line)
            self._writer.classes.define(item, self._page, line)
        else:
            FunctionWriter(item, self._writer, self._page).write()

    def _start(self) -> None:
        main, page, writer, graph = self._program.main, self._page, self._writer, self._facts.graph
        with page.under('if __name__ == "__main__"', main.line):
            if any(call.library_name in _DISK_CALLS for call in graph.calls):
                page.add(writer.helper("use_folder_of", "__file__").text, main.line)
            if any(function in graph.reached_by(function) for function in self._program.functions):
                page.add(writer.helper("allow_deep_recursion").text, main.line)
            call = code.call(self._names.of(main), *map(writer.data.unset, main.parameters))
            ends = [end for end in statements(main.body) if isinstance(end, Return)]
            if any(value_of(value) != 0 for end in ends for value in end.values):
                call = writer.helper("exit", call)
            page.add(call.text, main.line)

    def _imports(self, page: Page) -> None:
        borrowed = sorted(set[str]().union(*self._names.borrowed.values()))
        pythons, ours = defaultdict(list), defaultdict(list)
        for name in borrowed:
            if name in _PYTHONS:
                pythons[_PYTHONS[name]].append(name)
            elif module := library.module_of(name):
                ours[module].append(name)
        if self._writer.classes.looks_ahead:
            page.add("from __future__ import annotations\n")
        if "ctypes" in borrowed:
            page.add("import ctypes")
        for module, names in sorted(pythons.items()):
            page.add(f"from {module} import {', '.join(names)}")
        page.gap()
        for module, names in sorted(ours.items()):  # the headers whole, as #include took them
            page.add(f"from {module} import {', '.join(names) if module == 'retro.c' else '*'}")
        page.gap()
