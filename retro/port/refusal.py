"""Saying where, and why, a program cannot be ported."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from retro.errors import RetroError


class Line(NamedTuple):
    file: str
    number: int

    def __str__(self) -> str:
        return f"{self.file}:{self.number}"


class Refusal(Exception):
    """Raised deep in an expression, which does not know its line. `at` adds that."""


@contextmanager
def at(line: Line) -> Iterator[None]:
    try:
        yield
    except Refusal as cause:
        raise RetroError(f"{line}: {cause}") from None
    except RecursionError:
        raise RetroError(f"{line}: nested too deeply to port") from None
    except (AssertionError, LookupError, TypeError, ValueError) as error:  # C that no stage foresaw
        raise RetroError(f"{line}: this is beyond the translator ({error!r})") from error
