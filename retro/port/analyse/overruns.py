"""Indexes that run a little past their array, as they did unpunished under DOS."""

from retro.port.analyse.cells import Use
from retro.port.analyse.evaluation import Ranges
from retro.port.analyse.storage import Storage
from retro.port.tree import *
from retro.port.types import Array

MOST_SPARE = 2


def allow(program: Program, storage: Storage, ranges: Ranges) -> None:
    """Counting from 1 to n in an array of n is the usual slip. Off the end of a row lay the next row."""
    for body in program.bodies():
        found = expressions(body)
        ends = {node.place for node in found if isinstance(node, Address)}  # `a + n` may point just past
        for node in found:
            if not isinstance(node, Index) or node in ends or not (reach := _overrun(node, ranges)):
                continue
            row = node.base
            if (
                isinstance(row, Index)
                and isinstance(table := row.base.type, Array)
                and not isinstance(node.type, Array)
            ):
                storage.cell_of(node).uses |= Use.FLAT
                node, reach = row, (_overrun(row, ranges) or table.length) + 1  # a spare row to run into
            cell = storage.cell_of(node)
            cell.reach = max(cell.reach, reach)


def _overrun(element: Index, ranges: Ranges) -> int | None:
    """How many elements its array would need, if the index goes just a little too far."""
    index, array = ranges.of(element.index), element.base.type
    if not isinstance(array, Array) or index.within(0, array.length - 1):
        return None
    if not index.within(-1, array.length - 1 + MOST_SPARE):
        return None
    return max(int(index.high) + 1, array.length) + (index.low < 0)  # Python finds element -1 at the end
