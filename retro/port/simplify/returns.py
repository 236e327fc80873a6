"""Functions that were left as `int` by default, and those that forget to return their value."""

from retro.port import build, flow
from retro.port.tree import *
from retro.port.types import INT, VOID, Int, Record


def complete(program: Program) -> None:
    everything = [statement for body in program.bodies() for statement in statements(body)]
    idle = {
        statement.value.callee
        for statement in everything
        if isinstance(statement, Evaluate) and isinstance(statement.value, Call)
    }
    used = {
        node.function
        for node in nodes(*(part for statement in everything for part in statement.parts()))
        if isinstance(node, FunctionName) and node not in idle
    }
    called = {name.function for name in idle if isinstance(name, FunctionName)}
    if program.main not in used | called:
        _start_without_arguments(program.main)
    for function in program.functions:
        returns = [statement for statement in statements(function.body) if isinstance(statement, Return)]
        if function.result == VOID or (function not in used and not any(end.values for end in returns)):
            function.result = VOID
            last = flow.last_step(function.body)
            function.body = [
                step for step in function.body if step is not last or not isinstance(step, Return)
            ]
        elif function in used:
            for end in returns:
                end.values = end.values or [_nothing(function)]
            _return_last_call(function.body, function)
            if not flow.ends(function.body):
                function.body.append(Return(function.line, [_nothing(function)]))


def _start_without_arguments(main: Function) -> None:
    mentioned = {node.variable for node in expressions(main.body) if isinstance(node, Var)}
    for parameter in main.parameters:
        parameter.role = Role.LOCAL
        if parameter.type == INT and parameter in mentioned:  # argc
            main.body.insert(0, Assign(main.line, [build.var(parameter)], build.number(1), initial=True))
    main.parameters = []


def _nothing(function: Function) -> Expr:
    if isinstance(function.result, Record):
        return Aggregate(function.result, [])
    return build.convert(build.number(0), function.result)


def _return_last_call(block: list[Statement], function: Function) -> None:
    """The result of a function's last call was still in the register when it returned."""
    match last := flow.last_step(block):
        case Evaluate(value=Call() as call) if call.type == function.result:
            if call.function is function or (call.library_name and isinstance(call.type, Int)):
                block[block.index(last)] = Return(last.line, [call])
        case If():
            for branch in last.blocks():
                _return_last_call(branch, function)
