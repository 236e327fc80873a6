"""`retro compare` as users run it: files as they save them, reports, pictures and the window."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from desktop import until
from PIL import ExifTags, Image

from retro.compare import frames, search, sheet, shot
from retro.errors import RetroError

DOSBOX = Path(__file__).parents[1] / "screenshots/dosbox"


def turned(image, path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    image.transpose(Image.Transpose.ROTATE_90).save(path, exif=exif)


def with_alpha(alpha):
    return lambda image, path: Image.merge("RGBA", [*image.split(), alpha(image.convert("L"))]).save(path)


SAVERS = {
    "turned.jpg": turned,
    "cmyk.jpg": lambda image, path: image.convert("CMYK").save(path),
    "grey.jpg": lambda image, path: image.convert("L").save(path, progressive=True),
    "deep.png": lambda image, path: Image.fromarray(np.asarray(image.convert("L")) * np.uint16(257)).save(
        path
    ),
    "all-clear.png": with_alpha(lambda grey: grey.point(lambda _: 0)),
    "black-is-clear.png": with_alpha(lambda grey: grey.point(lambda level: 255 * (level > 0))),
    "animated.gif": lambda image, path: image.save(path, append_images=[image.rotate(180)]),
    "misnamed.jpg": lambda image, path: image.save(path, "PNG"),
    **dict.fromkeys(["plain.bmp", "plain.webp", "plain.tif", "plain.pcx"], Image.Image.save),
}


@pytest.mark.parametrize("name", SAVERS)
def test_pictures_as_people_save_them(name, captures, tmp_path):
    SAVERS[name](Image.open(DOSBOX / "path.png"), tmp_path / name)
    verdict = search.compare(shot.load(tmp_path / name), frames.find(captures("maze") / "example"))
    assert (verdict.match, verdict.frame.name) == (True, "0039.png")


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: None, "No such file"),
        (Path.mkdir, "cannot read"),
        (lambda path: path.write_text("<html>"), "not a picture"),
        (lambda path: path.write_bytes((DOSBOX / "search.png").read_bytes()[:2000]), "cut short"),
        (lambda path: Image.new("1", (8000, 6000)).save(path), "limit is 40 million pixels"),
        (lambda path: Image.new("1", (16, 16)).save(path), "too small"),
    ],
)
def test_a_bad_picture_gets_its_cause(write, message, tmp_path):
    write(tmp_path / "shot.png")
    with pytest.raises(RetroError, match=message):
        search.compare(shot.load(tmp_path / "shot.png"), frames.find(DOSBOX))


def test_a_bad_reference_gets_its_cause(retro, tmp_path):
    Image.open(DOSBOX / "search.png").save(tmp_path / "old.jpg")
    for reference, message in (
        (".", "holds no frames"),
        ("old.jpg", "is not a frame"),
        ("gone", "No such file"),
    ):
        done = retro("compare", DOSBOX / "search.png", reference)
        assert (done.returncode, done.stdout) == (2, "") and message in done.stderr


def test_the_default_reference_is_the_example(retro):
    done = retro("compare", DOSBOX / "path.png", "--json")
    assert done.returncode == 0
    assert json.loads(done.stdout) == {
        "match": True,
        "exact": True,
        "frame": "0039.png",
        "box": {"x": 0, "y": 0, "width": 720, "height": 400},
        "scale": {"x": 1, "y": 1},
        "cropped": False,
        "drift": 3,
        "cursor": True,
        "regions": [],
    }


def test_the_dos_prompt_differs_and_the_picture_shows_it(retro, tmp_path):
    done = retro("compare", DOSBOX / "prompts.png", "-o", "sheet.png")
    assert done.returncode == 1
    assert done.stdout.startswith(
        "No match: prompts.png shows none of the 59 frames. The nearest is 0004.png."
    )
    left, top = 3 * sheet.MARGIN + 2 * 720, sheet.LINE + sheet.MARGIN // 2
    maze = Image.open(tmp_path / "sheet.png").crop((left + 45, top + 16, left + 72, top + 32))
    assert {colour for _, colour in maze.getcolors()} == {(0, 0, 0), sheet.IN_SHOT}


def test_no_file_is_replaced_unasked_and_no_input_at_all(retro, tmp_path):
    mine = Path(shutil.copy(DOSBOX / "search.png", tmp_path / "mine.png"))
    assert "--force" in retro("compare", DOSBOX / "path.png", "-o", mine).stderr
    assert retro("compare", "mine.png", "-o", mine, "--force").returncode == 2
    assert mine.read_bytes() == (DOSBOX / "search.png").read_bytes()
    assert retro("compare", DOSBOX / "path.png", "-o", mine, "--force").returncode == 0
    assert Image.open(mine).width > 3 * 720


def test_a_large_folder_shows_progress_apart_from_the_json(retro, tmp_path):
    for number in range(250):
        shutil.copy(
            DOSBOX.with_name("ours") / ("search.png" if number == 99 else "path.png"),
            tmp_path / f"{number}.png",
        )
    done = retro("compare", DOSBOX / "search.png", ".", "--json")
    assert json.loads(done.stdout)["frame"] == "99.png" and "250 frames" in done.stderr


def test_show_without_a_display_says_so_after_the_report(retro):
    done = retro("compare", DOSBOX / "search.png", "--show")
    assert done.returncode == 0 and done.stdout.startswith("Match") and "no display" in done.stderr


def test_the_window_flips_wipes_and_zooms(desktop):
    """The heart is only in the shot."""
    heart, red, green = (270, 340), (173, 0, 0), (85, 255, 85)

    def wait_for(colour, x, y):
        until(lambda: np.allclose(desktop.screenshot()[y, x], colour, atol=12))

    reference = DOSBOX.with_name("ours") / "search.png"
    viewer = desktop.python("-m", "retro", "compare", DOSBOX / "replay.png", reference, "--show")
    wait_for(sheet.IN_SHOT, *heart)
    for keys, colour in (("space", red), ("space", green), ("w", red), ("Left Left", green)):
        desktop.press(keys)
        wait_for(colour, *heart)
    wait_for(green, 5, 200)
    desktop.press("space plus plus plus plus")
    until(lambda: not np.allclose(desktop.screenshot()[200, 5], green, atol=12))
    desktop.press("Escape")
    assert viewer.wait(30) == 1
