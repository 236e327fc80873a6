"""A goto backwards becomes a loop's next round, and one forwards leaves a block."""

from collections.abc import Sequence

from retro.port import build, flow
from retro.port.tree import *
from retro.port.types import INT


def lower(body: list[Statement]) -> None:
    flags: dict[str, Var] = {}
    while goto := next((statement for statement in statements(body) if isinstance(statement, Goto)), None):
        _arrange(body)
        if _gotos(body, goto.name):
            _move_label_out(body, goto.name, flags)
    for block in blocks_in(body):
        block[:] = [statement for statement in block if not isinstance(statement, Label)]


def _gotos(block: Sequence[Statement], name: str) -> list[Goto]:
    return [goto for goto in statements(block) if isinstance(goto, Goto) and goto.name == name]


def _users(block: list[Statement], label: Statement) -> list[int]:
    """The positions of the statements that hold a goto to this one, if it is a label."""
    if not isinstance(label, Label):
        return []
    return [position for position, statement in enumerate(block) if _gotos([statement], label.name)]


def _redirect(target: Loop | Block, name: str) -> None:
    for block in blocks_in(target.body):
        for position, goto in enumerate(block):
            if isinstance(goto, Goto) and goto.name == name:
                block[position] = Jump(goto.line, target, again=isinstance(target, Loop))


def _arrange(block: list[Statement]) -> None:
    """Resolve every goto that is inside the block of its label."""
    for label in [statement for statement in block if isinstance(statement, Label)]:
        if label not in block:  # an earlier label's loop took it
            continue
        start = end = block.index(label)
        for position, statement in enumerate(block[start:], start):  # loops that overlap end together
            if position <= end:
                end = max([end, *_users(block, statement)])
        if end > start:
            loop = Loop(label.line, body=block[start + 1 : end + 1])
            _redirect(loop, label.name)
            if not flow.ends(loop.body):
                loop.body.append(Jump(block[end].line, loop))
            block[start + 1 : end + 1] = [loop]
    for label in [statement for statement in block if isinstance(statement, Label)]:
        if users := _users(block, label):
            end = block.index(label)
            skipped = Block(block[users[0]].line, block[users[0] : end])
            _redirect(skipped, label.name)
            block[users[0] : end] = [skipped]
    for statement in block:
        for inner in statement.blocks():
            _arrange(inner)


def _move_label_out(body: list[Statement], name: str, flags: dict[str, Var]) -> None:
    """For a goto into a statement: jump to its start instead, with a flag that leads on to the label."""
    block, owner, inner, label = next(
        (block, owner, inner, label)
        for block in blocks_in(body)
        for owner in block
        for inner in owner.blocks()
        for label in inner
        if isinstance(label, Label) and label.name == name
    )
    line = label.line
    if name not in flags:
        flags[name] = build.var(Variable(f"to_{name.split()[0]}", INT, Role.TEMPORARY))
        for other in blocks_in(body):
            for goto in [goto for goto in other if isinstance(goto, Goto) and goto.name == name]:
                other.insert(other.index(goto), Assign(goto.line, [flags[name]], build.number(1)))
        inner.insert(inner.index(label) + 1, Assign(line, [flags[name]], build.number(0)))
    block.insert(block.index(owner), Label(line, name))
    label.name = f"{name} {len(flags)}"
    flag = flags[label.name] = flags[name]
    if label is not inner[0]:
        inner.insert(0, If(line, flag, [Goto(line, label.name)]))
    if isinstance(owner, If) and inner is owner.otherwise:
        owner.test = build.binary("&&", build.negation(flag), owner.test)
    elif isinstance(owner, If | Loop) and owner.test:
        owner.test = build.binary("||", flag, owner.test)
