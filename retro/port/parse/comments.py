"""The author's comments and empty lines, handed out in the order of the source."""

import re
import textwrap
from collections import deque
from typing import Any

from retro.port.parse.compiler import Unit
from retro.port.refusal import Line
from retro.port.tree import Comment

_PIECES = re.compile(
    r"""(?P<comment> /\*(?s:.*?)\*/ | //.* )
    | "(?:\\(?s:.) | [^"\n\\])*" | '(?:\\. | [^'\n\\])*'
    | (?P<gap> \n(?:[ \t]*\n)+ )""",
    re.VERBOSE,
)


def _plain(comment: str) -> str:
    body = comment[2:] if comment.startswith("//") else comment[2:-2]
    first, *rest = body.expandtabs().split("\n")
    if all(re.match(r"\s*(\*|$)", line) for line in rest):  # a column of stars
        rest = [re.sub(r"^\s*\*(?!\*)", "", line) for line in rest]
    return "\n".join([first.strip(), *textwrap.dedent("\n".join(rest)).split("\n")]).strip("\n").rstrip()


class Comments:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._waiting = {source: self._find(source.name, source.text) for source in unit.sources.values()}

    @staticmethod
    def _find(name: str, text: str) -> deque[tuple[int, Comment]]:
        found: deque[tuple[int, Comment]] = deque()
        number, counted = 1, 0
        for match in _PIECES.finditer(text):
            start = match.start()
            number, counted = number + text.count("\n", counted, start), start
            if match["gap"]:
                found.append((start, Comment(Line(name, number))))
            elif match["comment"] and (words := _plain(match[0])):
                trailing = bool(text[text.rfind("\n", 0, start) + 1 : start].strip())
                found.append((start, Comment(Line(name, number), words, trailing and "\n" not in words)))
        return found

    def before(self, location: Any) -> list[Comment]:
        """Those that have not been handed out, up to this place in its file."""
        source = self._unit.source_at(location)
        waiting, taken = self._waiting[source] if source else deque(), []
        while waiting and waiting[0][0] < location.offset:
            taken.append(waiting.popleft()[1])
        return taken

    def rest_of_line(self, location: Any) -> list[Comment]:
        source = self._unit.source_at(location)
        waiting = self._waiting[source] if source else deque()
        if waiting and waiting[0][1].trailing and waiting[0][1].line.number == location.line:
            return [waiting.popleft()[1]]
        return []

    def remaining(self) -> list[Comment]:
        return [comment for waiting in self._waiting.values() for _, comment in waiting]
