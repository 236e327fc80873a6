"""Reading and writing users' files, with errors that name them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from retro.errors import RetroError


def read(path: Path, kind: str, megabytes: int) -> bytes:
    """A whole file. One that is too large is refused without being read to its end."""
    try:
        with path.open("rb") as file:
            data = file.read((megabytes << 20) + 1)
    except OSError as error:
        raise RetroError(f"{path}: {error.strerror}") from None
    if len(data) > megabytes << 20:
        raise RetroError(f"{path}: too large for {kind} (over {megabytes} MB)")
    return data


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RetroError(f"cannot write {path}: {error.strerror}") from None
