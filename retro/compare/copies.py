"""The shot's screen, and copies of a frame that were aged as it may have been. All are of one size."""

from dataclasses import dataclass, replace
from functools import cached_property

from PIL import Image

from retro.compare import bleed
from retro.compare.pictures import Mask
from retro.compare.scaling import Scaling
from retro.compare.shot import Shot


@dataclass(frozen=True)
class Copies:
    shot: Shot
    painted: Image.Image  # the frame in the shot's colours
    way: Scaling

    def repainted(self, where: Mask, ink: tuple[int, ...]) -> "Copies":
        painted = self.painted.copy()
        painted.paste(ink, mask=Image.fromarray(where))
        return replace(self, painted=painted)

    @cached_property
    def scaled(self) -> Image.Image:
        """At the shot's own size, unlike the others."""
        return self.way.apply(self.painted)

    @cached_property
    def seen(self) -> Image.Image:
        return self._without_border(self.shot.image.crop(self.way.window))

    @cached_property
    def expected(self) -> Image.Image:
        return self.scaled.reduce(self._steps)

    @cached_property
    def after_loss(self) -> Image.Image:
        """A file of any format may once have been a JPEG."""
        return self._without_border(self.shot.as_jpeg(self.scaled, self.way.window))

    @cached_property
    def saved(self) -> tuple[Image.Image, Image.Image]:
        """With only the loss that the file tells of, and with an earlier one too."""
        if not self.shot.jpeg:
            return self.expected, self.after_loss
        earlier = replace(self.shot, jpeg=None).as_jpeg(self.scaled, self.way.window)
        return self.after_loss, self._without_border(self.shot.as_saved(earlier, self.way.window))

    @cached_property
    def in_palette(self) -> Image.Image:
        return self.shot.in_own_colours(self.scaled, Image.Dither.NONE).reduce(self._steps)

    @cached_property
    def dithered(self) -> Image.Image:
        if not self.shot.indexed:
            return self.expected
        return self.shot.in_own_colours(self.scaled, Image.Dither.FLOYDSTEINBERG).reduce(self._steps)

    @property
    def _steps(self) -> tuple[int, int]:
        """A large shot holds no more than the frame's detail."""
        across, down = (
            max(1, int(large / small + 0.5))
            for large, small in zip(self.scaled.size, self.painted.size, strict=True)
        )
        return across, down

    def _without_border(self, image: Image.Image) -> Image.Image:
        return bleed.removed(image, self.scaled, self.shot, self.way, max(self._steps)).reduce(self._steps)
