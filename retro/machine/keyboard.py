"""The US keyboard as the BIOS reports it: a word a key, scan code above and character below."""

from collections import deque

ENTER, BACKSPACE, TAB, ESC = 13, 8, 9, 27

_ROWS = {  # by the scan code of the first key: plain and shifted
    2: ("1234567890-=", "!@#$%^&*()_+"),
    16: ("qwertyuiop[]", "QWERTYUIOP{}"),
    30: ("asdfghjkl;'`", 'ASDFGHJKL:"~'),
    43: ("\\zxcvbnm,./", "|ZXCVBNM<>?"),
}
SCAN_CODES = {
    ord(character): code
    for first, layers in _ROWS.items()
    for layer in layers
    for code, character in enumerate(layer, first)
} | {ESC: 1, BACKSPACE: 14, TAB: 15, ENTER: 28, ord(" "): 57}


def typed(character: int) -> int:
    return SCAN_CODES.get(character, 0) << 8 | character


NAMED_KEYS = {
    "enter": typed(ENTER),
    "backspace": typed(BACKSPACE),
    "tab": typed(TAB),
    "esc": typed(ESC),
    "space": typed(ord(" ")),
    "home": 0x4700,
    "up": 0x4800,
    "pgup": 0x4900,
    "left": 0x4B00,
    "right": 0x4D00,
    "end": 0x4F00,
    "down": 0x5000,
    "pgdn": 0x5100,
    "ins": 0x5200,
    "del": 0x5300,
    **{f"f{number}": 0x3A + number << 8 for number in range(1, 11)},
}


class Keyboard:
    """Unlike the BIOS's 15 places, the queue has no end: no typed key is lost."""

    def __init__(self) -> None:
        self.queue: deque[int] = deque()
        self.shift_flags = 0
