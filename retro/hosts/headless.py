"""No window: virtual time, scripted keys, and console text mirrored to a stream."""

import sys
from datetime import datetime
from typing import TextIO

from retro.hosts.base import BaseHost, Plan
from retro.machine import pc

# Looking at the clock or the keyboard takes time, or a loop that waits for them would never end.
CLOCK_SECONDS = 0.001
POLL_SECONDS = 0.02
# Scripted keys never answer a poll, so a program that only polls has to be stopped.
MAX_POLLS = 10_000


class Headless(BaseHost):
    started = datetime(2010, 1, 14, 14, 2, 28)  # the article's date; a fixed one makes runs repeat

    def __init__(self, plan: Plan, console: TextIO | None = None, *, echo: bool = True) -> None:
        super().__init__(plan)
        self._console = console
        self._echo = echo
        self._seconds = 0.0
        self._last_poll = -1.0
        self._polls = 0

    def sleep(self, seconds: float) -> None:
        self._seconds += seconds

    def elapsed(self) -> float:
        return self._seconds / self.plan.speed

    def clock(self) -> float:
        self._seconds += CLOCK_SECONDS
        return self._seconds

    def wait_for_key(self) -> None:
        self._polls = 0
        if self._console:
            self._console.flush()
        if not self.type_scripted_key():
            self.stop()

    def poll(self) -> None:
        if self._seconds == self._last_poll:
            self._seconds += POLL_SECONDS
        self._last_poll = self._seconds
        self._polls += 1
        if self._polls >= max(MAX_POLLS, self.plan.max_frames or 0) and not pc.keyboard.queue:
            print(
                f"retro: stopped after {self._polls:,} polls for input that cannot come; "
                "a frame limit sets another end",
                file=sys.stderr,
            )
            self.frame()
            self.stop()

    def sound(self, frequency: int) -> None:
        pass

    def mirror(self, text: bytes, *, echo: bool = False) -> None:
        if self._console and (self._echo or not echo):
            self._console.write(text.decode("cp437").replace("\r", ""))

    def leaving_mode(self) -> None:
        pass
