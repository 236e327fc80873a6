"""Stage 3: find out how little of C's machinery this program needs."""

from dataclasses import dataclass

from retro.port.analyse import counting, overruns, pruning
from retro.port.analyse.liveness import Liveness
from retro.port.analyse.ranges import Ranges
from retro.port.analyse.storage import Storage
from retro.port.analyse.wrapping import Wrapping
from retro.port.effects import CallGraph
from retro.port.tree import Program


@dataclass
class Facts:
    graph: CallGraph
    storage: Storage
    ranges: Ranges
    liveness: Liveness
    wrapping: Wrapping


def analyse(program: Program) -> Facts:
    graph = CallGraph(program)
    storage = Storage(program, graph)
    counting.find(program, graph, Liveness(program, graph, storage))
    ranges = Ranges(program, graph, storage)
    overruns.allow(program, storage, ranges)
    pruning.drop_unset_kept_values(program, ranges)
    pruning.drop_unread(program, graph, Liveness(program, graph, storage))
    liveness = Liveness(program, graph, storage)
    return Facts(graph, storage, ranges, liveness, Wrapping(program, graph, storage, ranges))
