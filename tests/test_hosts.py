"""Running without a window: key scripts, frames, recordings and errors."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from retro import capture, runner
from retro.conio import getch, kbhit
from retro.dos import delay
from retro.errors import RetroError
from retro.hosts import script
from retro.stdio import gets, printf

CIRCLE = "from retro.bgi import *\ninitgraph(DETECT, 0, '')\ncircle(320, 240, 100)\n"


def test_a_frame_is_taken_at_each_wait_and_at_exit():
    assert len(capture(lambda: (getch(), kbhit(), delay(1), gets()), "ab\n")) == 5


def test_a_run_ends_where_the_keys_or_the_frames_run_out():
    assert len(capture(lambda: (getch(), getch(), delay(1)), "a")) == 2
    assert len(capture(lambda: [delay(1) for _ in range(9)], max_frames=4)) == 4


def test_a_program_that_only_polls_is_stopped(capsys):
    capture(lambda: list(iter(kbhit, -1)))
    assert "stopped after 10,000 polls" in capsys.readouterr().err


def test_a_bare_except_cannot_keep_a_stopped_program_going():
    def program():
        while True:
            try:
                gets()
            except:  # noqa: E722
                printf("again\n")

    assert len(capture(program)) == 1


@given(st.text("<>uplt\r\n\\é中") | st.text())
def test_any_script_gives_keys_or_a_clear_error(text):
    try:
        assert all(0 <= key <= 0xFFFF for key in script.keys(text))
    except RetroError as error:
        assert re.match("there is no key <|the keys hold", str(error))


def test_standard_input_is_typed_and_the_console_is_mirrored(retro):
    done = retro("--headless", stdin="\ufeff1\r\n 1 1\r\n1 2\r\n ")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("(row,col):\n1 2\nthe resultant path is \n(1,1)\n(1,2)\n")


def test_the_recording_shows_the_frames_for_as_long_as_they_lasted(retro, captures, tmp_path):
    retro("--demo", "--headless", "--speed", 2, "--record", "run.gif")
    with Image.open(tmp_path / "run.gif") as gif, Image.open(captures("maze") / "example/0017.png") as want:
        frames = [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
        assert [duration for image, duration in frames if np.array_equal(image, want.convert("RGB"))] == [500]


@pytest.mark.parametrize("command", [[], ["-m", "retro", "run"]])
def test_with_no_display_a_port_is_recorded(python, tmp_path, command):
    (tmp_path / "port.py").write_text(CIRCLE)
    done = python(*command, "port.py")
    (path,) = re.fullmatch(
        r"retro: no display, so running headless and recording to (.*)\n", done.stderr
    ).groups()
    with Image.open(path) as gif:
        assert done.returncode == 0 and gif.getbbox() == (220, 140, 421, 341)


@pytest.mark.parametrize(
    ("option", "place", "message"),
    [
        ("--frames", "full", "is not empty"),
        ("--frames", "full/old.gif", "cannot write"),
        ("--record", "full/old.gif", "already exists"),
        ("--record", "full/old.gif/new.gif", "cannot write"),
        ("--record", "film.mp4", "must end in .gif"),
        ("--keys", "<upp>", "there is no key <upp>"),
    ],
)
def test_a_bad_option_is_refused_before_the_run(retro, tmp_path, option, place, message):
    (tmp_path / "full").mkdir()
    (tmp_path / "full/old.gif").write_text("mine")
    done = retro("--headless", option, place)
    assert (done.returncode, done.stdout) == (2, "") and message in done.stderr
    assert (tmp_path / "full/old.gif").read_text() == "mine"


def test_an_error_gives_the_users_lines_and_leaves_a_recording(retro, tmp_path):
    (tmp_path / "port.py").write_text(CIRCLE + "circle('a', 1, 1)\n")
    done = retro("run", "port.py", "--headless", "--record", "run.gif")
    assert done.returncode == 1
    assert re.findall(r'File "(.*)", line (\d+)', done.stderr) == [("port.py", "4")]
    assert done.stderr.endswith("TypeError: circle() takes a number, not str\n")
    with Image.open(tmp_path / "run.gif") as gif:
        assert gif.getbbox()


@pytest.mark.parametrize("command", [[], ["-m", "retro", "run", "--headless"]])
def test_drawing_before_initgraph_says_just_that(python, tmp_path, command):
    (tmp_path / "port.py").write_text("from retro.bgi import *\ncircle(1, 1, 1)\n")
    done = python(*command, "port.py")
    assert done.returncode == 2
    assert re.fullmatch(r"retro: \S*port.py:2: circle\(\): graphics not initialized .*\n", done.stderr)


@pytest.mark.parametrize("name", runner.examples())
def test_each_example_is_listed_and_draws(retro, tmp_path, name):
    assert name in retro("run").stdout
    done = retro("run", name, "--headless", "--max-frames", 3, "--frames", "frames")
    assert (done.returncode, done.stderr) == (0, "")
    with Image.open(tmp_path / "frames/0003.png") as frame:
        assert len(frame.getcolors()) > 1
