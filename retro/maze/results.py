"""Each article's printed result, on standard output. Both functions return whether there is a path."""

import sys

from retro.maze import listings
from retro.maze.maps import Cell, Map
from retro.maze.search import RECURSIVE_ORDER, STACK_ORDER, Search


def recursive(maze: Map, start: Cell, end: Cell) -> bool:
    search = Search(maze, start, end, RECURSIVE_ORDER).run()
    if search.depth:
        print(listings.path(search.path()), end="")
    return search.depth > 0


def stack(maze: Map, start: Cell, end: Cell, *, true_end: bool) -> bool:
    search = shown = Search(maze, start, end, STACK_ORDER).run()
    if not true_end and end[0] != end[1]:
        # The listing compares the robot's row with the exit's column, which its own (15,15) hides.
        shown = Search(maze, start, (end[1], end[1]), STACK_ORDER).run()
        print(
            f"retro: like the article's listing, this heads for ({end[1]},{end[1]}); "
            f"add --true-end for the way to ({end[0]},{end[1]})",
            file=sys.stderr,
        )
    print(listings.grid(maze.rows))
    print(listings.grid(shown.marked_rows()))
    return search.depth > 0
