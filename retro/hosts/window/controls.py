"""pyxel's input as the PC's keys and mouse, and as commands to the host."""

import time
from collections.abc import Iterator

import pyxel

from retro.clib.values import encode
from retro.hosts.messages import Command, Event, Key, Pointer, Shifts
from retro.machine.keyboard import NAMED_KEYS, SCAN_CODES, typed

REPEAT_AFTER, REPEAT_EVERY = 0.4, 1 / 30

_PYXEL_NAMES = {
    "enter": "RETURN",
    "esc": "ESCAPE",
    "pgup": "PAGEUP",
    "pgdn": "PAGEDOWN",
    "ins": "INSERT",
    "del": "DELETE",
}
# Keys that pyxel does not report as text.
_SILENT = {
    getattr(pyxel, "KEY_" + _PYXEL_NAMES.get(name, name.upper())): word
    for name, word in NAMED_KEYS.items()
    if name != "space"
} | {pyxel.KEY_KP_ENTER: NAMED_KEYS["enter"]}
_KEYPAD = range(pyxel.KEY_KP_DIVIDE, pyxel.KEY_KP_PERIOD + 1)
_CTRL_COMMANDS = {
    pyxel.KEY_F1: Command.HELP,
    pyxel.KEY_F5: Command.SCREENSHOT,
    pyxel.KEY_F8: Command.PAUSE,
    pyxel.KEY_F9: Command.QUIT,
    pyxel.KEY_F11: Command.SLOWER,
    pyxel.KEY_F12: Command.FASTER,
    pyxel.KEY_C: Command.QUIT,
}
_BUTTONS = (pyxel.MOUSE_BUTTON_LEFT, pyxel.MOUSE_BUTTON_RIGHT, pyxel.MOUSE_BUTTON_MIDDLE)
_SHIFTS = (pyxel.KEY_RSHIFT, pyxel.KEY_LSHIFT, pyxel.KEY_CTRL, pyxel.KEY_LALT)


def _flags(keys: tuple[int, ...]) -> int:
    return sum(pyxel.btn(key) << bit for bit, key in enumerate(keys))


def _held(modifiers: tuple[int, ...], earlier: list[int]) -> bool:
    """Whether a modifier was down for the key after `earlier`. A frame may hold several keystrokes."""
    for modifier in modifiers:
        if modifier not in pyxel.input_keys:
            if pyxel.btn(modifier) or (pyxel.btnr(modifier) and not earlier):
                return True
        elif earlier[-1:] == [modifier] or (modifier in earlier and not pyxel.btnr(modifier)):
            return True
    return False


class Controls:
    def __init__(self) -> None:
        self._repeating = 0  # pyxel repeats only text
        self._repeat_at = 0.0
        self._pointer = Pointer(0, 0, 0)
        self._shifts = Shifts(0)

    @property
    def held(self) -> bool:
        """A key or button is down. pyxel reports a quick click's end only at the next flip."""
        return bool(self._repeating or self._pointer.buttons or self._shifts.flags)

    def events(self) -> Iterator[Event]:
        yield from self._keys()
        yield from self._repeat()
        pointer = Pointer(pyxel.mouse_x / pyxel.width, pyxel.mouse_y / pyxel.height, _flags(_BUTTONS))
        shifts = Shifts(_flags(_SHIFTS))
        yield from (new for new, old in ((pointer, self._pointer), (shifts, self._shifts)) if new != old)
        self._pointer, self._shifts = pointer, shifts
        # pyxel has its own uses for Alt, among them restarting the process on Alt+R.
        pyxel.set_btn(pyxel.KEY_ALT, False)

    def _keys(self) -> Iterator[Event]:
        """pyxel lists keys and text apart, and repeats are only text: put them back in order."""
        text = list(encode(pyxel.input_text))
        earlier: list[int] = []
        # KEY_CTRL and KEY_ALT only follow the left or right one.
        later = [key for key in pyxel.input_keys if key not in (pyxel.KEY_CTRL, pyxel.KEY_ALT)]
        while later:
            key = later.pop(0)
            ctrl = _held((pyxel.KEY_LCTRL, pyxel.KEY_RCTRL), earlier) and key not in text  # chords type none
            alt = _held((pyxel.KEY_LALT, pyxel.KEY_RALT), earlier)
            earlier.append(key)
            if key == pyxel.KEY_PAUSE:
                yield Command.PAUSE
            elif alt and key == pyxel.KEY_RETURN:
                yield Command.FULLSCREEN
            elif ctrl and not alt and key in _CTRL_COMMANDS:  # Windows reports AltGr as both
                yield _CTRL_COMMANDS[key]
            elif ctrl and not alt and pyxel.KEY_A <= key <= pyxel.KEY_Z:
                yield Key(typed(key) & 0xFF1F)
            elif alt and pyxel.KEY_A <= key <= pyxel.KEY_Z and text[:1] in ([], [key]):
                del text[:1]
                yield Key(SCAN_CODES[key] << 8)
            elif key in _SILENT:
                self._repeating, self._repeat_at = key, time.monotonic() + REPEAT_AFTER
                yield Key(_SILENT[key])
            elif pyxel.KEY_SPACE <= key < 0x10000 or key in _KEYPAD:
                count = text.index(key) + 1 if key in text and key not in later else 1
                while text[count : count + 1] == [key] and key not in later:
                    count += 1
                yield from (Key(typed(character)) for character in text[:count])
                del text[:count]
        yield from (Key(typed(character)) for character in text)

    def _repeat(self) -> Iterator[Event]:
        if self._repeating and (not pyxel.btn(self._repeating) or pyxel.btnr(self._repeating)):
            self._repeating = 0
        if self._repeating and time.monotonic() >= self._repeat_at:
            self._repeat_at = time.monotonic() + REPEAT_EVERY
            yield Key(_SILENT[self._repeating])
