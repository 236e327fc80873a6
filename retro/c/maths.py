"""Turbo C's math.h. Where Python raises an error, Borland names it on the screen and goes on."""

import math
import sys
from collections.abc import Callable
from math import atan, fabs, frexp, hypot, modf, tanh

from retro.clib import terminal

__all__ = [
    "HUGE_VAL", "M_E", "M_LN2", "M_LN10", "M_PI", "M_PI_2", "M_PI_4", "M_SQRT2", "acos", "asin", "atan",
    "atan2", "ceil", "cos", "cosh", "exp", "fabs", "floor", "fmod", "frexp", "hypot", "ldexp", "log", "log10",
    "modf", "pow", "pow10", "round", "sin", "sinh", "sqrt", "tan", "tanh",
]  # fmt: skip

M_PI, M_PI_2, M_PI_4 = math.pi, math.pi / 2, math.pi / 4
M_E, M_LN2, M_LN10, M_SQRT2 = math.e, math.log(2), math.log(10), math.sqrt(2)
HUGE_VAL = sys.float_info.max


def _failed(name: str, kind: str, result: float) -> float:
    terminal.write(f"{name}: {kind} error\n".encode())
    return result


def _lenient(function: Callable[..., float], undefined: float = math.nan) -> Callable[..., float]:
    def call(*arguments: float) -> float:
        try:
            return function(*arguments)
        except ValueError:
            if function in (math.log, math.log10) and not arguments[0]:
                return _failed(function.__name__, "SING", -HUGE_VAL)
            return _failed(function.__name__, "DOMAIN", undefined)
        except OverflowError:
            return _failed(function.__name__, "OVERFLOW", HUGE_VAL)

    return call


sin, cos, tan = _lenient(math.sin), _lenient(math.cos), _lenient(math.tan)
asin, acos, sqrt = _lenient(math.asin), _lenient(math.acos), _lenient(math.sqrt)
exp, ldexp, sinh, cosh = _lenient(math.exp), _lenient(math.ldexp), _lenient(math.sinh), _lenient(math.cosh)
log, log10, pow = _lenient(math.log), _lenient(math.log10), _lenient(math.pow, 0.0)


def atan2(y: float, x: float) -> float:
    return math.atan2(y, x) if x or y else _failed("atan2", "DOMAIN", math.nan)


def floor(x: float) -> float:
    return x // 1.0


def ceil(x: float) -> float:
    return -floor(-x)


def round(x: float) -> float:
    """Halves go away from zero. Turbo C lacked it, but exercises that moved on to later compilers use it."""
    return math.copysign(floor(abs(x) + 0.5), x)


def fmod(x: float, y: float) -> float:
    return math.fmod(x, y) if y else 0.0


def pow10(exponent: int) -> float:
    return pow(10, exponent)
