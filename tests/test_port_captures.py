"""Ports against the real Turbo C: the exercises' frames, and what the programs in programs/ printed."""

import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from porting import printed

from retro import capture
from retro.port import translate

HERE = Path(__file__).parent
with zipfile.ZipFile(HERE / "captures/exercises.zip") as archive:
    EXERCISES = sorted({name.partition("/")[0] for name in archive.namelist()})
SMALL_FONT = 2  # ours only resembles Borland's


@pytest.mark.parametrize("name", EXERCISES)
def test_an_exercise_gives_turbo_cs_frames(name, captures):
    folder = captures("exercises") / name
    run = json.loads((folder / "run.json").read_text())
    frames = capture(translate(folder / f"{name}.c").run, run["keys"], max_frames=run["limit"])
    pictures = sorted(folder.glob("*.png"))
    assert len(frames) == len(pictures)
    for frame, picture in zip(frames, pictures, strict=True):
        with Image.open(picture) as want:
            wrong = np.any(np.asarray(frame.image.convert("RGB")) != np.asarray(want.convert("RGB")), axis=2)
        assert wrong.mean() <= (0.02 if SMALL_FONT in run["fonts"] else 0), picture.name


@pytest.mark.parametrize("source", sorted(HERE.glob("programs/*.c")), ids=lambda path: path.stem)
def test_a_program_prints_what_turbo_cs_did(source, tmp_path):
    translation = translate(Path(shutil.copy(source, tmp_path)))
    assert printed(translation) == source.with_suffix(".txt").read_text()
