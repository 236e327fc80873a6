"""A blank screen, which has nothing to align by and which any empty rectangle resembles."""

import numpy as np
from PIL import Image, ImageFilter

from retro.compare import scaling
from retro.compare.boxes import Boxes, is_screen_shaped, oddness, reach
from retro.compare.drift import Drift
from retro.compare.frames import CELL_WIDTH, TEXT_SIZES, Frame, image_of, palette_of
from retro.compare.judging import Verdict
from retro.compare.pictures import Box, Floats, Mask, Size, planes
from retro.compare.shot import Shot

GROUND = 40  # the furthest that drift and noise take a flat colour
SHAPE = 0.01
ELSEWHERE = 0.1  # with more of its colour outside it, a box is just an empty part of something larger
TITLE_BAR = 0.015  # of the picture, at least
BLEED = 1  # the border's colour reaches into the screen
LIT = 0.5  # of the brightest pixel
LETTER = 0.5, 1.4  # heights, in cell widths: an underline is lower and a block is taller
SOLID = 0.6  # of each column: a letter has gaps


def match(shot: Shot, boxes: Boxes, frames: list[Frame]) -> Verdict | None:
    """The verdict on one of these blank frames, if the shot shows it."""
    shaped = [box for box in boxes.rectangles if oddness(box.width / box.height) < SHAPE]
    for frame in frames:
        image = image_of(frame)
        colour = palette_of(image)[np.asarray(image)[0, :1]]
        for ground in np.unique([Drift(console).of(colour)[0] for console in (False, True)], axis=0):
            marks, others = (_further(shot.image, ground, distance) for distance in (GROUND, GROUND / 2))
            framed = (
                _peeled(marks, box)
                for box in shaped
                if _stands_alone(others, box) and not _has_rival(box, boxes)
            )
            for box in [Box(0, 0, *shot.image.size), *framed]:
                left, top, right, bottom = box.rounded()
                inside = marks[top:bottom, left:right]
                marked = bool(inside.any())
                if not marked or _is_cursor(shot.image.crop(box.rounded()), inside, ground, image.size):
                    return _verdict(shot, frame, box, colour[0], cursor=marked)
    return None


def _verdict(shot: Shot, frame: Frame, box: Box, colour: Floats, cursor: bool) -> Verdict:
    screen = shot.image.crop(box.rounded())
    drift = round(float(abs(planes(screen.reduce(screen.size)).ravel() - colour).max()))
    nothing = np.zeros(image_of(frame).size[::-1], bool)
    lossless = screen.getcolors(1 + cursor) is not None
    return Verdict(shot, frame, scaling.Scaling(box, scaling.NEAREST), nothing, [], lossless, drift, cursor)


def _further(image: Image.Image, ground: Floats, distance: float) -> Mask:
    """Dithering and ringing leave stray pixels, so a noisy picture is blurred first."""
    if not image.getcolors(2):
        image = image.filter(ImageFilter.BoxBlur(0.5))
    far = image.point(
        [255 * (abs(level - own) > distance) for own in ground.tolist() for level in range(256)]
    )
    return np.asarray(far.convert("L")) > 0


def _stands_alone(others: Mask, box: Box) -> bool:
    """Other colours surround it, and are more than a line that was drawn round the screen."""
    left, top, right, bottom = box.rounded()
    inside = others[top:bottom, left:right]
    surround = np.count_nonzero(others) - np.count_nonzero(inside)
    return bool(surround > max((1 - ELSEWHERE) * (others.size - inside.size), TITLE_BAR * others.size))


def _has_rival(box: Box, boxes: Boxes) -> bool:
    """A larger screen beside it is what the picture is of."""
    x, y = box.left + box.width / 2, box.top + box.height / 2
    return any(
        other.width > box.width and other.height > box.height and is_screen_shaped(other)
        for other in boxes.rectangles
        if not (other.left < x < other.right and other.top < y < other.bottom)
    )


def _peeled(marks: Mask, box: Box) -> Box:
    """Without the lines of the window's border that it may include."""
    sides = np.array(box.rounded())
    for _ in range(round(reach(box))):
        left, top, right, bottom = sides
        inside = marks[top:bottom, left:right]
        lines = inside[:, 0], inside[0], inside[:, -1], inside[-1]
        sides += np.multiply(
            [line.any() and np.ptp(np.flatnonzero(line)) > 0.1 * len(line) for line in lines], (1, 1, -1, -1)
        )
    return Box(*(sides + (BLEED, BLEED, -BLEED, -BLEED)).tolist())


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
    return bool(width >= 0.5 and not LETTER[0] < height < LETTER[1] and bar[:, 1:-1].mean(0).min() >= SOLID)
