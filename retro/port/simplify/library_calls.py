"""Library calls as the Python headers take them: what C passed out through a pointer is assigned."""

from retro.port import build
from retro.port.refusal import Refusal, at
from retro.port.simplify import formats
from retro.port.simplify.results import assign_results, call_with
from retro.port.tree import *
from retro.port.types import *

# Which argument receives the text or the bytes that the Python call returns.
_TEXT_TARGET = {
    "gets": 0,
    "sprintf": 0,
    "itoa": 1,
    "ltoa": 1,
    "ultoa": 1,
    "_strdate": 0,
    "_strtime": 0,
    "strftime": 0,
}
_BYTES_TARGET = {"getimage": 4, "gettext": 4, "getfillpattern": 0}
# These return what their pointer arguments pointed at.
_GETTERS = {
    "detectgraph", "getaspectratio", "getmoderange", "getarccoords", "getfillsettings", "getlinesettings",
    "getpalette", "gettextsettings", "getviewsettings", "gettextinfo", "getdate", "gettime",
}  # fmt: skip
# These take what their pointer arguments pointed at.
_FOLLOWERS = {"int86", "ctime", "asctime", "localtime", "gmtime"}


def lower(body: list[Statement], library: dict[str, Function]) -> None:
    def visit(node: Expr) -> Expr:
        node.replace_parts(visit)
        if isinstance(node, Call) and node.library_name:
            return _lower(node, library)
        if isinstance(node, Cast) and isinstance(node.operand, Allocation):
            return build.convert(node.operand, node.type)
        return node

    for statement in statements(body):
        with at(statement.line):
            statement.replace_parts(visit)


def _is_pointer(expr: Expr) -> bool:
    return isinstance(expr.type, Pointer)


def _draws_at_random(expr: Expr) -> bool:
    return any(isinstance(node, Call) and node.library_name in ("rand", "random") for node in nodes(expr))


def _followed(arguments: list[Expr]) -> list[Expr]:
    return [build.deref(argument) if _is_pointer(argument) else argument for argument in arguments]


def _store_text(pointer: Expr, text: Expr, op: str = "") -> Update:
    """Such calls return their pointer."""
    target = _text_at(pointer)
    return Update(pointer.type, [target], text, op, result=Address(pointer.type, target))


def _text_at(pointer: Expr) -> Expr:
    text = build.convert(pointer, View.TEXT)
    return text if isinstance(text, Contents) else Contents(View.TEXT, pointer)


def _lower(call: Call, library: dict[str, Function]) -> Expr:
    name = call.library_name
    if name.endswith("scanf"):
        return formats.lower_scan(call, library)
    if name.endswith("printf"):
        formats.match_arguments(call, library)
    arguments = call.arguments
    if name in _TEXT_TARGET:
        pointer = arguments.pop(_TEXT_TARGET[name])
        update = _store_text(pointer, call_with(call, View.TEXT, _followed(arguments)))
        if isinstance(call.type, Int):  # it returns the length
            length = build.call(library["strlen"], update.targets[0])
            update.type, update.result = call.type, build.convert(length, call.type)
        return update
    if name in _BYTES_TARGET:
        block = arguments.pop(_BYTES_TARGET[name])
        return Update(call.type, [block], call_with(call, View.BYTES, arguments), result=build.number(1))
    if name in _GETTERS:
        given = [argument for argument in arguments if not _is_pointer(argument)]
        return assign_results(call_with(call, VOID, given), [*filter(_is_pointer, arguments)])
    if name in _FOLLOWERS:
        call.arguments = _followed(arguments)
        return _ax_after(call) if name == "int86" else call
    return _lower_single(call, library)


def _ax_after(interrupt: Call) -> Expr:
    registers = interrupt.arguments[-1]
    assert isinstance(registers.type, Record)
    words = registers.type.fields[0]
    if not isinstance(words.type, Record):
        return interrupt
    ax = Member(UNSIGNED, Member(words.type, registers, words), words.type.fields[0])
    return build.binary(",", interrupt, Cast(INT, ax))


def _lower_single(call: Call, library: dict[str, Function]) -> Expr:
    match call.library_name, call.arguments:
        case "strcpy" | "strcat", [pointer, text]:
            return _store_text(pointer, text, "+" * (call.library_name == "strcat"))
        case "strupr" | "strlwr" | "strrev", [pointer]:
            update = _store_text(pointer, call)
            update.value = call_with(call, View.TEXT, update.targets[:])
            return update
        case "gcvt", [number, digits, pointer]:
            return _store_text(
                pointer,
                Call(
                    View.TEXT, build.name_of(library["sprintf"]), [String(View.TEXT, "%.*g"), digits, number]
                ),
            )
        case "initgraph", [driver, mode, path]:
            given = [
                build.number(0) if isinstance(pointer, Null) else build.deref(pointer)
                for pointer in (driver, mode)
            ]
            return assign_results(call_with(call, VOID, [*given, path]), [driver, mode])
        case "time", [Null()]:
            return call_with(call, LONG, [])
        case "time", [pointer]:
            return build.assignment(build.deref(pointer), call_with(call, LONG, []))
        case "modf" | "frexp", [number, pointer]:
            fraction = build.temporary("fraction", DOUBLE)
            return assign_results(
                call_with(call, VOID, [number]), [build.address(fraction), pointer], fraction
            )
        case "malloc" | "farmalloc", [size]:
            return Allocation(call.type, size)
        case "calloc" | "farcalloc", [count, size]:
            return Allocation(call.type, build.binary("*", count, size))
        case "realloc", [old, size]:
            return call_with(call, call.type, [old, Allocation(call.type, size)])
        case "free" | "farfree", [pointer]:
            return pointer  # Python frees what nothing points at
        case "strtod", [text, Null()]:
            return build.call(library["atof"], text)
        case "strtod", _:
            raise Refusal("strtod() is supported only with NULL for its end")
        case "random", [limit] if _draws_at_random(limit):  # as a macro, it drew its own number first
            return build.convert(build.binary("%", build.call(library["rand"]), build.uncast(limit)), INT)
        case "cgets", [pointer]:
            return build.call(library["cgets_into"], pointer)
        case "_exit", [status]:
            return build.call(library["exit"], status)
    return call
