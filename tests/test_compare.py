"""Aged captures of the real maze, and of line drawings, against their frames."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from ageing import Ageing, spoiled
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from retro import capture
from retro.bgi import *
from retro.compare import frames, search, shot
from retro.compare.regions import regions
from retro.conio import getch
from retro.errors import RetroError

SEARCHING, PATH, PATH_AND_MORE = "0029.png", "0039.png", "0040.png"
AGEINGS = [
    Ageing(scale=0.5, filter="LANCZOS", format="jpg", quality=60),
    Ageing(shape="4:3", filter="BILINEAR", drift="console", surround="window", format="dithered.gif"),
    Ageing(surround="desktop", rescale=0.7, drift="dosbox", format="jpg", seed=3),
    Ageing(shape="4:3", filter="BICUBIC", surround="bars", format="jpg", seed=14),
    Ageing(scale=1.3, shape="narrow", drift="gamma", format="jpg.png"),
    Ageing(scale=0.8, filter="BICUBIC", drift="faded", format="webp"),
]


@pytest.fixture(scope="module")
def example(captures):
    return captures("maze") / "example"


@pytest.fixture
def compare(tmp_path):
    def run(picture, reference, ageing=None):
        path = ageing.save(picture, tmp_path) if ageing else tmp_path / "shot.png"
        if not ageing:
            picture.save(path)
        return search.compare(
            shot.load(path), reference if isinstance(reference, list) else frames.find(reference)
        )

    return run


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


@pytest.mark.parametrize("ageing", AGEINGS)
@pytest.mark.parametrize("name", [SEARCHING, PATH])
def test_an_aged_frame_is_named_among_its_neighbours(compare, example, name, ageing):
    verdict = compare(Image.open(example / name), example, ageing)
    assert (verdict.match, verdict.frame.name) == (True, name)


@pytest.mark.parametrize("ageing", AGEINGS)
def test_a_missing_ball_is_found(compare, example, ageing):
    verdict = compare(Image.open(example / "0028.png"), example / SEARCHING, ageing)
    before, after = (np.asarray(Image.open(example / name)) for name in ("0028.png", SEARCHING))
    ((ball, found),) = zip(regions(before != after), verdict.regions, strict=True)
    assert np.allclose(found[:2], ball[:2], atol=6) and np.allclose(found[2:4], ball[2:4], atol=12)


@pytest.mark.parametrize("ageing", AGEINGS)
def test_a_changed_digit_is_no_noise_and_no_cursor(compare, example, ageing):
    frame = Image.open(example / PATH)
    frame.paste(frame.crop((27, 32, 36, 48)), (27, 16))  # (1,1) becomes (1,2)
    assert not compare(frame, example, ageing).match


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


def test_a_crisp_stretch_may_be_scaled_again(compare, example):
    ageing = Ageing(scale=1.35, surround="window", rescale=0.86)
    assert compare(Image.open(example / SEARCHING), example / SEARCHING, ageing).match
    assert not compare(Image.open(example / "0028.png"), example / SEARCHING, ageing).match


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


@pytest.mark.parametrize(
    "ageing", [Ageing(drift="dosbox"), Ageing(scale=2, surround="desktop"), Ageing(scale=1.7)]
)
def test_a_lossless_shot_is_judged_pixel_for_pixel(compare, example, ageing):
    frame = Image.open(example / SEARCHING)
    assert compare(frame, example, ageing).exact
    frame.putpixel((400, 200), WHITE)
    assert compare(frame, example, ageing).regions == [(400, 200, 1, 1, 1)]


@pytest.mark.parametrize(("old", "new"), [(YELLOW, WHITE), (RED, BROWN), (BLUE, BLACK + 8)])
def test_another_colour_is_not_drift(compare, example, old, new):
    frame = Image.open(example / SEARCHING)
    assert not compare(frame.point(lambda value: new if value == old else value), example, AGEINGS[2]).match


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("how", [{"shape": "narrow"}, {"scale": 0.8, "filter": "BICUBIC", "format": "jpg"}])
def test_a_cursor_is_no_difference(compare, example, how, seed):
    verdict = compare(Image.open(example / PATH_AND_MORE), example, Ageing(cursor=True, seed=seed, **how))
    assert (verdict.match, verdict.cursor, verdict.frame.name) == (True, True, PATH_AND_MORE)


def test_a_cropped_shot_matches_if_it_lacks_only_background(compare, example):
    verdict = compare(Image.open(example / SEARCHING).crop((40, 10, 560, 420)), example)
    assert (verdict.match, verdict.cropped, verdict.frame.name) == (True, True, SEARCHING)
    assert verdict.shot.place(verdict.scaling.box) == (-40, -10, 600, 470)
    assert not compare(Image.open(example / SEARCHING).crop((40, 10, 560, 300)), example).match


@pytest.mark.parametrize(
    "picture",
    [
        Image.new("RGB", (800, 600), "grey"),
        Image.frombytes("RGB", (640, 480), np.random.default_rng(0).bytes(640 * 480 * 3)),
        Image.radial_gradient("L").resize((800, 600)),
    ],
)
def test_a_picture_without_a_screen_is_refused(compare, example, picture):
    with pytest.raises(RetroError, match="found no DOS screen"):
        compare(picture, example)


@settings(max_examples=6)
@given(seed=st.integers(0, 999))
def test_a_fault_is_never_passed_off_as_noise(example, tmp_path_factory, seed):
    path = example / (SEARCHING if seed % 2 else PATH)
    aged = Ageing.random(seed).save(spoiled(Image.open(path), seed)[0], tmp_path_factory.mktemp("shot"))
    assert not search.compare(shot.load(aged), frames.find(path)).match


@given(st.sets(st.tuples(st.integers(0, 99), st.integers(0, 149)), max_size=30))
def test_regions_hold_every_differing_pixel_once(points):
    mask = np.zeros((100, 150), bool)
    for point in points:
        mask[point] = True
    found = regions(mask)
    assert sum(region.pixels for region in found) == len(points)
    for x, y, width, height, _ in found:
        mask[y : y + height, x : x + width] = False
    assert not mask.any()
