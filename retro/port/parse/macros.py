"""Finding the `#define` behind a constant, so that the port can keep its name."""

import re
from dataclasses import dataclass
from typing import Any

from retro.port import library
from retro.port.constants import text_of, value_of
from retro.port.parse import libclang
from retro.port.parse.compiler import Unit
from retro.port.parse.formulas import Formula, Formulas
from retro.port.parse.libclang import Cursor, Kind, Spot
from retro.port.refusal import Line
from retro.port.tree import Constant, Expr, Named, Number
from retro.port.types import DOUBLE, LONG

_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,8})(\.\d+)?|0[xX][0-9a-fA-F]{1,7}")
_WORD = re.compile(r"\w*")


@dataclass
class Macro:
    name: str
    line: Line | None
    body: list[str]
    constant: Constant | None = None  # made at its first use, where clang has parsed the body

    def definitions(self) -> list[Constant]:
        """Nothing tells what an unused macro means, unless it is a plain number."""
        text = "".join(self.body)
        if self.constant or not _PLAIN_NUMBER.fullmatch(text):
            return [self.constant] if self.constant else []
        value = Number(DOUBLE, float(text)) if "." in text else Number(LONG, int(text, 0), text)
        return [Constant(self.name, value, self.line)]


def _is_one_operand(body: list[str]) -> bool:
    """Only such a body means the same wherever it is used."""
    if body[0] != "(":
        return len(body) == 1 or (len(body) == 2 and body[0] in "-+~!")
    depths = [0]
    for token in body:
        depths.append(depths[-1] + (token == "(") - (token == ")"))
    return 0 not in depths[1:-1]


class Macros:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._by_body: dict[Spot, Macro] = {}
        self._by_name: dict[str, Macro] = {}
        self.formulas = Formulas()

    def define(self, cursor: Cursor) -> Macro | Formula | None:
        location, name = cursor.location, cursor.spelling
        line = self._unit.line(location) if self._unit.source_at(location) else None
        if not location.file or not (line or library.module_of(name)):
            return None
        text = self._unit.text_at(location)
        tokens = [token.extent for token in cursor.get_tokens() if token.kind.name != "COMMENT"][1:]
        words = [text[token.start.offset : token.end.offset] for token in tokens]
        spots = [(libclang.file_of(location), token.start.offset) for token in tokens]
        if text[location.offset + len(name)] == "(":
            body = words[words.index(")") + 1 :]
            bracketed = body[:1] == ["("] and _is_one_operand(body)
            return self.formulas.define(name, line, words, spots) if line and bracketed else None
        if not words or not _is_one_operand(words):
            return None
        macro = self._by_body[spots[0]] = self._by_name[name] = Macro(name, line, words)
        return macro

    def named(self, cursor: Cursor, expr: Expr) -> Expr:
        """The expression, or its name if it is all that a macro stands for."""
        if not libclang.is_from_macro(cursor) or (value_of(expr) is None and text_of(expr) is None):
            return expr
        macro = self._by_body.get(libclang.spot(cursor))
        if macro is None or (cursor.kind == Kind.STRING_LITERAL and not self._stands_alone(cursor)):
            return expr
        expr = self._use(macro, expr)
        alias = self._by_name.get(self._word(cursor.location))
        return self._use(alias, expr) if alias and alias.body == [macro.name] else expr

    def _use(self, macro: Macro, expr: Expr) -> Expr:
        macro.constant = macro.constant or Constant(macro.name, expr, macro.line)
        known = macro.constant.value  # a macro inside it may have been redefined since
        same = (value_of(known), text_of(known), known.type) == (value_of(expr), text_of(expr), expr.type)
        return Named(expr.type, macro.constant) if same else expr

    def _word(self, location: Any) -> str:
        match = _WORD.match(self._unit.text_at(location), location.offset)
        return match[0] if match else ""

    def _stands_alone(self, string: Cursor) -> bool:
        """C joins a string to the one after it."""
        start, end = string.extent.start, string.extent.end
        return self._word(start) in self._by_name and len(self._word(start)) == end.offset - start.offset
