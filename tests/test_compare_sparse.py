"""Screens with little to go by: line drawings on black, faint ones and blank ones."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from ageing import AGEINGS, Ageing, spoiled
from PIL import Image, ImageDraw

from retro import capture
from retro.bgi import *
from retro.compare import frames
from retro.conio import getch
from retro.stdio import printf

JPEG = Ageing(scale=0.9, filter="BICUBIC", format="jpg", quality=80)


def drawings(mode):
    """Three frames on black, each with one more circle, and then a blank one."""

    def program():
        initgraph(VGA, mode, "")
        rectangle(100, 30, 500, 170)
        outtextxy(110, 40, "three circles")
        for number in range(3):
            setcolor(LIGHTGREEN + number)
            circle(200 + 60 * number, 110, 12)
            getch()
        closegraph()

    return [frames.Frame(str(n), partial(getattr, f, "image")) for n, f in enumerate(capture(program, "..."))]


def drawn(name, draw):
    """A reference of one frame."""

    def program():
        initgraph(VGA, VGAHI, "")
        draw()

    return [frames.Frame(name, capture(program)[-1].image.copy)]


def word(colour, y=200):
    setcolor(colour)
    outtextxy(200, y, "lantern")


@pytest.mark.parametrize("mode", [VGALO, VGAMED, VGAHI])
@pytest.mark.parametrize("ageing", [*AGEINGS[:4], Ageing(surround="margin", format="jpg", seed=1)])
def test_line_drawings_on_black(compare, mode, ageing):
    reference = drawings(mode)
    verdict = compare(reference[1].read(), reference, ageing)
    assert (verdict.match, verdict.frame.name) == (True, "1")


@pytest.mark.parametrize("surround", ["none", "window", "bars"])
def test_a_blank_screen_may_have_a_cursor_but_no_letter(compare, surround):
    reference, ageing = drawings(VGAHI), Ageing(surround=surround, cursor=True, format="jpg", seed=14)
    blank = reference[3].read()
    verdict = compare(blank, reference, ageing)
    assert (verdict.match, verdict.cursor, verdict.frame.name) == (True, True, "3")
    assert not compare(spoiled(blank, 0)[0], reference, replace(ageing, cursor=False)).match


def test_a_blank_window_beside_a_larger_screen_is_not_the_screen(compare):
    desktop = Image.new("RGB", (1300, 700), "teal")
    desktop.paste("black", (20, 20, 420, 320))
    assert compare(desktop, drawings(VGAHI)).match
    desktop.paste("blue", (500, 100, 1140, 580))
    desktop.paste("white", (600, 200, 700, 230))
    assert not compare(desktop, drawings(VGAHI)).match


def test_a_lone_speck_that_has_moved_differs(compare):
    def speck(at):
        frame = drawings(VGAHI)[0].read().point(lambda _: BLACK)
        ImageDraw.Draw(frame).ellipse((at, at, at + 7, at + 7), fill=YELLOW)
        return frame

    reference = [frames.Frame("speck", partial(speck, 180))]
    ageing = Ageing(scale=0.87, filter="BICUBIC", format="jpg")
    assert compare(speck(180), reference, ageing).match
    assert not compare(speck(183), reference, ageing).match


def test_a_line_round_the_screen_is_not_a_window(compare):
    reference = drawings(VGAHI)
    picture = reference[0].read()
    ImageDraw.Draw(picture).rectangle((0, 0, 639, 479), outline=WHITE)
    assert [region.pixels for region in compare(picture, reference).regions] == [2 * 640 + 2 * 478]


def test_the_empty_inside_of_a_drawing_is_not_a_blank_frame(compare):
    picture = Image.new("RGB", (640, 480), "black")
    picture.paste("white", (99, 99, 501, 401))
    picture.paste("black", (100, 100, 500, 400))
    assert not compare(picture, drawings(VGAHI)).match


@pytest.mark.parametrize(
    "ageing",
    [Ageing(), Ageing(surround="window"), Ageing(filter="BILINEAR", surround="bars", format="jpg", seed=14)],
)
def test_a_drawing_that_has_moved_as_a_whole_differs(compare, ageing):
    reference = drawings(VGAHI)
    moved = reference[0].read()
    moved.frombytes(np.roll(moved, 12 if ageing.surround == "bars" else 1, 1).tobytes())
    assert not compare(moved, reference, ageing).match


def test_a_titled_blank_window_is_the_screen_though_a_larger_black_one_lies_beside_it(compare):
    desktop = Image.new("RGB", (1300, 700), "teal")
    desktop.paste("black", (560, 100, 1200, 580))
    desktop.paste("silver", (16, 20, 424, 348))
    desktop.paste("black", (20, 44, 420, 344))
    ImageDraw.Draw(desktop).text((24, 26), "DOSBox 0.74, Program: TC", fill="black")
    verdict = compare(desktop, drawings(VGAHI))
    assert (verdict.match, verdict.frame.name, verdict.scaling.box) == (True, "3", (20, 44, 420, 344))


def test_a_title_bar_may_be_as_black_as_the_screen(compare):
    reference, window = drawings(VGAHI), Image.new("RGB", (640, 510))
    ImageDraw.Draw(window).text((8, 8), "DOSBox 0.74, Program: TC", fill="white")
    window.paste(reference[1].read(), (0, 30))
    verdict = compare(window, reference)
    assert (verdict.exact, verdict.frame.name) == (True, "1")


@pytest.mark.parametrize("seed", range(3))
def test_a_small_drawing_is_found_on_a_black_margin(compare, seed):
    reference = drawn("word", partial(word, WHITE))
    assert compare(reference[0].read(), reference, replace(JPEG, surround="margin", seed=seed)).match


def test_a_cursor_may_follow_the_longest_line_on_a_black_margin(compare):
    def program():
        printf("Rows\nColumns\n\nHow many walls are there? ")

    frame, page = capture(program)[-1].image, Image.new("RGB", (800, 490))
    page.paste(frame, (11, 70))
    page.paste((170, 170, 170), (11 + 26 * 9, 70 + 61, 11 + 27 * 9, 70 + 63))
    verdict = compare(page, [frames.Frame("prompt", frame.copy)])
    assert (verdict.match, verdict.cursor) == (True, True)


@pytest.mark.parametrize("ageing", [JPEG, replace(JPEG, surround="window")])
def test_a_missing_line_at_the_screens_edge_differs(compare, ageing):
    reference = drawn("framed", lambda: (word(WHITE), rectangle(0, 0, 639, 479)))
    assert compare(reference[0].read(), reference, ageing).match
    assert not compare(drawn("bare", partial(word, WHITE))[0].read(), reference, ageing).match


@pytest.mark.parametrize("ageing", [JPEG, replace(JPEG, surround="window"), replace(JPEG, format="webp")])
@pytest.mark.parametrize("fault", [partial(word, MAGENTA), partial(word, DARKGRAY, 203), lambda: None])
def test_a_dim_word_may_not_change_colour_move_or_go(compare, ageing, fault):
    reference = drawn("grey", partial(word, DARKGRAY))
    assert compare(reference[0].read(), reference, ageing).match
    assert not compare(drawn("fault", fault)[0].read(), reference, replace(ageing, seed=1)).match


def test_a_frame_may_have_nothing_but_its_rim(compare):
    reference = drawn("rim", lambda: line(0, 0, 639, 0))
    assert compare(reference[0].read(), reference).exact
    assert not compare(drawings(VGAHI)[0].read(), reference).match


@pytest.mark.parametrize(("ink", "other"), [(LIGHTGRAY, WHITE), (GREEN, MAGENTA), (CYAN, LIGHTGRAY)])
@pytest.mark.parametrize("ageing", [JPEG, Ageing(scale=0.75, filter="LANCZOS")])
def test_thin_text_all_in_another_colour_is_different(compare, ink, other, ageing):
    def page(colour):
        return drawn(
            "page", lambda: [rectangle(0, 0, 639, 479), *(word(colour, y) for y in range(50, 400, 30))]
        )

    assert compare(page(ink)[0].read(), page(ink), ageing).match
    assert not compare(page(other)[0].read(), page(ink), ageing).match


def test_a_dim_line_in_a_shrunken_picture_is_not_a_blank_screen(compare):
    dim = drawn("dim", lambda: [setcolor(BLUE), line(20, 300, 500, 380)])[0].read()
    assert not compare(dim, drawn("blank", lambda: None), Ageing(0.5, filter="BOX", drift="console")).match


def test_a_black_bar_is_not_a_screen_with_a_few_pixels(compare):
    specks = drawn("specks", lambda: [putpixel(230 + n, 12 + n % 3, LIGHTRED) for n in range(12)])
    ageing = Ageing(filter="BILINEAR", drift="faded", surround="bars", seed=402100)
    rings = drawn("rings", lambda: [circle(300, 200, 40), circle(200, 60, 50)])
    assert compare(rings[0].read(), specks + rings, ageing).frame.name == "rings"
    assert not compare(rings[0].read(), specks, ageing).match


def test_a_block_cursor_alone_on_a_wide_margin_is_no_letter(compare):
    picture = Image.new("RGB", (1100, 450))
    picture.paste((170, 170, 170), (40, 10, 49, 26))
    assert compare(picture, drawings(VGAHI)).cursor


@pytest.mark.parametrize("scale", [0.5, 0.9, 1])
def test_a_mark_on_the_top_line_of_a_text_screen_differs(compare, scale):
    frame = capture(lambda: printf("\nRows\nColumns\n\nHow many walls are there? "))[-1].image
    marked = frame.copy()
    marked.paste(WHITE, (300, 0, 320, 2))
    assert not compare(marked, [frames.Frame("prompt", frame.copy)], Ageing(scale, filter="BOX")).match
