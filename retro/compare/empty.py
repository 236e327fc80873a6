"""A window with little or nothing in it. It has no drawing to be found by, so its surround must tell."""

import numpy as np
from PIL import Image

from retro.compare.boxes import TITLE_BAR, Boxes, is_screen_shaped, oddness, reach
from retro.compare.pictures import Box, Floats, Mask, planes

ROUGH_SHAPE = 0.02  # a rectangle may include the window's border
SHAPE = 2.5  # pixels by which its inside may miss a screen's shape
SAMPLE = 48, 36
OTHER_COLOUR = 20
EMPTY = 0.97  # of the samples have the ground's colour
ELSEWHERE = 0.1  # with more of its colour outside it, a box is just an empty part of something larger
SURROUND = 0.015  # of the picture, at least: more than a line that was drawn round the screen
STROKE = 24  # the step in brightness at a letter's side
LETTERING = 16  # such steps in one row


def screens(image: Image.Image, boxes: Boxes) -> list[Box]:
    """The empty rectangles that may be what the picture is of."""
    shaped = [box for box in boxes.rectangles if oddness(box.width / box.height) < ROUGH_SHAPE]
    insides = {_inside(image, box): None for box in shaped if _is_empty(image, box)}
    return [
        box
        for box in insides
        if oddness(box.width / box.height) * box.height < SHAPE
        and not any(_is_drawn_in(other, box) for other in insides)
        and _is_foremost(image, box, boxes)
    ]


def is_subject(image: Image.Image, box: Box, boxes: Boxes) -> bool:
    """Whether the picture is of this box: all else is black, or it is the foremost window."""
    ink = boxes.ink.within(Box(0, 0, *image.size), rim=0)
    return not ink or box.holds(ink, reach(box)) or _is_foremost(image, box, boxes)


def _is_drawn_in(screen: Box, box: Box) -> bool:
    """There is more of the ground on all its sides, so it is a rectangle on the screen."""
    return screen.inset(1).holds(box) and screen.distance(box) > 2 * reach(screen)


def _is_foremost(image: Image.Image, box: Box, boxes: Boxes) -> bool:
    x, y = box.left + box.width / 2, box.top + box.height / 2
    beside = [each for each in boxes.rectangles if is_screen_shaped(each) and not each.holds(Box(x, y, x, y))]
    inner = Box(0, 0, *image.size).inset(1)
    apart = (other for other in beside if inner.holds(other) and not other.overlaps(box))
    if any(_has_title(image, other) and not _is_empty(image, other) for other in apart):
        return False
    larger = any(other.width > box.width and other.height > box.height for other in beside)
    return _has_title(image, box) or (_stands_alone(image, box) and not larger)


def _is_empty(image: Image.Image, box: Box) -> bool:
    inner = box.inset(2 * reach(box))
    return bool(_others(image, inner, _ground(image, inner)).mean() < 1 - EMPTY)


def _stands_alone(image: Image.Image, box: Box) -> bool:
    share = box.width * box.height / (image.width * image.height)
    others = _others(image, Box(0, 0, *image.size), _ground(image, box)).mean()
    return bool(others > max((1 - ELSEWHERE) * (1 - share), SURROUND))


def _has_title(image: Image.Image, box: Box) -> bool:
    """Just above it is a bar of another colour, with lettering."""
    least, most = TITLE_BAR[0], TITLE_BAR[1] * max(1, box.width / 640)
    left, top, right, _ = box
    if top < least or _others(image, Box(left, top - least, right, top), _ground(image, box)).mean() < 0.5:
        return False
    bar = planes(image.crop(Box(left, max(top - most, 0), right, top).rounded()).convert("L"))[0]
    return bool((abs(np.diff(bar)) > STROKE).sum(1).max() >= LETTERING)


def _inside(image: Image.Image, box: Box) -> Box:
    """Its sides, to the pixel: a third of the way up the first step from the ground's colour."""
    ground, depth = _ground(image, box), round(2 * reach(box))
    sides, core = list(box), box.inset(depth).rounded()
    for side, outwards in enumerate((-1, -1, 1, 1)):
        strip = list(core)
        strip[side - 2], strip[side] = core[side], core[side] + outwards * (depth + 3)
        lines = planes(image.crop(Box(*strip).rounded())).mean(1 + side % 2)[:, ::outwards]
        steps = abs(lines - ground[:, None]).max(0)
        ahead = np.maximum(steps[1:], np.append(steps[2:], 0))
        border = np.flatnonzero((steps[:-1] > OTHER_COLOUR) & (3 * steps[:-1] > ahead))
        if border.size:
            sides[side] = core[side] + outwards * int(border[0])
    return Box(*np.clip(sides, 0, image.size * 2).tolist())


def _sample(image: Image.Image, box: Box) -> Floats:
    """Averages, which calm dithering."""
    return planes(image.resize(SAMPLE, Image.Resampling.BOX, box)).reshape(3, -1)


def _ground(image: Image.Image, box: Box) -> Floats:
    ground: Floats = np.median(_sample(image, box), 1)
    return ground


def _others(image: Image.Image, box: Box, ground: Floats) -> Mask:
    others: Mask = abs(_sample(image, box) - ground[:, None]).max(0) > OTHER_COLOUR
    return others
