"""What passes between the program's process and the window's, pickled over a pair of pipes."""

import pickle
from collections.abc import Iterator
from enum import Enum, auto
from typing import IO, Any, NamedTuple

from retro.machine.screen import Screen

MAX_COLOURS = 254  # of a view; pyxel has two more, for the overlay


class Setup(NamedTuple):
    title: str
    scale: int | None
    fullscreen: bool
    help: str | None = None  # instead of the keys that control a program


class View(NamedTuple):
    """All that the window shows and plays. Only the newest one matters."""

    screen: Screen
    hertz: int
    notice: str


class Key(NamedTuple):
    word: int


class Pointer(NamedTuple):
    across: float
    down: float
    buttons: int


class Shifts(NamedTuple):
    flags: int


class Command(Enum):
    READY = auto()
    PAUSE = auto()
    RESUME = auto()
    SLOWER = auto()
    FASTER = auto()
    SCREENSHOT = auto()
    HELP = auto()
    FULLSCREEN = auto()
    QUIT = auto()


Event = Key | Pointer | Shifts | Command


def send(pipe: IO[bytes], message: Setup | View | Event) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Iterator[Any]:
    """Messages, until the other side is gone."""
    try:
        while True:
            yield pickle.load(pipe)
    except (EOFError, OSError, pickle.UnpicklingError):
        return
