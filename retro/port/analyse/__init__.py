"""Stage 3: find out how little of C's machinery this program needs."""

from dataclasses import dataclass

from retro.port.analyse import counting, overruns, pruning, ranges
from retro.port.analyse.evaluation import Ranges
from retro.port.analyse.liveness import Liveness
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
    found = ranges.find(program, graph, storage)
    overruns.allow(program, storage, found)
    pruning.drop_unset_kept_values(program, found)
    pruning.drop_unread(program, graph, Liveness(program, graph, storage))
    liveness = Liveness(program, graph, storage)
    return Facts(graph, storage, found, liveness, Wrapping(program, graph, storage, found))
