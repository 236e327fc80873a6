"""The screenshot: its pixels, and what its file tells about how it was saved."""

import io
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, JpegImagePlugin

from retro.compare.pictures import Box, Size, Window, opened

MAX_PIXELS = 40_000_000  # an 8K desktop has 33 million
JPEG_BLOCK = 16
WEB_STEP = 51
# These stand in for losses that the file does not tell the settings of.
COMMON_JPEG = {"format": "JPEG", "quality": 60}
COMMON_WEBP = {"format": "WEBP", "quality": 50, "method": 2}


@dataclass(frozen=True)
class Shot:
    name: str
    image: Image.Image  # upright, in RGB
    jpeg: dict[str, Any] | None  # the file's settings, if it is one
    webp: bool
    indexed: bool  # the file has a palette, which may have room for too few colours
    origin: tuple[int, int]  # of the file's own pixels in `image`
    size: Size  # and how many there are

    @property
    def whole(self) -> Box:
        return Box(0, 0, *self.image.size)

    @property
    def has_edges(self) -> bool:
        """A shot is extended only to look for a screen whose edges do not show."""
        return self.image.size == self.size

    def extended(self, boxes: NDArray[np.intp], ground: tuple[int, ...]) -> "Shot":
        """With room for boxes that pass its sides. JPEG's blocks stay where they were."""
        x, y = (-(boxes[:, :2].min(0) // JPEG_BLOCK) * JPEG_BLOCK).tolist()
        right, bottom = (boxes[:, 2:].max(0) - self.image.size).tolist()
        return replace(self, image=ImageOps.expand(self.image, (x, y, right, bottom), ground), origin=(x, y))

    def place(self, box: Box) -> Window:
        """A box in the file's own pixels."""
        return Box(*np.subtract(box, self.origin * 2).tolist()).rounded()

    def in_own_colours(self, part: Image.Image, dither: Image.Dither) -> Image.Image:
        """`part` in the shot's palette, if it has one."""
        counts = None if self.jpeg else self.image.getcolors()
        if not counts:
            return part
        levels = np.ravel([rgb for _, rgb in counts])
        if not (levels % WEB_STEP).any():  # the web's palette, of which a file lists only what it uses
            return part.convert("P", dither=dither).convert("RGB")
        palette = Image.new("P", (1, 1))
        palette.putpalette(levels.tolist())
        return part.quantize(palette=palette, dither=dither).convert("RGB")

    def as_saved(self, part: Image.Image, window: Window) -> Image.Image:
        """`part` after the loss that the file tells of, if it does."""
        return self.as_jpeg(part, window) if self.jpeg else part

    def as_jpeg(self, part: Image.Image, window: Window) -> Image.Image:
        """What JPEG would have made of `part`, had it been at `window` when the shot was saved."""
        left, top, right, bottom = window
        x, y = left % JPEG_BLOCK, top % JPEG_BLOCK
        ends = min(right + JPEG_BLOCK, self.image.width), min(bottom + JPEG_BLOCK, self.image.height)
        blocks = self.image.crop((left - x, top - y, *ends))
        blocks.paste(part, (x, y))
        file = io.BytesIO()
        blocks.save(file, **self.jpeg or (COMMON_WEBP if self.webp else COMMON_JPEG))
        return Image.open(file).crop((x, y, x + part.width, y + part.height))


def load(path: Path) -> Shot:
    """Of an animation, this is the first picture."""
    with opened(path, MAX_PIXELS) as file:
        jpeg, webp, indexed = _jpeg_settings(file), file.format == "WEBP", file.mode == "P"
        ImageOps.exif_transpose(file, in_place=True)
        image = _rgb(file)
    return Shot(path.name, image, jpeg, webp, indexed, (0, 0), image.size)


def _jpeg_settings(file: Image.Image) -> dict[str, Any] | None:
    if isinstance(file, JpegImagePlugin.JpegImageFile):
        sampling = JpegImagePlugin.get_sampling(file)
        return {"format": "JPEG", "qtables": file.quantization, "subsampling": sampling}
    return None


def _rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        layer = image.convert("RGBA")
        # Some screen grabbers leave every alpha at 0. Otherwise what is clear is a shadow or a dark screen.
        if layer.getbbox():
            image = Image.alpha_composite(Image.new("RGBA", image.size, "black"), layer)
    return image.convert("RGB")
