"""Where a DOS screen might be in a shot: in a rectangle of long edges, or centred between bars."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageChops

from retro.compare.pictures import Box, Floats, Mask

SMALLEST = 200, 80
# Each mode's own size, and the sizes at which emulators show it.
SIZES = ((640, 480), (720, 400), (640, 400), (640, 350), (720, 540), (640, 200), (360, 400))
ASPECTS = np.unique([width / height for width, height in SIZES])
EDGE = 10  # the least step between neighbours that counts
RUN = 8  # pixels along an edge are averaged, which calms dithering and JPEG noise
LINES = 40  # the longest edges in each direction that are considered
OUTERMOST = 4  # and this many more at each end
SIDE_COVER = 0.6  # of each side must be an edge
SIFTED = 5000  # of the most plausible rectangles, since a grid makes millions
RECTANGLES = 40
CONTAINERS = 6
SHAPED = 8
ROUNDING = 0.9  # pixels by which rounding both sides may spoil a shape
TITLE_BAR = 10, 48  # the least and the most pixels, beside a screen 640 wide
SPECK = 48  # pixels across
INK = 56  # more than JPEG ringing, and than a step of the web palette


class Boxes:
    def __init__(self, image: Image.Image) -> None:
        self._columns = _Lines(image.reduce((1, RUN)))
        self._rows = _Lines(image.reduce((RUN, 1)).transpose(Image.Transpose.TRANSPOSE))
        self._whole = whole = Box(0, 0, *image.size)
        self.rectangles = self._rectangles()
        self.ink = ink = Ink(image, (0, 0, 0), INK)
        containers = [*self.rectangles[:CONTAINERS], whole]
        centred = [box for outer in containers for box in _centred(outer, ink.within(outer, reach(outer)))]
        # The most plausible come first.
        self.candidates = list(dict.fromkeys([*self.rectangles, *centred, whole, *_under_title(whole)]))

    def alternatives(self, box: Box, side: int) -> list[Box]:
        """A window's border is several edges close together, of which any may be the screen's."""
        places = self._near(box, side, reach(box))
        return [Box(*box[:side], place, *box[side + 1 :]) for place in places]  # type: ignore[call-arg]

    def shaped_near(self, box: Box) -> list[Box]:
        """The nearest boxes on such edges that have a screen's shape to the pixel."""
        if box == self._whole and is_screen_shaped(box):
            return []
        near = np.reshape([*product(*(self._near(box, side, 2 * reach(box)) for side in range(4)))], (-1, 4))
        widths, heights = np.maximum(near[:, 2:] - near[:, :2], SMALLEST).T
        shaped = near[oddness(widths / heights) * heights < ROUNDING]
        return sorted((Box(*sides) for sides in shaped.tolist()), key=box.distance)[:SHAPED]

    def _near(self, box: Box, side: int, distance: float) -> list[int]:
        places = (self._rows if side % 2 else self._columns).places
        return [int(place) for place in places[abs(places - box[side]) <= distance]]

    def _rectangles(self) -> list[Box]:
        xs, ys = self._columns.places, self._rows.places
        left, right = np.nonzero(xs - xs[:, None] >= SMALLEST[0])
        top, bottom = np.nonzero(ys - ys[:, None] >= SMALLEST[1])
        upright, level = self._columns.covers(ys[top], ys[bottom]), self._rows.covers(xs[left], xs[right])
        covers = np.array([upright[left], upright[right], level[top].T, level[bottom].T])
        across, down = np.nonzero(covers.min(0) >= SIDE_COVER)
        gaps = (1 - covers[:, across, down]).sum(0)
        sides = np.array([xs[left[across]], ys[top[down]], xs[right[across]], ys[bottom[down]]]).T
        widths, heights = (sides[:, 2:] - sides[:, :2]).T
        odd = np.minimum(oddness(widths / heights), 0.05)
        sides = sides[np.argsort(20 * odd + 3 * gaps - np.log(widths * heights) / 2)[:SIFTED]]
        found: list[Box] = []
        while len(sides) and len(found) < RECTANGLES:
            found.append(Box(*sides[0].tolist()))
            sides = sides[abs(sides - sides[0]).max(1) > reach(found[-1]) / 2]
        return found


