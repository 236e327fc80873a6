"""What the machine needs from whatever shows it."""

from datetime import datetime
from typing import Protocol


class Host(Protocol):
    started: datetime

    def frame(self) -> None:
        """The program is about to wait, so what is on the screen now is a frame."""

    def sleep(self, seconds: float) -> None: ...

    def wait_for_key(self) -> None:
        """Return once the keyboard's queue holds a key."""

    def poll(self) -> None:
        """The program looked at the keyboard or the mouse without waiting."""

    def clock(self) -> float:
        """Seconds of the machine's time since `started`."""

    def sound(self, frequency: int) -> None:
        """Start the speaker, or stop it with 0."""

    def mirror(self, text: bytes, *, echo: bool = False) -> None:
        """The program wrote this on the console, or the console echoed it."""

    def leaving_mode(self) -> None:
        """The screen is about to be cleared by a change of mode."""
