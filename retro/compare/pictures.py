"""Reading picture files, and the few array operations that the comparison is made of."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, UnidentifiedImageError

from retro.errors import RetroError

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PCX", "PPM", "AVIF")

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]
Size = tuple[int, int]
Window = tuple[int, int, int, int]  # whole pixels, as Pillow crops


class Box(NamedTuple):
    """Where the screen is in a shot. A shot that was scaled as a whole has it between pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def rounded(self) -> Window:
        return round(self.left), round(self.top), round(self.right), round(self.bottom)

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def holds(self, inner: "Box", slack: float = 0) -> bool:
        return bool((np.subtract(inner, self) * (1, 1, -1, -1) >= -slack).all())

    def overlaps(self, other: "Box") -> bool:
        return bool((np.maximum(self, other)[:2] < np.minimum(self, other)[2:]).all())

    def distance(self, other: "Box") -> float:
        return max(abs(mine - theirs) for mine, theirs in zip(self, other, strict=True))


@contextmanager
def opened(path: Path, max_pixels: int) -> Iterator[Image.Image]:
    """An image whose faults, on opening or on decoding, become messages."""
    too_large = RetroError(f"{path} is too large: the limit is {max_pixels / 1e6:g} million pixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > max_pixels:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise RetroError(f"{path} is not a picture in a known format ({', '.join(FORMATS)})") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        reason = getattr(error, "strerror", None) or f"the file is damaged or cut short ({error})"
        raise RetroError(f"cannot read {path}: {reason}") from None


def planes(image: Image.Image) -> Floats:
    """By channel, row and column."""
    return np.array([np.asarray(band) for band in image.split()], np.float32)


def is_blank(frame: Image.Image) -> bool:
    return not np.ptp(np.asarray(frame))


def drawing(frame: Image.Image) -> Mask:
    """Its pixels that have not the commonest colour."""
    drawn: Mask = np.asarray(frame) != np.argmax(frame.histogram())
    return drawn


def mean_square(one: Image.Image, other: Image.Image) -> float:
    gaps = np.asarray(ImageChops.difference(one, other))
    return mean_product(gaps, gaps)


def mean_product(one: NDArray[np.uint8], other: NDArray[np.uint8]) -> float:
    """In the narrowest types that hold it, which is several times as fast."""
    return float(np.multiply(one, other, dtype=np.uint16).sum(0, np.uint32).mean() / len(one))


def least_squares(causes: Floats, weights: Floats, effects: Floats, ridge: float) -> Floats:
    """How much of each cause (a row) is in each effect (a row). The ridge keeps the doubtful near 0."""
    # Not `@`: at these sizes its threads take ten times as long as the sums on a busy machine.
    normal, given = (np.einsum("in,jn->ij", causes * weights, rows) for rows in (causes, effects))
    amounts: Floats = np.linalg.solve(normal + ridge * np.eye(len(causes)), given).astype(np.float32)
    return amounts


def smooth(values: Floats, times: int = 1) -> Floats:
    """Blur the last two axes with 1-2-1."""
    values = np.pad(values, [(0, 0)] * (values.ndim - 2) + [(times, times)] * 2, "reflect")
    for _ in range(2 * times):
        values = values[..., 1:, :] + values[..., :-1, :]
        values = values[..., 1:] + values[..., :-1]
    return values * np.float32(16.0**-times)
