"""The emulated PC. The headers change it, and a host shows it."""

from collections.abc import Callable

from retro.machine.video import Mode, Video


class Machine:
    def __init__(self) -> None:
        self._resets: list[Callable[[], None]] = []
        self.reset()

    def reset(self) -> None:
        self.video = Video()
        for reset in self._resets:
            reset()

    def on_reset(self, reset: Callable[[], None]) -> None:
        """Let a header clear its own state whenever the machine starts afresh."""
        self._resets.append(reset)

    def set_mode(self, mode: Mode) -> None:
        self.video = Video(mode)


pc = Machine()
