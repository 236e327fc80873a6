"""Writing calls, to the author's functions and to the library."""

from typing import TYPE_CHECKING

from retro.port import library
from retro.port.emit import code
from retro.port.emit.code import Binding, Code
from retro.port.tree import *
from retro.port.types import *

if TYPE_CHECKING:
    from retro.port.emit.expressions import ExpressionWriter


def write(writer: "ExpressionWriter", call: Call) -> Code:
    name = call.library_name
    if not name:
        arguments = (_own_argument(writer, call, position) for position in range(len(call.arguments)))
        return code.call(writer.value(call.callee).at_least(Binding.ATOM), *arguments)
    if name in ("abs", "labs"):
        name = {"abs": "abs16", "labs": "abs32"}[name] if writer.facts.wrapping.needs_own_abs(call) else "abs"
    written = writer.helper(name, *(_library_argument(writer, name, argument) for argument in call.arguments))
    match call.type:
        case Pointer(Record(fields=[_, *_]) as struct):
            return writer.pointers.to_new(writer.data.from_library(struct, written), call)
    return Code(f"*{written}") if name == "reinterpret" else written


def _own_argument(writer: "ExpressionWriter", call: Call, position: int) -> Code:
    argument, function, graph = call.arguments[position], call.function, writer.facts.graph
    if isinstance(argument.type, Record) and function:  # no copy, if neither can change meanwhile
        parameter, changed = function.parameters[position], graph.inside(function).writes
        if parameter not in changed | graph.shared and not changed & graph.of(argument).reads:
            return writer.value(argument)
    return writer.stored(argument)


def _library_argument(writer: "ExpressionWriter", name: str, argument: Expr) -> Code:
    match argument:
        case Cast(Int(), Expr(Float()) as number) if library.converts_arguments(name):
            return writer.value(number)
        case Cast(Int(8), Number() as letter) if name in ("putch", "putchar") and code.is_letter(letter):
            return Code(repr(chr(int(letter.value))))
        case Contents() | Address():
            return writer.pointers.lent_to(name, argument)
    return writer.value(argument)
