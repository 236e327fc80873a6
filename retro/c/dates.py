"""The dates of Turbo C's time.h."""

import time
from typing import NamedTuple

from retro.clib import values
from retro.clib.values import Text
from retro.machine import pc

__all__ = ["_strdate", "_strtime", "asctime", "ctime", "difftime", "gmtime", "localtime", "strftime"]


class Moment(NamedTuple):
    """C's `struct tm`."""

    tm_sec: int
    tm_min: int
    tm_hour: int
    tm_mday: int
    tm_mon: int
    tm_year: int
    tm_wday: int
    tm_yday: int
    tm_isdst: int


def gmtime(seconds: int) -> Moment:
    year, month, day, hour, minute, second, weekday, yearday, _ = time.gmtime(max(seconds, 0))
    return Moment(second, minute, hour, day, month - 1, year - 1900, (weekday + 1) % 7, yearday - 1, 0)


localtime = gmtime  # the machine has no time zone


def asctime(moment: Moment) -> str:
    weekday = ("Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat")[moment.tm_wday % 7]
    month = "JanFebMarAprMayJunJulAugSepOctNovDec"[moment.tm_mon % 12 * 3 :][:3]
    clock = f"{moment.tm_hour:02}:{moment.tm_min:02}:{moment.tm_sec:02}"
    return f"{weekday} {month} {moment.tm_mday:02} {clock} {moment.tm_year + 1900}\n"


def strftime(size: int, format: Text, moment: Moment) -> str:
    date = moment.tm_year + 1900, moment.tm_mon + 1, moment.tm_mday
    rest = moment.tm_hour, moment.tm_min, moment.tm_sec, (moment.tm_wday - 1) % 7, moment.tm_yday + 1, 0
    return time.strftime(values.string("strftime", format).decode("cp437"), date + rest)[: size - 1]


def ctime(seconds: int) -> str:
    return asctime(gmtime(seconds))


def difftime(later: int, earlier: int) -> float:
    return float(later - earlier)


def _strdate() -> str:
    return f"{pc.now():%m/%d/%y}"


def _strtime() -> str:
    return f"{pc.now():%H:%M:%S}"
