"""The search. Recursion and a stack walk alike; the two articles only try directions in another order."""

from collections.abc import Iterator

from retro.maze.maps import OPEN, WALL, Cell, Map

NORTH, EAST, SOUTH, WEST = (-1, 0), (0, 1), (1, 0), (0, -1)
RECURSIVE_ORDER = (EAST, SOUTH, WEST, NORTH)
STACK_ORDER = (NORTH, EAST, SOUTH, WEST)

DEAD_END, PATH = 2, 8


class Search:
    def __init__(self, maze: Map, start: Cell, end: Cell, order: tuple[Cell, ...]) -> None:
        # One flat row of cells, with a wall between the map's rows and all round them.
        self._stride = maze.width + 1
        edge = bytes([WALL]) * maze.width
        self._marks = bytearray([WALL]).join([edge, *maze.rows, edge])
        self._start, self._end = ((row + 1) * self._stride + col for row, col in (start, end))
        self._offsets = [down * self._stride + across for down, across in order]
        self._stack: list[int] = []

    def steps(self) -> Iterator[tuple[Cell, bool]]:
        """Each cell as it is entered (True) or given up (False)."""
        return ((self._cell(here), entered) for here, entered in self._walk())

    def run(self) -> "Search":
        for _ in self._walk():
            pass
        return self

    @property
    def depth(self) -> int:
        return len(self._stack)

    def path(self) -> Iterator[Cell]:
        """From start to end, once the search is over; nothing if there is no way."""
        return map(self._cell, self._stack)

    def marked_rows(self) -> list[bytes]:
        stride, marks = self._stride, bytes(self._marks)
        return [marks[at : at + stride - 1] for at in range(stride, len(marks) - stride, stride)]

    def _cell(self, index: int) -> Cell:
        return divmod(index - self._stride, self._stride)

    def _walk(self) -> Iterator[tuple[int, bool]]:
        marks, stack, offsets = self._marks, self._stack, self._offsets
        stack.append(self._start)
        marks[self._start] = PATH
        yield self._start, True
        while stack and (here := stack[-1]) != self._end:
            for offset in offsets:
                if marks[here + offset] == OPEN:
                    stack.append(here + offset)
                    marks[here + offset] = PATH
                    yield here + offset, True
                    break
            else:
                stack.pop()
                if stack:  # the article's robot never marks the start as a dead end
                    marks[here] = DEAD_END
                yield here, False
