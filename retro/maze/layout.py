"""Where things go on the graphics screen."""

from dataclasses import dataclass

from retro.maze.maps import Cell, Map

MAX_SIDE = 100
Point = tuple[int, int]
Line = tuple[int, int, int, int]

ARTICLE_PITCH = 22
# Other maps keep to this area. The labels go round it, and the heart in the margin on its left.
LEFT, TOP, WIDTH, HEIGHT = 150, 50, 480, 400


@dataclass(frozen=True)
class Layout:
    origin: Point
    pitch: int
    title: Point
    entrance_label: list[tuple[int, int, str]]
    entrance_line: Line
    exit_label: Point
    exit_line: Line
    heart: Point
    verdict: Point

    def corner(self, cell: Cell) -> Point:
        return self.origin[0] + cell[1] * self.pitch, self.origin[1] + cell[0] * self.pitch


def article(start: Cell, end: Cell) -> Layout:
    """The listing's own figures, for a 10x10 map."""
    pitch = ARTICLE_PITCH
    return Layout(
        origin=(150, 100),
        pitch=pitch,
        title=(70, 20),
        entrance_label=[(80, 60, "this is the entrance! ")],
        entrance_line=(100, 80, 150 + start[1] * pitch, 100 + start[0] * pitch),
        exit_label=(320, 360),
        exit_line=(337 + (end[1] - 8) * pitch, 287 + (end[0] - 8) * pitch, 337, 360),
        heart=(270, 350),
        verdict=(357, 287),
    )


def fitted(maze: Map, start: Cell, end: Cell) -> Layout:
    pitch = min(ARTICLE_PITCH, WIDTH // maze.width, HEIGHT // maze.height)
    left, top = LEFT + (WIDTH - maze.width * pitch) // 3, TOP + (HEIGHT - maze.height * pitch) // 3
    below = min(top + maze.height * pitch + 20, TOP + HEIGHT)
    exit_x, exit_y = left + end[1] * pitch + pitch // 2, top + end[0] * pitch + pitch // 2
    return Layout(
        origin=(left, top),
        pitch=pitch,
        title=(120, 0),
        entrance_label=[(20, 50, "this is the"), (20, 74, "entrance! ")],
        entrance_line=(105, 92, left + start[1] * pitch, top + start[0] * pitch),
        exit_label=(min(max(exit_x - 17, LEFT), 480), below),
        exit_line=(exit_x, exit_y, exit_x, below + 3),
        heart=(72, 330),
        verdict=(8, 410),
    )
