"""Reading `cout` and `cin` as the printf and scanf calls that do the same."""

from functools import reduce
from typing import TYPE_CHECKING

from retro.port import build
from retro.port.constants import text_of, value_of
from retro.port.parse.libclang import Cursor, Kind, bare, operands
from retro.port.refusal import Refusal
from retro.port.tree import Expr, Number, String
from retro.port.types import *

if TYPE_CHECKING:
    from retro.port.parse.expressions import ExpressionReader


def read(reader: "ExpressionReader", call: Cursor) -> Expr:
    library, method = reader.symbols.library, call.referenced
    if method.spelling == "operator<<":
        return _output(reader, _chain(call))
    if method.spelling == "operator>>":
        return _input(reader, [reader.read(item) for item in _chain(call)])
    arguments = reader.arguments(method, list(call.get_arguments()))
    match method.spelling, len(arguments):
        case "get", 0:
            return build.call(library["getchar"])
        case "get", 1:
            return build.assignment(build.deref(arguments[0]), build.call(library["getchar"]))
        case "get" | "getline" | "ignore", _:
            return build.call(library[f"cin_{method.spelling}"], *arguments)
        case "put" | "precision", _:
            return build.call(library["putchar" if method.spelling == "put" else "setprecision"], *arguments)
        case "flush", _:
            return build.number(0)
    raise Refusal("classes are not supported")


def _inner(cursor: Cursor) -> Cursor:
    while (cursor := bare(cursor)).kind == Kind.PAREN_EXPR:
        cursor = operands(cursor)[0]
    return cursor


def _chain(call: Cursor) -> list[Cursor]:
    items: list[Cursor] = []
    while call.kind == Kind.CALL_EXPR:
        stream, item = call.get_arguments()
        items.insert(0, item)
        call = _inner(stream)
    return items


def _conversion(type: Type) -> str:
    match type:
        case Int(8):
            return "c"
        case Int(bits, signed):
            return "l" * (bits > 16) + ("d" if signed else "u")
        case Float(bits):
            return "l" * (bits > 32) + "f"
        case Pointer(Int(8)) | Array(Int(8)) | View.TEXT:
            return "s"
    raise Refusal("cin and cout take numbers, characters and strings")


def _output(reader: "ExpressionReader", items: list[Cursor]) -> Expr:
    """One printf, since Borland works out a chain from right to left, as it does arguments."""
    library = reader.symbols.library
    template, width = "", ""
    calls: list[Expr] = []
    values: list[Expr] = []

    def flush() -> None:
        nonlocal template
        if template:
            calls.append(build.call(library["printf"], String(View.TEXT, template), *values))
        template, values[:] = "", []

    for item in items:
        if "_manipulator" in item.type.spelling:
            manipulator = _inner(item)
            setting = [reader.read(argument) for argument in manipulator.get_arguments()]
            if manipulator.spelling == "setprecision":
                flush()
                calls.append(build.call(library["setprecision"], *setting))
            elif manipulator.spelling == "setw":
                width = "*" if value_of(setting[0]) is None else str(value_of(setting[0]))
                values += setting * (width == "*")
            template += "\n" * (manipulator.spelling == "endl")
            continue
        value = reader.read(item)
        if isinstance(value, String) and not width:
            template += (text_of(value) or "").partition("\0")[0].replace("%", "%%")
        elif isinstance(value, Number) and value.type == CHAR and 0 < value.value < 128 and not width:
            template += chr(int(value.value)).replace("%", "%%")
        else:
            value = build.call(library["shown"], value) if isinstance(value.type, Float) else value
            template += f"%{width}{_conversion(value.type)}"
            values.append(value)
            width = ""
    flush()
    return reduce(lambda first, second: build.binary(",", first, second), calls or [build.number(0)])


def _input(reader: "ExpressionReader", targets: list[Expr]) -> Expr:
    conversions = [_conversion(target.type) for target in targets]
    template = "".join(" %c" if kind == "c" else f"%{kind}" for kind in conversions)
    places = [
        target if kind == "s" else build.address(target)
        for target, kind in zip(targets, conversions, strict=True)
    ]
    return build.call(reader.symbols.library["scanf"], String(View.TEXT, template), *places)
