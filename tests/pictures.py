"""Comparing our frames with captures of the real programs."""

import numpy as np
from PIL import Image

from retro.machine import pc


def assert_same_frames(ours, theirs):
    """Two folders hold the same frames, in pixel values and in colours."""
    names = sorted(path.name for path in theirs.glob("*.png"))
    assert sorted(path.name for path in ours.glob("*.png")) == names != []
    for name in names:
        with Image.open(ours / name) as got, Image.open(theirs / name) as want:
            assert np.array_equal(got, want), name
            assert np.array_equal(got.convert("RGB"), want.convert("RGB")), name


def screen_text():
    """The text screen after a capture, without trailing blanks."""
    return "\n".join(row.tobytes().decode("cp437").rstrip() for row in pc.video.cells[..., 0]).rstrip()
