"""What is known of the plain variables at one point of a function.

A local that is missing has not been set, and is zero. A global that is missing may be anything in its cell.
None stands for a point that is never reached.
"""

from retro.port.analyse import intervals
from retro.port.analyse.intervals import ZERO, Interval
from retro.port.tree import Variable

Known = dict[Variable, Interval]


def join(first: Known | None, second: Known | None, *, widen: bool = False) -> Known | None:
    """Where two ways meet."""
    if first is None or second is None:
        return second if first is None else first
    joined = dict(first)
    for variable in {variable for variable, _ in first.items() ^ second.items()}:
        old, new = first.get(variable, ZERO), second.get(variable, ZERO)
        if variable.lasting and not (variable in first and variable in second):
            joined.pop(variable, None)
        else:
            joined[variable] = intervals.widen(old, new, variable.type) if widen else old.join(new)
    return joined
