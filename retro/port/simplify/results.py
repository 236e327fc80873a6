"""Assigning what a library call returns to the places that C passed it."""

from functools import reduce

from retro.port import build
from retro.port.tree import *
from retro.port.types import *


def call_with(call: Call, type: Type, arguments: list[Expr]) -> Call:
    return Call(type, call.callee, arguments)


def assign_results(call: Call, pointers: list[Expr], result: Expr | None = None) -> Expr:
    places, types = [], []
    for pointer in pointers:
        assert isinstance(pointer.type, Pointer)
        types.append(pointer.type.target)
        unwanted = isinstance(pointer, Null)
        places.append(build.temporary("_", types[-1]) if unwanted else build.deref(build.original(pointer)))
    return assign_converted(call, places, types, result or build.number(0))


def assign_converted(call: Call, places: list[Expr], types: list[Type], result: Expr) -> Expr:
    """The call gives a value of each of `types`. One that does not suit its place is converted after."""
    if len(places) == 1:
        call.type = types[0]
        return Update(result.type, places, build.convert(call, places[0].type), result=result)
    targets = [
        place if place.type == type else build.temporary("value", type)
        for place, type in zip(places, types, strict=True)
    ]
    steps: list[Expr] = [Update(result.type, targets, call, result=result) if targets else call]
    steps += [
        build.assignment(place, target)
        for place, target in zip(places, targets, strict=True)
        if place is not target
    ]
    if len(steps) > 1 or not targets:
        steps.append(result)
    return reduce(lambda first, second: build.binary(",", first, second), steps)
