"""Lists of calls, against the screen and the returned values that the real Turbo C gave for them.

scenes.zip covers every call. corners.zip has random drawing scenes in which modes, viewports, clipping, line
styles, XOR and odd arguments meet. Each holds scenes.jsonl and a picture for each of its lines.
"""

import io
import json
import os
import zipfile
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import retro
from retro import bgi, conio, stdio

FUNCTIONS = vars(stdio) | vars(conio) | vars(bgi)
EXACT_FONTS = {bgi.DEFAULT_FONT, bgi.TRIPLEX_FONT, bgi.SANS_SERIF_FONT, bgi.GOTHIC_FONT}


@cache
def archive(name):
    return zipfile.ZipFile(io.BytesIO((Path(__file__).with_name("captures") / f"{name}.zip").read_bytes()))


def scenes(name):
    for line in archive(name).read("scenes.jsonl").splitlines():
        scene = json.loads(line)
        yield pytest.param(name, scene, id=f"{name}/{scene['name']}")


def as_recorded(value):
    if isinstance(value, tuple | list):
        return [as_recorded(item) for item in value]
    return value


def play(calls, font_folder):
    saved = None
    for name, arguments, *recorded in calls:
        if name == "initgraph":
            arguments = [*arguments[:2], font_folder]
        returned = FUNCTIONS[name](*(saved if argument == "$saved" else argument for argument in arguments))
        if name in ("getimage", "gettext"):
            saved = returned
        for expected in recorded:
            if isinstance(returned, bytes | bytearray):
                returned = returned.hex() if isinstance(expected, str) else list(returned)
            assert as_recorded(returned) == expected, (name, arguments)


@pytest.mark.parametrize(("source", "scene"), [*scenes("scenes"), *scenes("corners")])
def test_scene(source, scene):
    font_folder = ""
    if not EXACT_FONTS.issuperset(call[1][0] for call in scene["calls"] if call[0] == "settextstyle"):
        font_folder = os.environ.get("RETRO_BGI") or pytest.skip(
            "RETRO_BGI names no folder of Borland's fonts"
        )
    ours = retro.capture(lambda: play(scene["calls"], font_folder))[-1].image
    theirs = Image.open(archive(source).open(f"{scene['name']}.png"))
    assert ours.size == theirs.size
    assert not np.argwhere(np.asarray(ours) != np.asarray(theirs))[:5].tolist(), (
        "rows and columns that differ"
    )
    assert ours.convert("RGB").tobytes() == theirs.convert("RGB").tobytes(), "the colours differ"
