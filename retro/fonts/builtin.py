"""The ten stroke fonts that need no Borland file: recipes in faces/, whose notation is in docs/fonts.md."""

import tomllib
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from retro.fonts.stroke import MISSING, Glyph, Point, StrokeFont

# Borland's file names, in the order of the font numbers from 1.
NAMES = ("TRIP", "LITT", "SANS", "GOTH", "SCRI", "SIMP", "TSCR", "LCOM", "EURO", "BOLD")
HERSHEY_BASELINE = 9

Strokes = list[list[Point]]


@cache
def load(name: str) -> StrokeFont:
    face = tomllib.loads((Path(__file__).with_name("faces") / f"{name.lower()}.toml").read_text("utf-8"))
    widths = bytes([0] * 32 + face["widths"]).ljust(256, b"\0")

    def glyph(code: int) -> Glyph:
        if not widths[code]:
            return MISSING
        character = chr(code)
        strokes = _draw(face["glyphs"].get(character, f"{face['hershey']} {character}"))
        return Glyph([line for stroke in strokes for line in pairwise(stroke)], (widths[code], 0))

    return StrokeFont(face["height"], widths, glyph)


def _draw(recipe: str) -> Strokes:
    if recipe[0].isalpha():
        font, rest = recipe.split(" ", 1)
        right, up = _point(rest[1:] or "0,0")
        return [[(x + right, y + up) for x, y in stroke] for stroke in _hershey(font, rest[0])]
    return [[_point(word) for word in stroke.split()] for stroke in recipe.split(";")]


def _point(word: str) -> Point:
    x, y = word.split(",")
    return int(x), int(y)


def _hershey(font: str, character: str) -> Strokes:
    """Borland moved each of Hershey's glyphs so that its leftmost point is at 0."""
    glyph = _hershey_font(font)[character]
    left = glyph.draw_box[0][0]
    return [[(x - left, HERSHEY_BASELINE - y) for x, y in stroke] for stroke in glyph.strokes]


@cache
def _hershey_font(name: str) -> Any:
    from HersheyFonts import HersheyFonts  # slow to import, and most programs use no stroke font

    return HersheyFonts(load_default_font=name).all_glyphs
