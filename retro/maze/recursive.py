"""The first article's program. The functions carry the listing's names."""

from retro.bgi import COPY_PUT, WHITE, closegraph, putimage
from retro.conio import getch
from retro.dos import sleep
from retro.maze import layout, listings
from retro.maze.board import Board
from retro.maze.maps import Cell, Map
from retro.maze.prompts import Prompts
from retro.maze.search import RECURSIVE_ORDER, Search
from retro.stdio import printf

ARTICLE_SIZE = (10, 10)
EXAMPLE_KEYS = "1\n 1 1\n8 8\n    "


def zfindpath(board: Board, start: Cell, end: Cell) -> list[Cell]:
    search = Search(board.maze, start, end, RECURSIVE_ORDER)
    for cell, entered in search.steps():
        sleep(1)
        if entered:
            board.ball(cell)
        else:
            board.square(cell, WHITE)
    return list(search.path())


def creategraphich(board: Board, path: list[Cell]) -> None:
    board.createmap()
    board.heart()
    board.ball(path[0])
    ball = board.copy_of_ball(path[0])
    for cell in [*path[1:], path[-1]]:  # the listing's path holds the exit twice
        sleep(1)
        # The copy was cut from inside its cell but goes to the corner, and so sits two pixels off.
        putimage(*board.layout.corner(cell), ball, COPY_PUT)
    board.verdict(found=True)
    getch()
    closegraph()


def changemap(maze: Map) -> None:
    printf("the map we will follow to search :\n%s", listings.grid_for_screen(maze.rows))
    if maze.height * maze.width > 200:
        printf("this one is large: Ctrl+F12 makes the search faster.\n")
    getch()


def main(default: Map, spare: Map) -> None:
    ask = Prompts()
    while True:
        (choice,) = ask.numbers(
            "if you want to use the default map,press 1,if you want to use the spare map,press 2 :\n", 1
        )
        maze = spare if choice == 2 else default
        changemap(maze)
        start = ask.point("please input the startpoint(row,col):\n", maze)
        end = ask.point("please input the endpoint(row,col):\n", maze)
        as_in_article = (maze.height, maze.width) == ARTICLE_SIZE
        board = Board(maze, layout.article(start, end) if as_in_article else layout.fitted(maze, start, end))
        board.createmap()
        path = zfindpath(board, start, end)
        if not path:
            board.verdict(found=False)
        getch()
        closegraph()
        printf("%s", listings.path(path) if path else listings.no_path(start, end) + "!\n")
        getch()
        if path:
            printf("now,we will create the final graphics of the map:\n")
            getch()
            creategraphich(board, path)
