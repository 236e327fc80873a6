"""Stage 2: rewrite what Python has no words for, until only its own kinds of statement are left."""

from retro.port.effects import CallGraph
from retro.port.simplify import gotos, jumps, library_calls, outputs, returns, sequencing, switches
from retro.port.tree import Function, Program


def simplify(program: Program, library: dict[str, Function]) -> None:
    for body in program.bodies():
        library_calls.lower(body, library)
    graph = CallGraph(program)
    for function in program.functions:
        function.body = sequencing.lower(function.body, graph)
        switches.lower(function.body, graph)
        gotos.lower(function.body)
        jumps.tidy(function.body)
    returns.complete(program)
    outputs.lower(program)
