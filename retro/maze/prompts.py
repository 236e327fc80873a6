"""Asking for numbers. As with scanf they may share a line or not; unlike scanf, a slip is explained."""

import re

from retro.maze.maps import Cell, Map
from retro.stdio import gets, printf


class Prompts:
    def __init__(self) -> None:
        self._words: list[str] = []

    def numbers(self, prompt: str, count: int) -> list[int]:
        while True:
            printf(prompt)
            try:
                return [self._number() for _ in range(count)]
            except ValueError as slip:
                self._refuse(str(slip))

    def point(self, prompt: str, maze: Map) -> Cell:
        while True:
            row, col = self.numbers(prompt, 2)
            if not (objection := maze.objection((row, col))):
                return row, col
            self._refuse(objection)

    def _number(self) -> int:
        while not self._words:
            self._words = re.findall(r"[^\s,;()]+", gets())
        word = self._words.pop(0)
        if not re.fullmatch(r"[-+]?[0-9]+", word):
            raise ValueError(f'"{word}" is not a whole number')
        return int(word)

    def _refuse(self, reason: str) -> None:
        printf("%s!\n", reason)
        self._words.clear()
