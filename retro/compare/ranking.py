"""Which frames look most like which parts of the shot, at a size where that is quick to tell."""

import heapq
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from retro.compare.boxes import oddness
from retro.compare.drift import Drift
from retro.compare.frames import REMEMBERED, Frame, image_of, palette_of
from retro.compare.pictures import Box, Floats, Size, is_blank
from retro.compare.shot import Shot

THUMBNAIL = 80, 60
INSET = 0.01  # keeps a sliver of the window's border out of the thumbnails
SHORTLIST = 4
RIM = 5
ALL_RIM = 4  # the handicap of a frame with nothing further in: a window's border can pass for its drawing
ODD_SHAPE = 0.3  # the handicap of a box that no mode and no monitor has the shape of
SPARSE = 2000  # a frame with less detail is near enough to any empty rectangle to lead
LEAST_DETAIL = 100
UNLIKE = 9  # the handicap of a frame with less: any empty rectangle is like it


class Lead(NamedTuple):
    """A frame that may be in a box."""

    unlikeness: float  # 0 for the same picture, about 1 for an unrelated one
    box: Box
    frame: Frame


def leads(shot: Shot, boxes: list[Box], frames: Iterable[Frame]) -> list[Lead]:
    """The most alike frame of each size for each box, the best first."""
    step = max(1, int(min(box.width for box in boxes)) // (3 * THUMBNAIL[0]), shot.image.width // 960)
    small = shot.image.reduce(step)
    parts = _Likeness([_thumbnail(small, Box(*(side / step for side in box))) for box in boxes])
    odd = np.minimum(oddness([box.width / box.height for box in boxes]) / 0.05, 1) ** 2
    inner = np.array([box != shot.whole for box in boxes])
    best: dict[tuple[Box, Size], Lead] = {}
    for frame, image in distinct(frames):
        scores = parts.unlikeness(_frame_thumbnail(frame)) + ODD_SHAPE * odd * inner
        if is_faint(frame):
            scores += UNLIKE * (inner | is_blank(image))
        if is_all_rim(image):
            scores *= np.where(inner, ALL_RIM, 1)
        for box, score in zip(boxes, scores.tolist(), strict=True):
            if score < best.setdefault((box, image.size), Lead(score, box, frame)).unlikeness:
                best[box, image.size] = Lead(score, box, frame)
    return sorted(best.values(), key=lambda lead: lead.unlikeness)


def shortlist(shot: Shot, box: Box, like: Image.Image, drift: Drift, frames: Iterable[Frame]) -> list[Frame]:
    """The frames of the same kind as `like` that come closest, now that the box and the colours are known."""
    half = like.width // 2, like.height // 2
    screen = _Likeness([shot.image.resize(half, Image.Resampling.BOX, box)])

    def unlikeness(pair: tuple[Frame, Image.Image]) -> float:
        image = tinted(pair[1], drift.of(palette_of(pair[1])))
        return float(screen.unlikeness(image.reduce(2, (0, 0, 2 * half[0], 2 * half[1])))[0])

    rim = 0 if is_all_rim(like) else RIM

    def fits(image: Image.Image) -> bool:
        return image.size == like.size and not is_blank(ImageOps.crop(image, rim))

    fitting = (pair for pair in distinct(frames) if fits(pair[1]))
    return [frame for frame, _ in heapq.nsmallest(SHORTLIST, fitting, key=unlikeness)]


def tinted(frame: Image.Image, colours: Floats) -> Image.Image:
    copy = frame.copy()
    copy.putpalette(colours.round().clip(0, 255).astype(np.uint8).tobytes())
    return copy.convert("RGB")


class _Likeness:
    """Squared error over the detail that both pictures hold, so that an empty frame is like nothing else."""

    def __init__(self, images: list[Image.Image]) -> None:
        self._values, self._sums, self._squares, self._details = map(
            np.array, zip(*map(_moments, images), strict=True)
        )

    def unlikeness(self, image: Image.Image) -> Floats:
        (values, sums, squares, detail), pixels = _moments(image), image.width * image.height
        shared = np.einsum("ij,j->i", self._values, values)
        # A drifted background should not outweigh a few thin lines.
        tints = ((self._sums - sums) ** 2).sum(1) / pixels
        errors = self._squares - 2 * shared + squares - 0.998 * tints
        scores: Floats = errors / (self._details + detail + 4 * pixels)
        return scores


class _Moments(NamedTuple):
    values: Floats
    sums: Floats  # of each channel
    squares: float
    detail: float  # the same about each channel's mean


def _moments(image: Image.Image) -> _Moments:
    values = np.asarray(image, float)
    sums, squares = values.sum(0).sum(0), float(np.einsum("yxc,yxc", values, values))
    return _Moments(
        values.ravel(), sums, squares, squares - float(sums @ sums) / (image.width * image.height)
    )


def distinct(frames: Iterable[Frame]) -> Iterator[tuple[Frame, Image.Image]]:
    seen = set()
    for frame in frames:
        image = image_of(frame)
        key = hash(image.tobytes()), zlib.crc32(bytes(image.getpalette() or [])), image.size
        if key not in seen:
            seen.add(key)
            yield frame, image


def is_faint(frame: Frame) -> bool:
    return _moments(_frame_thumbnail(frame)).detail < LEAST_DETAIL


def is_sparse(frame: Frame) -> bool:
    return _moments(_frame_thumbnail(frame)).detail < SPARSE


def is_all_rim(frame: Image.Image) -> bool:
    return is_blank(ImageOps.crop(frame, RIM))


@lru_cache(maxsize=REMEMBERED)
def _frame_thumbnail(frame: Frame) -> Image.Image:
    half = image_of(frame).convert("RGB").reduce(2)
    return _thumbnail(half, Box(0, 0, *half.size))


def _thumbnail(image: Image.Image, box: Box) -> Image.Image:
    x, y = box.width * INSET, box.height * INSET
    inner = box.left + x, box.top + y, box.right - x, box.bottom - y
    return image.resize(THUMBNAIL, Image.Resampling.BILINEAR, inner)
