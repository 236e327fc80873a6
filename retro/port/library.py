"""Where each name of Turbo C's library lives in Python, and what the analyses may assume of it."""

import retro.bgi
import retro.c
import retro.conio
import retro.dos
import retro.stdio
import retro.stdlib
import retro.time

_MODULES = {
    name: module
    for module in (retro.bgi, retro.conio, retro.dos, retro.stdio, retro.stdlib, retro.time, retro.c)
    for name in getattr(module, "__all__", dir(module))
    if not isinstance(getattr(module, name), type(module)) and not name.startswith("__")
}

_COMPARING = {"memcmp", "strcmp", "strcmpi", "stricmp", "strncmp", "strncmpi", "strnicmp"}
_ALSO_CONVERTING = {"abs16", "abs32", "srand", "sound", "itoa", "fprintf", "fscanf", "fputc", "putc"}

# Calls whose result depends on their arguments alone.
PURE = {
    *retro.c.maths.__all__, *retro.c.characters.__all__, *_COMPARING,
    "abs", "labs", "div", "ldiv", "atof", "atoi", "atol", "itoa", "ltoa", "ultoa", "sprintf", "reinterpret",
    "strchr", "strcspn", "strdup", "strlen", "strlwr", "strpbrk", "strrchr", "strrev", "strspn", "strstr",
    "strupr", "asctime", "ctime", "difftime", "gmtime", "localtime", "grapherrormsg", "imagesize",
    "getmaxcolor",
}  # fmt: skip

# Calls that look at the machine and leave it as it is.
OBSERVING = {
    "getx", "gety", "getpixel", "getcolor", "getbkcolor", "getgraphmode", "textwidth", "textheight",
    "wherex", "wherey", "feof", "ferror", "ftell", "scanned", "shown", "getimage", "gettext",
}  # fmt: skip

# The least and the most that a call returns, where that is less than its type allows.
RESULTS = {
    "getmaxx": (0, 639), "getmaxy": (0, 479), "graphresult": (-18, 0), "kbhit": (-1, 0),
    "wherex": (-80, 80), "wherey": (-50, 50),
    "sin": (-1, 1), "cos": (-1, 1), "atan": (-2, 2), "atan2": (-4, 4),
    **dict.fromkeys(["getpixel", "getmaxcolor", "getbkcolor"], (0, 15)),
    **dict.fromkeys(["getcolor", "getch", "getche", "getchar"], (0, 255)),
    **dict.fromkeys(["fgetc", "getc", "toupper", "tolower"], (-1, 255)),
    **dict.fromkeys(["rand", "strlen", "textwidth", "textheight"], (0, 32767)),
    **dict.fromkeys(["time", "clock"], (0, 2**31 - 1)),
    **dict.fromkeys(_COMPARING, (-255, 255)),
    **{name: (0, 127) for name in PURE if name.startswith("is")},
}  # fmt: skip


def module_of(name: str) -> str | None:
    return _MODULES[name].__name__ if name in _MODULES else None


def converts_arguments(name: str) -> bool:
    """Whether the call itself drops fractions and wraps to 16 bits."""
    return module_of(name) in ("retro.bgi", "retro.conio", "retro.stdio") or name in _ALSO_CONVERTING


def integers() -> dict[str, int]:
    values = {name: getattr(module, name) for name, module in _MODULES.items()}
    return {name: value for name, value in values.items() if type(value) is int}