class Ink:
    """What stands out from a picture's ground."""

    def __init__(self, image: Image.Image, ground: Iterable[float], least: int) -> None:
        self._marks = image.point(
            [255 * (abs(level - own) > least) for own in ground for level in range(256)]
        )

    def mask(self) -> Mask:
        return np.asarray(self._marks.convert("L")) > 0

    def within(self, container: Box, rim: float) -> Box | None:
        """Its bounds, leaving out the container's own border."""
        rims = np.not_equal(container, (0, 0, *self._marks.size)) * (1, 1, -1, -1) * round(rim)
        left, top, right, bottom = np.add(container.rounded(), rims).tolist()
        bounds = self._marks.crop((left, top, right, bottom)).getbbox()
        return Box(*np.add(bounds, (left, top) * 2).tolist()) if bounds else None

    def without_speck(self, bounds: Box) -> Iterator[Box | None]:
        """What is left of its bounds, for each side of them that only a small mark is near."""
        for side in (side for side in range(4) if (bounds.width, bounds.height)[side % 2] > SPECK):
            strip, rest = list(bounds), list(bounds)
            strip[side - 2] = rest[side] = bounds[side] + (SPECK if side < 2 else -SPECK)
            mark = self.within(Box(*strip), 0)
            if mark and max(mark.width, mark.height) < SPECK:
                yield self.within(Box(*rest), 0)


class _Lines:
    """The longest upright edges of a picture whose rows are averaged in runs. Its own sides count too."""

    def __init__(self, image: Image.Image) -> None:
        steps = ImageChops.difference(image, ImageChops.offset(image, 1, 0))
        strength = np.asarray(reduce(ImageChops.lighter, steps.split()))
        least = np.clip(2.5 * np.quantile(strength[::7], 0.75), EDGE, 3 * EDGE)  # more where it is dithered
        edges = strength > least
        steady = np.minimum.reduce([strength[:-2], strength[1:-1], strength[2:]])
        lengths = np.where(steady > least, np.minimum(steady, 8 * EDGE), 0).sum(0)
        # An edge's ringing and blur make weaker edges beside it.
        total = np.pad(strength.sum(0, np.int64), 1)
        lengths[total[1:-1] < np.maximum(total[:-2], total[2:]) / 2] = 0
        longest = np.argsort(lengths, kind="stable")[::-1][: min(LINES, np.count_nonzero(lengths))]
        # A drawing may have more and stronger lines than the window round it.
        across = np.flatnonzero((lengths > 0) & (edges.mean(0) > SIDE_COVER))
        outermost = [*across[:OUTERMOST], *across[-OUTERMOST:]]
        self.places: NDArray[np.intp] = np.union1d(longest, [0, *outermost, image.width])
        lines = np.pad(edges[:, self.places[1:-1]], ((0, 0), (1, 1)), constant_values=True)
        self._so_far = np.pad(lines.repeat(RUN, 0).cumsum(0), ((1, 0), (0, 0))).T

    def covers(self, starts: NDArray[np.intp], stops: NDArray[np.intp]) -> Floats:
        """How much of each stretch is an edge, on each line."""
        shares: Floats = (self._so_far[:, stops] - self._so_far[:, starts]) / (stops - starts)
        return shares


def reach(box: Box) -> float:
    """How far a side may be from the screen's true one."""
    return 3 + box.width / 200


def is_screen_shaped(box: Box) -> bool:
    return bool(oddness(box.width / box.height) * box.width < 1.5)


def oddness(aspects: ArrayLike) -> Floats:
    """How far from the nearest usual shape, as a share."""
    odd: Floats = abs(np.subtract.outer(np.log(ASPECTS), np.log(aspects))).min(0)
    return odd


def _centred(container: Box, ink: Box | None) -> Iterator[Box]:
    """A black screen between black bars has no edges, but it is in the middle, and holds all the ink."""
    width, height = container.width, container.height
    sizes = [(min(width, round(height * a)), min(height, round(width / a))) for a in ASPECTS.tolist()]
    sizes += [(across * times, down * times) for across, down in SIZES for times in range(1, 9)]
    for across, down in sizes:
        left, top = container.left + (width - across) // 2, container.top + (height - down) // 2
        box = Box(left, top, left + across, top + down)
        if across >= SMALLEST[0] and container.holds(box) and (not ink or box.holds(ink, 3)):
            yield box


def _under_title(window: Box) -> Iterator[Box]:
    """A title bar may have the screen's own colour, so that there is no edge between them."""
    for aspect in [] if is_screen_shaped(window) else ASPECTS.tolist():
        bar = round(window.height - window.width / aspect)
        if TITLE_BAR[0] <= bar <= TITLE_BAR[1]:
            yield window._replace(top=window.top + bar)
