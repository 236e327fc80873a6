"""Waiting, the speaker and the clock."""

from typing import NamedTuple

from retro.clib.values import whole
from retro.machine import pc

_TICKS_A_SECOND = 1193180 / 65536
_LOWEST_HERTZ = 19  # below it the timer's divisor overflows, and Borland does nothing


# Borland calls these `struct time` and `struct date`; a star import must not hide Python's names.
class Time(NamedTuple):
    ti_min: int
    ti_hour: int
    ti_hund: int
    ti_sec: int


class Date(NamedTuple):
    da_year: int
    da_day: int
    da_mon: int


def _wait(seconds: float) -> None:
    pc.host.frame()
    pc.host.sleep(seconds)


def _duration(call: str, value: float) -> int:
    """An unsigned int, except that a negative one is no wait, where Borland's was a very long one."""
    return max(whole(call, value), 0) & 0xFFFF


def delay(milliseconds: float) -> None:
    """Wait for so many milliseconds."""
    _wait(_duration("delay", milliseconds) / 1000)


def sleep(seconds: float) -> None:
    """Wait for so many whole seconds."""
    _wait(_duration("sleep", seconds))


def sound(frequency: float) -> None:
    """Play a square wave of so many hertz until `nosound`."""
    hertz = whole("sound", frequency) & 0xFFFF
    if hertz >= _LOWEST_HERTZ:
        pc.host.sound(hertz)


def nosound() -> None:
    """Stop the speaker."""
    pc.host.sound(0)


def gettime() -> Time:
    """The time of day."""
    now = pc.now()
    return Time(now.minute, now.hour, now.microsecond // 10_000, now.second)


def getdate() -> Date:
    """Today's date."""
    now = pc.now()
    return Date(now.year, now.day, now.month)


def biostime(cmd: int = 0, newtime: int = 0) -> int:
    """Timer ticks since midnight. The clock cannot be set."""
    now = pc.now()
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    return int((now - midnight).total_seconds() * _TICKS_A_SECOND)
