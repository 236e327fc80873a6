"""Key scripts: text to type, with `<name>` for the keys that have no character."""

import re
from collections.abc import Iterator

from retro.clib.values import encode
from retro.errors import RetroError
from retro.machine.keyboard import NAMED_KEYS, typed

_NAMES = NAMED_KEYS | {"lt": typed(ord("<"))}
_KEY = re.compile(r"<([a-z][a-z0-9]+)>|(\r\n|\r|\n)|.", re.IGNORECASE)


def keys(script: str) -> Iterator[int]:
    for match in _KEY.finditer(script):
        text, name, newline = match[0], match[1], match[2]
        if newline:
            yield NAMED_KEYS["enter"]
        elif name:
            if name.lower() not in _NAMES:
                known = " ".join(f"<{known}>" for known in _NAMES)
                raise RetroError(f"there is no key {text}; the names are {known}")
            yield _NAMES[name.lower()]
        elif text != "?" and encode(text) == b"?":
            raise RetroError(f"the keys hold {text!r}, which code page 437 lacks")
        else:
            yield typed(encode(text)[0])
