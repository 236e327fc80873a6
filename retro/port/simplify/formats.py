"""Matching the arguments of printf and scanf to their formats."""

import re

from retro.clib.formatting import CONVERSION
from retro.clib.scanning import DIRECTIVE
from retro.clib.values import string
from retro.port import build
from retro.port.constants import text_of
from retro.port.refusal import Refusal
from retro.port.simplify.results import assign_converted, call_with
from retro.port.tree import *
from retro.port.types import *


def _split(call: Call) -> tuple[list[Expr], bytes | None, list[Expr]]:
    """The arguments up to the format, the format if it is known, and the arguments after it."""
    assert call.function
    count = len(call.function.parameters)
    template = text_of(call.arguments[count - 1])
    return call.arguments[:count], None if template is None else string("", template), call.arguments[count:]


def _type_for(conversion: re.Match[bytes]) -> Type:
    kind, long = conversion["kind"].decode("cp437"), b"l" in conversion["size"].lower()
    if kind[0] in "s[":
        return View.TEXT
    if kind in "feEgG":
        return DOUBLE if long else FLOAT
    return BYTE if kind == "c" else Int(32 if long or kind in "DIUO" else 16, signed=kind in "diDI")


def match_arguments(call: Call, library: dict[str, Function]) -> None:
    fixed, template, given = _split(call)
    if template is None:
        call.arguments = fixed + [
            build.convert(value, View.TEXT) if isinstance(value.type, Pointer) else value for value in given
        ]
        return
    wanted: list[Type] = []
    for conversion in CONVERSION.finditer(template):
        if conversion["kind"]:
            wanted += [INT] * conversion[0].count(b"*") + [_type_for(conversion)]
    given += [
        String(View.TEXT, "") if type is View.TEXT else build.number(0) for type in wanted[len(given) :]
    ]
    call.arguments = fixed
    for position, (value, type) in enumerate(zip(given, wanted, strict=False)):
        if _misreads(value.type, type, last=position == len(wanted) - 1):
            call.arguments.append(_reinterpreted(given[position:], wanted[position:], library))
            return
        call.arguments.append(build.convert(value, DOUBLE if type == FLOAT else type))
    call.arguments += [
        extra
        for extra in given[len(wanted) :]
        if any(isinstance(node, Call | Update) for node in nodes(extra))
    ]


def _pushed(type: Type) -> int:
    """How many bytes it takes as an argument."""
    return size_of(DOUBLE) if isinstance(type, Float) else max(size_of(type), size_of(INT))


def _misreads(given: Type, wanted: Type, *, last: bool) -> bool:
    """At the end, a format that reads too much found rubbish, for which the value itself will do."""
    if not isinstance(given, Int | Float) or not isinstance(wanted, Int | Float):
        return False
    return _pushed(given) != _pushed(wanted) and (not last or isinstance(given, Float))


def _reinterpreted(given: list[Expr], wanted: list[Type], library: dict[str, Function]) -> Expr:
    def codes(types: list[Type]) -> String:
        numbers = [type for type in types if isinstance(type, Int | Float)]
        if len(numbers) < len(types):
            raise Refusal(
                "the format does not match its arguments, so a string would be read from a wrong address"
            )
        pushed = (DOUBLE if isinstance(type, Float) else INT if type.bits < 16 else type for type in numbers)
        return String(View.TEXT, "".join(map(code_of, pushed)))

    return build.call(library["reinterpret"], codes([value.type for value in given]), codes(wanted), *given)


def lower_scan(call: Call, library: dict[str, Function]) -> Expr:
    """`n = scanf("%d", n)`: the old value is what a failed scan gives back."""
    fixed, template, pointers = _split(call)
    pointers = [build.original(pointer) for pointer in pointers]
    if not all(isinstance(pointer.type, Pointer) for pointer in pointers):
        raise Refusal(f"{call.library_name}() needs the address of each variable: an & is missing")
    if template is None:
        types = [
            View.TEXT
            if build.whole_array(pointer) and is_char(build.deref(pointer).type)
            else build.deref(pointer).type
            for pointer in pointers
        ]
        can_fail = True
    else:
        directives = list(DIRECTIVE.finditer(template))
        types = [
            _scanned_type(directive)
            for directive in directives
            if directive["kind"] and not directive["skip"]
        ]
        can_fail = call.library_name != "scanf" or any(
            not d["space"] and d["kind"] not in (b"c", b"s") for d in directives
        )
    places = [_place(pointer, type) for pointer, type in zip(pointers, types, strict=False)]
    places += [build.temporary("_", type) for type in types[len(places) :]]
    kept = places[: len(pointers)] if can_fail else []
    return assign_converted(
        call_with(call, VOID, fixed + kept), places, types, build.call(library["scanned"])
    )


def _scanned_type(directive: re.Match[bytes]) -> Type:
    return View.TEXT if directive["kind"] == b"c" and directive["width"] else _type_for(directive)


def _place(pointer: Expr, type: Type) -> Expr:
    if type is View.TEXT:
        return build.convert(pointer, type)
    place = build.deref(pointer)
    while isinstance(place.type, Array):
        place = build.deref(place)
    if isinstance(type, Float) != isinstance(place.type, Float) or (type == DOUBLE and place.type == FLOAT):
        raise Refusal("this scanf format does not match its variable's type, so Turbo C read rubbish into it")
    return place
