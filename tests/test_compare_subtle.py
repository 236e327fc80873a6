"""Differences that are within each pixel's noise, and boxes that are nearly right."""

import numpy as np
import pytest
from ageing import Ageing
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from retro import capture
from retro.bgi import *
from retro.compare.frames import Frame
from retro.compare.pictures import Box, mean_product
from retro.compare.scaling import NEAREST, Scaling
from retro.stdio import printf


def only(image):
    return [Frame("only", image.copy)]


def prompts(word):
    text = f"Rows: 12\nColumns: 30\n\n{word} of the circle: 320 240\nPress any key"
    return capture(lambda: printf(text))[-1].image


def thin_arc(colour, radius=60, framed=True):
    def program():
        initgraph(VGA, VGAHI, "")
        if framed:
            rectangle(20, 20, 620, 460)
        setcolor(colour)
        arc(300, 240, 0, 150, radius)

    return capture(program)[-1].image


@pytest.mark.parametrize("format", ["jpg", "webp"])
@pytest.mark.parametrize(("scale", "quality"), [(0.6, 50), (0.5, 70)])
def test_a_letter_that_looks_alike_differs_in_a_small_poor_picture(compare, format, scale, quality):
    ageing = Ageing(scale, filter="BILINEAR", surround="window", format=format, quality=quality)
    assert compare(prompts("Centre"), only(prompts("Centre")), ageing).match
    assert compare(prompts("Ceatre"), only(prompts("Centre")), ageing).regions == [(18, 48, 9, 16, 144)]


@pytest.mark.parametrize("format", ["png", "web.gif"])
@pytest.mark.parametrize(("ink", "other"), [(LIGHTGREEN, LIGHTGRAY), (CYAN, GREEN), (RED, BROWN)])
def test_a_short_thin_arc_in_another_colour_differs(compare, format, ink, other):
    ageing = Ageing(0.7, filter="BILINEAR", format=format)
    assert compare(thin_arc(ink), only(thin_arc(ink)), ageing).match
    assert not compare(thin_arc(other), only(thin_arc(ink)), ageing).match


@pytest.mark.parametrize("size", [(1024, 768), (960, 600)])
def test_text_may_be_off_centre_in_a_picture_of_a_screens_shape(compare, size):
    picture = Image.new("RGB", size)
    picture.paste(prompts("Centre"), (30, 70))
    assert compare(picture, only(prompts("Centre"))).match


def test_a_cursor_may_be_far_from_a_short_prompt_on_a_black_margin(compare):
    prompt = capture(lambda: printf("Step: "))[-1].image
    ageing = Ageing(0.63, filter="BILINEAR", surround="margin", cursor=True, seed=1)
    verdict = compare(prompt, only(prompt), ageing)
    assert (verdict.match, verdict.cursor) == (True, True)


@pytest.mark.parametrize("seed", range(3))
def test_a_windows_border_is_left_out_though_the_drawing_is_tiny(compare, seed):
    speck = thin_arc(MAGENTA, radius=6, framed=False)
    assert compare(speck, only(speck), Ageing(0.72, filter="BOX", surround="window", seed=seed)).match


@pytest.mark.parametrize(
    ("name", "seed"),
    [
        pytest.param("29.png", 600039, id="a pattern that fits a pixel away too"),
        pytest.param("37.png", 600586, id="a colour of one pixel"),
    ],
)
def test_a_lossless_window_on_a_fill_pattern_is_exact(compare, captures, name, seed):
    path = captures("scenes") / "image" / name
    assert compare(Image.open(path), path, Ageing(drift="dosbox", surround="window", seed=seed)).exact


@given(st.integers(0, 999))
def test_narrow_text_lacks_just_each_ninth_column(seed):
    pixels = np.random.default_rng(seed).integers(0, 256, (4, 720), np.uint8)
    way = Scaling(Box(0, 0, 640, 4), NEAREST, narrow=True)
    assert np.array_equal(way.shown(Image.fromarray(pixels)), pixels[:, np.arange(720) % 9 != 8])


@given(arrays(np.uint8, (2, 300, 7)))
def test_the_mean_product_does_not_overflow(pair):
    assert mean_product(*pair) == pytest.approx(pair.astype(float).prod(0).mean())
