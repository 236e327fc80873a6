"""printf, scanf and stdlib. The expected values are from Turbo C 2.01 under DOSBox."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retro import capture
from retro.errors import RetroError
from retro.stdio import sprintf, sscanf
from retro.stdlib import atof, atoi, itoa, ltoa, rand, random, srand


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("%g", 1e6, "1000000"),
        ("%g", 1e-5, "1e-05"),
        ("%.3g", 1234.5, "1230"),
        ("%#g", 3.0, "3.00000"),
        ("%G", 1.5e-10, "1.5E-10"),
        ("%.0f", 2.5, "2"),
        ("%.2f", 2.675, "2.68"),
        ("%.1f", 0.05, "0.0"),
        ("%.1f", -0.01, "-0.0"),
        ("%#.0f", 3.0, "3."),
        ("%010.2f", -3.14159, "-000003.14"),
        ("%#o", 8, "010"),
        ("%#x", 0, "0"),
        ("%#06x", 26, "0x001a"),
        ("%.0d", 0, ""),
        ("%.3d", -5, "-05"),
        ("%05.3d", 5, "  005"),
        ("%-05d", 5, "5    "),
        ("%+05d", 7, "+0007"),
        ("%+u", 5, "+5"),
        ("%d", 70000, "4464"),
        ("%lx", -1, "ffffffff"),
        ("%05s", "ab", "   ab"),
        ("%.s", "abc", "abc"),
        ("%s", None, "(null)"),
        ("%05c", "a", "    a"),
        ("%p", 0x1234, "1234"),
        ("a%yb%dc", 5, "a%yb%dc"),
        ("%d %", 1, "1 %"),
    ],
)
def test_printf(template, value, text):
    assert sprintf(template, value) == text


@pytest.mark.parametrize(
    ("text", "template", "found"),
    [
        ("12abc", "%d%d", (12, None)),
        ("70000 5", "%d%d", (4464, 5)),
        ("1 ,2", "%d,%d", (1, None)),
        ("0x1f 017", "%i%i", (31, 15)),
        ("0x1f 17", "%x%o", (31, 15)),
        ("12345", "%2d%d", (12, 345)),
        ("1 2 3", "%d%*d%d", (1, 3)),
        ("+ 3", "%d%d", (None, None)),
        ("5 %6", "%d%%%d", (5, None)),
        ("1e+x", "%f%s", (1, "x")),
        ("-.5e2q", "%f%s", (-50, "q")),
        (".z", "%f%s", (None, None)),
        ("ab c,d", "%[^,],%[a-z]", ("ab c", "d")),
    ],
)
def test_scanf(text, template, found):
    assert sscanf(text, template, None, None) == found


def test_a_missing_argument_names_the_conversion():
    with pytest.raises(TypeError, match=r"sprintf\(\) has no argument for %s"):
        sprintf("%d %s", 1)


def test_random_numbers_are_borlands():
    drawn = []
    capture(lambda: drawn.extend([rand(), rand(), random(1000), srand(5), rand()]))
    assert drawn == [346, 130, 982, None, 1731]


def test_numbers_to_and_from_text():
    assert (itoa(-255, 16), itoa(-255, 10), itoa(5, 1), ltoa(-1, 2)) == ("ff01", "-255", "", "1" * 32)
    assert (atoi(" -12x"), atoi("x"), atof("2.5e1")) == (-12, 0, 25)


@given(st.integers(-(2**31), 2**31 - 1), st.floats(allow_nan=False, allow_infinity=False))
def test_scanf_reads_what_printf_wrote(whole, real):
    text = sprintf("%+12ld %#lx %.17e", whole, whole, real)
    assert sscanf(text, "%ld%lx%le") == (whole, whole % 2**32, real)


formats = st.text("%%%-+ #0.*19lhdiuxfegcs[^]\\n\n")


@given(formats, st.lists(st.integers() | st.floats() | st.text(max_size=3), max_size=4))
def test_any_printf_format_gives_text_or_a_clear_error(template, arguments):
    try:
        assert isinstance(sprintf(template, *arguments), str)
    except (TypeError, RetroError) as error:
        assert str(error).startswith("sprintf()")


@given(st.text("0123456789+-.ex \n]a") | st.text(), formats)
def test_any_scanf_format_gives_values_or_a_clear_error(text, template):
    try:
        assert isinstance(sscanf(text, template), int | float | str | tuple)
    except RetroError as error:
        assert "starts no conversion" in str(error)
