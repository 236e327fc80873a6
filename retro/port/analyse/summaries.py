"""One interval for each cell, and the functions that must be run again because one has grown."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from retro.port.analyse import intervals
from retro.port.analyse.cells import Cell
from retro.port.analyse.intervals import ZERO, Interval, stored_as
from retro.port.analyse.storage import Storage
from retro.port.tree import Function
from retro.port.types import BYTE, Float, Int, Type

_PATIENCE = 6  # how often a cell may grow before it grows in leaps


class Summaries:
    def __init__(self, storage: Storage, first: Function) -> None:
        self._storage = storage
        self._cells: dict[Cell, Interval] = {}
        self._growth: Counter[Cell] = Counter()
        self._readers: dict[Cell, dict[Function, None]] = defaultdict(dict)
        self._waiting: dict[Function, None] = {}
        self.entered: set[Function] = set()
        self.function = first  # the one being run

    def waiting(self) -> Iterator[Function]:
        while self._waiting:
            self.function = next(iter(self._waiting))
            del self._waiting[self.function]
            yield self.function

    def load(self, cell: Cell) -> Interval:
        self._readers[cell][self.function] = None
        return self._cells.get(cell, ZERO)

    def store(self, cell: Cell, value: Interval, type: Type, *, starts_at_zero: bool = True) -> None:
        type = BYTE if cell.is_byte else type
        value, old = stored_as(value, type), self._cells.get(cell, ZERO if starts_at_zero else None)
        if old is not None:
            value = intervals.widen(old, value, type) if self._growth[cell] > _PATIENCE else old.join(value)
        if value is not old:
            self._growth[cell] += 1
            self._waiting |= self._readers[cell]
        self._cells[cell] = value

    def enter(self, function: Function, arguments: list[Interval]) -> None:
        for parameter, value in zip(function.parameters, arguments, strict=False):
            if isinstance(parameter.type, Int | Float):
                self.store(self._storage.cell(parameter), value, parameter.type, starts_at_zero=False)
        if function not in self.entered:
            self.entered.add(function)
            self._waiting[function] = None
