"""Whether a part of the shot is a blank screen, which has no drawing to align by or to judge noise by."""

import numpy as np
from PIL import Image, ImageFilter

from retro.compare import scaling
from retro.compare.boxes import Ink
from retro.compare.drift import Drift
from retro.compare.frames import CELL_WIDTH, TEXT_SIZES, Frame, image_of, palette_of
from retro.compare.judging import Verdict
from retro.compare.pictures import Box, Floats, Mask, Size, planes
from retro.compare.shot import Shot

GROUND = 40  # the furthest that drift and noise take a flat colour
DIM = 20  # a thin dark line, shrunken
CLEAN = 0.99  # of the pixels have one colour, which dithering would not leave
BLEED = 2  # the border's colour reaches into the screen
RINGING = 16  # and so does JPEG's noise from it
LIT = 0.5  # of the brightest pixel
LETTER = 0.5, 1.4  # heights, in cell widths: an underline is lower and a block is taller
BLOCK = 1.55  # or this many times its own width, if the screen is only a part of the picture
SOLID = 0.6  # of each column: a letter has gaps


def match(shot: Shot, box: Box, frames: list[Frame]) -> Verdict | None:
    """The verdict on one of these blank frames, if the box shows it."""
    counts = [count for count, _ in shot.image.crop(box.rounded()).getcolors(3) or []]
    lossless = max(counts, default=0) > CLEAN * box.width * box.height
    screen = shot.image.crop(box.inset(0 if lossless or box == shot.whole else BLEED).rounded())
    mean = planes(screen.reduce(screen.size)).ravel()
    for frame in frames:
        image = image_of(frame)
        colour = palette_of(image)[np.asarray(image)[0, :1]]
        if min(abs(Drift(console).of(colour) - mean).max() for console in (False, True)) > GROUND:
            continue
        marks = _marks(screen, mean, lossless=lossless, framed=box != shot.whole)
        if not marks.any() or _is_cursor(screen, marks, mean, image.size):
            way, nothing = scaling.Scaling(box, scaling.NEAREST), np.zeros(image.size[::-1], bool)
            drift = round(float(abs(mean - colour).max()))
            return Verdict(
                shot, frame, way, nothing, [], None if lossless else 0, drift, cursor=bool(marks.any())
            )
    return None


def _marks(screen: Image.Image, ground: Floats, *, lossless: bool, framed: bool) -> Mask:
    """Dithering and ringing leave stray pixels, so a noisy picture is blurred first."""
    if lossless:
        return _far(screen, ground)
    blurred = screen.filter(ImageFilter.BoxBlur(0.5))
    marks = _far(blurred, ground)
    if framed:
        inner = np.s_[RINGING:-RINGING, RINGING:-RINGING]
        near_border = _far(screen.filter(ImageFilter.BoxBlur(1)), ground)
        near_border[inner] = marks[inner]
        return near_border
    # With no border to ring and no dithering, even a dim thin line is no noise.
    is_calm = not marks.any() and _far(screen, ground, DIM).mean() < 1 - CLEAN
    return _far(blurred, ground, DIM) if is_calm else marks


def _far(image: Image.Image, ground: Floats, least: int = GROUND) -> Mask:
    return Ink(image, ground.tolist(), least).mask()


def _is_cursor(screen: Image.Image, marks: Mask, ground: Floats, size: Size) -> bool:
    """One solid bar, a cell wide. Between bars the screen may be narrower than the picture."""
    cell = screen.width / size[0] * CELL_WIDTH
    left, top, right, bottom = bounds = Image.fromarray(marks).getbbox() or (0, 0, 0, 0)
    if size not in TEXT_SIZES or right - left > cell + 5 or bottom - top > 2.4 * cell + 5:
        return False
    gaps = abs(planes(screen.crop(bounds)) - ground[:, None, None]).sum(0)
    ys, xs = np.nonzero(gaps >= LIT * gaps.max())
    bar = gaps[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1] / gaps.max()
    height, width = np.divide(bar.shape, cell)
    is_letter = LETTER[0] < height < min(LETTER[1], BLOCK * width)
    cut_off = BLEED * (left == 0) / cell  # in the first column, where a blank screen has it
    return bool(width + cut_off >= 0.5 and not is_letter and bar[:, 1:-1].mean(0).min(initial=1) >= SOLID)
