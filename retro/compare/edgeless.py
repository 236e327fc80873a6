"""A screen whose edges do not show: it lies on a ground of its own colour, or the picture was cropped.

It is found by its ink alone, so all of the ink must be in the picture.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from PIL import Image

from retro.compare.alignment import SMALL, is_whole_scale
from retro.compare.boxes import ASPECTS, INK, SIZES, SMALLEST, SPECK, Boxes, Ink, is_screen_shaped, reach
from retro.compare.frames import TEXT_SIZES
from retro.compare.pictures import Box, Size
from retro.compare.shot import Shot

MAX_BOXES = 100
LEAST_INK = 0.04  # of the frame's width
LEAST_DETAIL = 2000  # changes of colour along the rows: a lone shape, cropped, is just a larger shape
MONITORS = 16 / 9, 5 / 4  # the shapes that no mode has
FAINT_INK = 24  # a thin dim line, shrunken
BLUR = 2  # pixels by which it may miss the ink's true height
SLACK = 16  # room for a box to be fitted in
MAX_WIDTH = 3000
DARK = 8


def find(shot: Shot, boxes: Boxes, frames: Iterable[Image.Image]) -> tuple[Shot, list[Box]]:
    """Where each frame would be if its ink were the shot's, in a shot that is extended to hold them all."""
    whole = shot.whole
    # Where a screen's edges do show, a drawing that is somewhere else has moved.
    if any(is_whole_scale(whole, size) for size in SIZES):
        return shot, []
    may_be_screen = is_screen_shaped(whole)
    shaped = [box for box in boxes.rectangles if is_screen_shaped(box)]
    ground = _ground(shot.image)
    ink = Ink(shot.image, ground, INK)
    if not (all_ink := ink.within(whole, rim=0)):
        return shot, []
    inks = [(whole, all_ink), (whole, Ink(shot.image, ground, FAINT_INK).within(whole, rim=0))]
    inks += [(box, ink.within(box, rim=1)) for box in boxes.rectangles if box not in shaped]
    # On text, a mark that stands apart may be the cursor.
    text_inks = inks + [(whole, rest) for rest in ink.without_speck(all_ink)]
    # A monitor centres the screen, so a small drawing that is elsewhere or of another size differs.
    least_ink = SMALL if _has_shape(whole, MONITORS) else LEAST_INK
    found = {
        box: None
        for frame in frames
        if frame.size in TEXT_SIZES or not _has_shape(whole, _usual_shapes(frame.size))
        for container, box, doubt in _around_ink(
            frame, ground, text_inks if frame.size in TEXT_SIZES else inks, least_ink
        )
        if SMALLEST[0] <= box.width <= MAX_WIDTH
        and (container == whole or all(abs(box.width - other.width) > reach(box) for other in shaped))
        and (container != whole or box.holds(all_ink, reach(box)))
        and (not may_be_screen or (container == whole and whole.holds(box, doubt)))
        and _is_loose_in(container, box, doubt, whole, frame)
    }
    if not (chosen := list(found)[:MAX_BOXES]):
        return shot, []
    extended = shot.extended(np.array([whole, *chosen]) + np.multiply(SLACK, (-1, -1, 1, 1)), ground)
    return extended, [Box(*np.add(box, extended.origin * 2).tolist()) for box in chosen]


def _around_ink(
    frame: Image.Image, ground: tuple[int, ...], inks: list[tuple[Box, Box | None]], least_ink: float
) -> Iterator[tuple[Box, Box, float]]:
    """Each container, the frame's box in it, and how far the sides of that may be out."""
    numbers, palette = np.asarray(frame), np.reshape(frame.getpalette() or [], (-1, 3))
    paper = palette[abs(palette - ground).sum(1).argmin()]
    stands_out = abs(palette - paper).max(1) > INK
    bounds = Image.fromarray(numbers).point(np.resize(stands_out, 256).astype(int).tolist()).getbbox()
    own = Box(*bounds or (0, 0, 0, 0))
    share = max(own.width, own.height) / frame.width
    if share < least_ink:
        return
    for container, ink in inks:
        if ink and (share >= SMALL or container == inks[0][0]):
            # A thin drawing fits any shape, so the odd ones come in only if the usual ones do not.
            shapes = _usual_shapes(frame.size), ASPECTS.tolist()
            fits = ([*_placed(frame.size, own, ink, aspects)] for aspects in shapes)
            yield from ((container, box, reach(box) + 1 / share) for box in next(filter(None, fits), []))


def _has_shape(box: Box, aspects: Iterable[float]) -> bool:
    return any(abs(box.width - box.height * aspect) < 1.5 for aspect in aspects)


def _usual_shapes(size: Size) -> list[float]:
    """Its own, a monitor's, and that of 400 lines, as which DOSBox shows the shorter modes."""
    return [size[0] / size[1], 4 / 3, *[640 / 400] * (size[1] <= 400)]


def _placed(size: Size, own: Box, ink: Box, aspects: list[float]) -> Iterator[Box]:
    """The boxes of these shapes that put a frame's own ink on the shot's."""
    by_width, height = size[0] * ink.width / own.width, size[1] * ink.height / own.height
    for aspect in aspects:
        widths = by_width, height * aspect
        width = widths[own.height > own.width]
        if size in TEXT_SIZES:  # the cursor may be just under the text or just after it
            is_after = (widths[0] - widths[1]) / aspect * own.height / size[1] > BLUR
            width = widths[is_after]
        times = round(width / size[0])
        if (
            abs(width / size[0] - times) * max(own.width, own.height) <= 1 <= times
        ):  # a whole scale is likelier
            width = times * size[0]
        across, down = width / size[0], width / aspect / size[1]
        spare = abs(ink.width - own.width * across) + abs(ink.height - own.height * down)
        if spare < reach(Box(0, 0, width, 0)) + SPECK * across * (size in TEXT_SIZES):
            left, top = ink.left - own.left * across, ink.top - own.top * down
            yield Box(*Box(left, top, left + width, top + width / aspect).rounded())


def _is_loose_in(container: Box, box: Box, doubt: float, whole: Box, frame: Image.Image) -> bool:
    """The box may pass the picture's sides, but no others. One that fills its container would be centred."""
    past = np.subtract(container, box) * (1, 1, -1, -1) > doubt
    room = min(container.width - box.width, container.height - box.height)
    if abs(room) <= reach(box) or not np.equal(container, whole)[past].all():
        return False
    return not past.any() or int(np.count_nonzero(np.diff(np.asarray(frame)))) >= LEAST_DETAIL


def _ground(image: Image.Image) -> tuple[int, ...]:
    """The commonest colour: of the picture's outline if that is mostly black, or else of all of it."""
    sample = np.asarray(image.resize((64, 64), Image.Resampling.NEAREST))
    outline = np.concatenate([sample[0], sample[-1], sample[:, 0], sample[:, -1]])
    pixels = outline if np.median(outline.max(1)) < DARK else sample.reshape(-1, 3)
    colours, counts = np.unique(pixels, axis=0, return_counts=True)
    return tuple(colours[counts.argmax()].tolist())
