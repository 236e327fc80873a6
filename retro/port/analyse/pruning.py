"""Taking out what the earlier stages put in to be safe, where it proves needless."""

from collections import Counter

from retro.port import build, flow
from retro.port.analyse.evaluation import Ranges
from retro.port.analyse.intervals import ZERO
from retro.port.analyse.liveness import Liveness
from retro.port.effects import CallGraph
from retro.port.tree import *
from retro.port.types import Float, Int


def drop_unset_kept_values(program: Program, ranges: Ranges) -> None:
    """A scan that fails gives zero, so it need not be told that a variable held zero."""
    for function in program.functions:
        for call in expressions(function.body):
            if isinstance(call, Call) and call.function and call.library_name.endswith("scanf"):
                while len(call.arguments) > len(call.function.parameters):
                    last = call.arguments[-1]
                    if not isinstance(last.type, Int | Float) or ranges.of(last) != ZERO:
                        break
                    call.arguments.pop()


def drop_unread(program: Program, graph: CallGraph, liveness: Liveness) -> None:
    for function in program.functions:
        _plain_initgraph(function, liveness)
        for loop in statements(function.body):
            if isinstance(loop, Loop):
                _restore_test(loop, liveness)
        for output in function.outputs:
            if not liveness.at_entry(function, output):  # it is only a result
                position = function.parameters.index(output)
                del function.parameters[position]
                output.role = Role.LOCAL
                for call in graph.calls:
                    if call.function is function:
                        del call.arguments[position]


def _restore_test(loop: Loop, liveness: Liveness) -> None:
    """`while (n--)` steps once more as it leaves. If nobody sees that, it is a plain `while n`."""
    first = loop.body[0] if loop.body and flow.is_endless(loop) else None
    if isinstance(first, If) and first.line == loop.line and not first.otherwise:
        match first.then:
            case [Assign(targets=[Var(variable=stepped)]) as step, Jump(again=False) as leave]:
                if leave.target is loop and not liveness.after(step, stepped) and not has_calls(step.value):
                    loop.test = build.negation(first.test)
                    del loop.body[0]


def _plain_initgraph(function: Function, liveness: Liveness) -> None:
    """The driver and mode were variables only because initgraph took their addresses."""
    mentions = Counter(node.variable for node in expressions(function.body) if isinstance(node, Var))
    for position, statement in enumerate(function.body):
        match statement:
            case Assign(
                targets=[Var(variable=driver), Var(variable=mode)],
                value=Call(library_name="initgraph") as call,
            ):
                if any(
                    variable.lasting or liveness.after(statement, variable) for variable in (driver, mode)
                ):
                    continue
                function.body[position] = Evaluate(statement.line, call)
                for at, variable in enumerate((driver, mode)):
                    first = next(
                        (step for step in function.body[:position] if _sets_constant(step, variable)), None
                    )
                    if variable.role == Role.LOCAL and mentions[variable] == 2 + bool(first):  # in, and out
                        call.arguments[at] = first.parts()[-1] if first else build.number(0)
                        function.body[:] = [
                            Declare(step.line, variable) if step is first else step for step in function.body
                        ]


def _sets_constant(statement: Statement, variable: Variable) -> bool:
    match statement:
        case Assign(targets=[Var() as target], value=Named() | Number()):
            return target.variable is variable
    return False
