"""The machine's time in a window: real time, which the user can hurry, slow or pause."""

import math
import time

SLOWEST, FASTEST = 1 / 64, 65536


class Pace:
    def __init__(self, speed: float) -> None:
        self.speed = speed
        self._start = time.monotonic()
        self._line = self._start, 0.0, speed  # from this real time and machine time on, at this rate

    def elapsed(self) -> float:
        return time.monotonic() - self._start

    def clock(self) -> float:
        since, seconds, rate = self._line
        return seconds + (time.monotonic() - since) * rate

    def set(self, speed: float, *, paused: bool) -> None:
        self.speed = speed
        self._line = time.monotonic(), self.clock(), 0 if paused else speed

    def scale(self, factor: float) -> None:
        self.set(min(max(self.speed * factor, SLOWEST), FASTEST), paused=not self._line[2])

    def real_seconds_until(self, deadline: float) -> float:
        rate = self._line[2]
        return (deadline - self.clock()) / rate if rate else math.inf
