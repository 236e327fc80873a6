"""Any arguments to any call of graphics.h give a picture, a clear error, or nothing."""

import inspect
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import retro
from retro import bgi
from retro.bgi.state import state
from retro.errors import RetroError

# These take any object, or name files.
UNCHECKED = ("register", "installuser", "_graphfreemem", "initgraph")
CALLS = {
    name: list(inspect.signature(function).parameters)
    for name in bgi.__all__
    if inspect.isfunction(function := getattr(bgi, name)) and not name.startswith(UNCHECKED)
}
SHAPES = "arc bar bar3d circle drawpoly ellipse fillellipse fillpoly floodfill line lineto pieslice putpixel"
SHAPES = [*SHAPES.split(), "rectangle", "sector"]

numbers = st.one_of(
    st.integers(-2, 16),
    st.integers(-100, 700),
    st.sampled_from([-32768, 32767, 65535, 6553, 10**30, True]),
    st.integers(),
    st.floats(),
)
arrays = st.lists(numbers, max_size=20)
buffers = st.binary(max_size=40) | st.builds(
    lambda width, height, rest: bytes([width, 0, height, 0]) + rest,
    st.integers(0, 20),
    st.integers(0, 3),
    st.binary(min_size=40, max_size=60),
)
NOT_NUMBERS = {"textstring": st.text(), "bitmap": buffers, "palette": arrays, "polypoints": arrays}


def argument(call, name):
    return arrays if (call, name) == ("setfillpattern", "upattern") else NOT_NUMBERS.get(name, numbers)


def call_to(name):
    return st.tuples(st.just(name), st.tuples(*(argument(name, parameter) for parameter in CALLS[name])))


pens = st.tuples(st.integers(0, 4), st.sampled_from([1, 3]), st.integers(0, 1), st.integers(0, 11))


def prepare(style, thickness, mode, pattern):
    bgi.setlinestyle(style, 0x5A5B, thickness)
    bgi.setwritemode(mode)
    bgi.setfillstyle(pattern, bgi.RED)


def play(calls):
    for name, arguments in calls:
        with suppress(RetroError):
            getattr(bgi, name)(*arguments)


@settings(max_examples=200)
@given(st.integers(0, 2), pens, st.lists(st.sampled_from(sorted(CALLS)).flatmap(call_to), max_size=12))
def test_any_calls_leave_a_screen_of_sixteen_colours(mode, pen, calls):
    def program():
        bgi.initgraph(bgi.VGA, mode, "")
        prepare(*pen)
        play(calls)

    assert retro.capture(program)[-1].image.getextrema()[1] <= 15


@pytest.mark.parametrize("name", SHAPES)
@settings(max_examples=25)
@given(pens, st.data())
def test_nothing_is_drawn_outside_a_clipping_viewport(name, pen, data):
    def program():
        bgi.initgraph()
        bgi.setviewport(100, 50, 300, 200, 1)
        prepare(*pen)
        play([data.draw(call_to(name))])
        bgi.clearviewport()
        assert not state.pixels.any()

    retro.capture(program)


@pytest.mark.parametrize("name", [name for name in CALLS if CALLS[name]])
def test_a_wrong_type_is_a_type_error_that_names_the_call(name):
    right = {"textstring": "a", "bitmap": bytes(8), "palette": [0], "polypoints": [0, 0]}
    if name == "setfillpattern":
        right["upattern"] = [0]

    def program():
        bgi.initgraph()
        for spoilt in CALLS[name]:
            for wrong in (None, object(), ["1"], 1j, *([] if spoilt == "textstring" else ["1"])):
                with pytest.raises(TypeError, match=rf"^{name}\(\)"):
                    getattr(bgi, name)(
                        *(wrong if each == spoilt else right.get(each, 1) for each in CALLS[name])
                    )

    retro.capture(program)
