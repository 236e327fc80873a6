"""The text calls. captures/text.zip holds what Turbo C 2.01 made of the same calls, in DOSBox."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import retro
from retro import bgi
from retro.errors import RetroError


def replay(*calls):
    """The picture that (name, argument...) calls leave, and what they returned."""
    returned = []

    def program():
        bgi.initgraph(bgi.DETECT, 0, "")
        returned.extend(getattr(bgi, name)(*arguments) for name, *arguments in calls)

    return np.asarray(retro.capture(program)[-1].image), [value for value in returned if value is not None]


def test_random_text_is_as_in_turbo_c(captures):
    folder = captures("text")
    scenes = (folder / "scenes.jsonl").read_text("utf-8").splitlines()
    assert scenes
    for number, (calls, returned) in enumerate(map(json.loads, scenes)):
        picture, values = replay(*calls)
        assert json.loads(json.dumps(values)) == returned, number
        with Image.open(folder / f"{number}.png") as theirs:
            assert np.array_equal(picture, theirs), number


numbers = st.integers(-3, 12) | st.integers(-700, 700) | st.integers() | st.floats()
fonts = st.integers(0, 11)


@given(fonts, st.tuples(*[numbers] * 4), st.tuples(*[numbers] * 4), st.booleans(), st.text() | st.binary())
def test_any_text_stays_left_of_and_above_the_viewports_far_corner(font, settings, scale, xor, text):
    direction, size, x, y = settings
    picture, _ = replay(
        ("setviewport", 20, 30, 400, 300, 1),
        ("setwritemode", xor),
        ("setusercharsize", *scale),
        ("settextstyle", font, direction, size),
        ("outtextxy", x, y, text),
    )
    assert not picture[301:].any()
    assert not picture[:, 401:].any()


@given(st.integers(1, 10), st.integers(0, 1), st.integers(1, 10), st.integers(-50, 640), st.text(max_size=9))
def test_stroke_text_drawn_twice_under_xor_is_gone(font, direction, size, x, text):
    write = "outtextxy", x, 100, text
    picture, _ = replay(("setwritemode", bgi.XOR_PUT), ("settextstyle", font, direction, size), write, write)
    assert not picture.any()


@pytest.mark.parametrize("font", [bgi.DEFAULT_FONT, bgi.GOTHIC_FONT])
def test_a_long_string_is_cut_at_the_edge(font):
    style = "settextstyle", font, bgi.HORIZ_DIR, 1
    long, short = (replay(style, ("outtextxy", 0, 0, "maze" * count))[0] for count in (5000, 30))
    assert short.any()
    assert np.array_equal(long, short)


@pytest.mark.parametrize(("text", "same"), [("é♥░", b"\x82\x03\xb0"), ("迷宫", "??"), ("ab\0cd", "ab")])
def test_text_is_a_c_string_in_code_page_437(text, same):
    assert np.array_equal(replay(("outtextxy", 9.9, 9.9, text))[0], replay(("outtextxy", 9, 9, same))[0])


def test_a_user_size_outlives_graphdefaults_but_not_the_run():
    measure = ("settextstyle", bgi.SANS_SERIF_FONT, 0, bgi.USER_CHAR_SIZE), ("textheight", "H")
    assert replay(("setusercharsize", 2, 1, 3, 1), ("graphdefaults",), *measure)[1] == [84]
    assert replay(*measure)[1] == [28]


@pytest.mark.parametrize(
    "call", [("outtext", 5), ("outtextxy", "1", 1, "a"), ("textwidth", None), ("installuserfont", 3)]
)
def test_a_wrong_type_names_the_call(call):
    with pytest.raises(TypeError, match=rf"{call[0]}\(\) takes a"):
        replay(call)


def test_text_before_initgraph_says_so():
    with pytest.raises(RetroError, match="outtextxy.*initgraph"):
        retro.capture(lambda: bgi.outtextxy(0, 0, "early"))
