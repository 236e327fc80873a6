"""Turbo C's time.h, on the machine's clock."""

import calendar

from retro.machine import pc

__all__ = ["CLK_TCK", "clock", "time"]

CLK_TCK = 18.2


def clock() -> int:
    """Timer ticks since the program started, CLK_TCK a second."""
    return int(pc.host.clock() * CLK_TCK)


def time() -> int:
    """Seconds since 1970. The machine has no time zone."""
    return calendar.timegm(pc.now().timetuple())
