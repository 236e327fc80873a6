"""Aged captures of the real maze against their frames."""

from dataclasses import replace

import numpy as np
import pytest
from ageing import AGEINGS, Ageing, spoiled
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image

from retro.bgi import *
from retro.compare import frames, search, shot, stretch
from retro.compare.pictures import Box
from retro.compare.regions import regions
from retro.compare.scaling import BILINEAR, Scaling
from retro.errors import RetroError

SEARCHING, PATH, PATH_AND_MORE = "0029.png", "0039.png", "0040.png"


@pytest.fixture(scope="module")
def example(captures):
    return captures("maze") / "example"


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


@pytest.mark.parametrize("size", [(701, 526), (864, 648), (1001, 751), (1111, 833)])
def test_the_size_of_a_stretch_is_told_though_the_box_is_a_little_off(example, size):
    frame = Image.open(example / SEARCHING).convert("L")
    picture = frame.resize(size, Image.Resampling.NEAREST).resize((680, 510), Image.Resampling.BICUBIC)
    likeliest, *_ = stretch.ways(picture, frame, Scaling(Box(0.4, 0.3, 679.7, 510), BILINEAR), lambda way: 0)
    assert replace(likeliest, box=Box(0, 0, 680, 510)).apply(frame) == picture


def test_a_crisp_stretch_may_be_scaled_again(compare, example):
    ageing = Ageing(scale=1.35, surround="window", rescale=0.86)
    assert compare(Image.open(example / SEARCHING), example / SEARCHING, ageing).match
    assert not compare(Image.open(example / "0028.png"), example / SEARCHING, ageing).match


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


def test_thin_green_outlines_that_have_turned_grey_differ(compare, example):
    faulty, _ = spoiled(Image.open(example / SEARCHING), 375)
    assert not compare(faulty, example / SEARCHING, Ageing.random(375)).match


@settings(max_examples=6)
@given(seed=st.integers(0, 999))
def test_a_fault_is_never_passed_off_as_noise(example, tmp_path_factory, seed):
    path = example / (SEARCHING if seed % 2 else PATH)
    (faulty, fault), ageing = spoiled(Image.open(path), seed), Ageing.random(seed)
    assume((fault, ageing.drift) != ("recoloured", "console"))  # its dark grey is as near to light grey
    aged = ageing.save(faulty, tmp_path_factory.mktemp("shot"))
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
