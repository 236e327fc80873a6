"""Seeded ways to age a frame, as screenshots age, and to spoil it, as a wrong port would."""

import io
import random
import subprocess
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw
from PIL.Image import Resampling

from retro.machine import rom

TEXT = (720, 400)
CONSOLE = {
    (0, 0, 170): (0, 0, 128),
    (0, 170, 0): (0, 128, 0),
    (0, 170, 170): (0, 128, 128),
    (170, 0, 0): (128, 0, 0),
    (170, 0, 170): (128, 0, 128),
    (170, 85, 0): (128, 128, 0),
    (170, 170, 170): (192, 192, 192),
    (85, 85, 85): (128, 128, 128),
    (85, 85, 255): (0, 0, 255),
    (85, 255, 85): (0, 255, 0),
    (85, 255, 255): (0, 255, 255),
    (255, 85, 85): (255, 0, 0),
    (255, 85, 255): (255, 0, 255),
    (255, 255, 85): (255, 255, 0),
}
DRIFTS = {
    "none": lambda rgb: rgb,
    "dosbox": lambda rgb: [{85: 82, 170: 173}.get(level, level) for level in rgb],
    "six-bit": lambda rgb: [level & 0xFC for level in rgb],
    "console": lambda rgb: CONSOLE.get(rgb, rgb),
    "gamma": lambda rgb: [round(255 * (level / 255) ** 0.85) for level in rgb],
    "faded": lambda rgb: [
        round(12 + level * gain) for level, gain in zip(rgb, (0.92, 0.9, 0.87), strict=True)
    ],
}
CHROMES = [(0, 84, 227), (212, 208, 200), (243, 243, 243), (45, 45, 48), (10, 36, 106)]
DESKTOPS = [(0, 128, 128), (58, 110, 165), (255, 255, 255), (30, 30, 30), None]
MONITORS = [(1280, 720), (1366, 768), (1280, 1024), (1920, 1080), (1920, 1080), (2560, 1440), (3840, 2160)]
MAGICK_FILTERS = {
    "NEAREST": ["-sample"],
    "BOX": ["-scale"],
    "BILINEAR": ["-filter Triangle -resize", "-filter Hermite -resize", "-filter Gaussian -resize"],
    "BICUBIC": ["-filter Mitchell -resize", "-filter Catrom -resize"],
    "LANCZOS": ["-resize", "-filter Lanczos -resize", "-filter Lanczos2 -resize"],
}


@dataclass
class Ageing:
    scale: float = 1
    shape: str = "native"  # or "4:3", or "narrow" for text without its ninth columns
    filter: str = "NEAREST"
    drift: str = "none"
    surround: str = "none"  # or "window", "desktop", "bars" or "margin"
    rescale: float = 1  # of the whole picture, surround and all
    format: str = "png"  # or "jpg", "gif", "dithered.gif", "web.gif", "webp" or "jpg.png"
    quality: int = 75
    cursor: bool = False
    seed: int = 0

    @classmethod
    def random(cls, seed):
        pick = random.Random(seed)
        surround = pick.choice(["none", "none", "window", "window", "desktop", "desktop", "bars", "margin"])
        scale = pick.choice([1, 1, 2, pick.uniform(0.5, 1), pick.uniform(0.6, 1), pick.uniform(1, 2.2)])
        filters = ["BILINEAR", "BICUBIC", "LANCZOS"] + ["NEAREST"] * (scale >= 1) + ["BOX"] * (scale < 1)
        rescaled = surround in ("window", "desktop") and scale >= 1 and pick.random() < 0.3
        return cls(
            scale=scale,
            shape=pick.choice(["native", "native", "4:3", "narrow"]),
            filter=pick.choice(filters),
            drift=pick.choice([*DRIFTS, "none"]),
            surround=surround,
            rescale=pick.uniform(0.65, 0.95) if rescaled else 1,
            format=pick.choice(
                ["png"] * 3 + ["jpg"] * 5 + ["gif", "dithered.gif", "web.gif", "webp", "jpg.png"]
            ),
            quality=pick.randint(50, 92),
            cursor=pick.random() < 0.4,
            seed=seed,
        )

    def save(self, frame, folder):
        """Write the aged frame, and return its path."""
        pick = random.Random(self.seed)
        screen = self._screen(frame, pick)
        width, height = screen.width, screen.width * 3 / 4 if self.shape == "4:3" else screen.height
        monitor = pick.choice(MONITORS)
        scale = min(monitor[0] / width, monitor[1] / height) if self.surround == "bars" else self.scale
        picture = self._resized(screen, (width * scale, height * scale), self.filter)
        if self.surround == "bars":
            picture = _on(Image.new("RGB", monitor), picture, 0.5, 0.5)
        if self.surround == "margin":
            size = [side + pick.randint(8, 300) for side in picture.size]
            picture = _on(Image.new("RGB", size), picture, pick.random(), pick.random())
        if self.surround in ("window", "desktop"):
            picture = _window(picture, pick)
        if self.surround == "desktop":
            picture = _on(_desktop(picture.size, pick), picture, pick.random(), pick.random())
        picture = self._resized(picture, np.multiply(picture.size, self.rescale), "BICUBIC")
        path = folder / f"shot-{self.seed}.{self.format}"
        self._write(picture, path, pick)
        return path

    def _resized(self, picture, size, filter):
        return picture.resize([round(side) for side in size], Resampling[filter])

    def _write(self, picture, path, pick):
        self._lossy(picture, pick).save(path, quality=self.quality, compress_level=1)

    def _screen(self, frame, pick):
        screen = frame.copy()
        if self.cursor and frame.size == TEXT:
            x, y = 9 * pick.randrange(80), 16 * pick.randrange(25)
            x, y = (x, y) if np.ptp(frame) else (0, 0)
            top, bottom = pick.choice([(13, 15), (13, 15), (14, 16), (0, 16)])
            screen.paste(7, (x, y + top, x + 9, y + bottom))
        colours = np.reshape(frame.getpalette(), (-1, 3)).tolist()
        screen.putpalette([level for rgb in colours for level in DRIFTS[self.drift](tuple(rgb))])
        screen = screen.convert("RGB")
        if self.shape == "narrow" and frame.size == TEXT:
            return Image.fromarray(np.asarray(screen)[:, np.arange(720) % 9 != 8])
        return screen

    def _lossy(self, picture, pick):
        if self.format == "jpg.png":
            picture.save(file := io.BytesIO(), "JPEG", quality=max(self.quality, 70))
            return Image.open(file)
        if self.format == "web.gif":
            return picture.convert("P")
        if self.format.endswith("gif"):
            reduced = picture.quantize(pick.choice([64, 128, 256, 256]))
            return picture.quantize(palette=reduced) if self.format == "dithered.gif" else reduced
        return picture


AGEINGS = [
    Ageing(scale=0.5, filter="LANCZOS", format="jpg", quality=60),
    Ageing(shape="4:3", filter="BILINEAR", drift="console", surround="window", format="dithered.gif"),
    Ageing(surround="desktop", rescale=0.7, drift="dosbox", format="jpg", seed=3),
    Ageing(shape="4:3", filter="BICUBIC", surround="bars", format="jpg", seed=14),
    Ageing(scale=1.3, shape="narrow", drift="gamma", format="jpg.png"),
    Ageing(scale=0.8, filter="BICUBIC", drift="faded", format="webp"),
]


class MagickAgeing(Ageing):
    """Scaled and saved by ImageMagick, whose filters and palettes the comparison cannot simply repeat."""

    def _resized(self, picture, size, filter):
        width, height = (round(side) for side in size)
        if (width, height) == picture.size:
            return picture
        how = random.Random(f"filter {self.seed}").choice(MAGICK_FILTERS[filter])
        return Image.open(io.BytesIO(_magick(picture, f"{how} {width}x{height}! -depth 8", "ppm")))

    def _write(self, picture, path, pick):
        quality = f"-quality {self.quality} -sampling-factor {pick.choice(['2x2', '2x2', '2x1', '1x1'])}"
        if self.format == "jpg.png" or (self.format == "jpg" and pick.random() < 0.3):  # saved twice
            picture = Image.open(io.BytesIO(_magick(picture, f"-quality {pick.randint(70, 90)}", "jpg")))
        options = {
            "jpg": quality,
            "webp": quality,
            "gif": f"+dither -colors {pick.choice([64, 128, 256])}",
            "dithered.gif": f"-dither {pick.choice(['Riemersma', 'FloydSteinberg'])} -colors 256",
            "web.gif": "-dither FloydSteinberg -remap netscape:",
        }
        path.write_bytes(_magick(picture, options.get(self.format, "-quality 10"), path.suffix[1:]))


def _magick(picture, options, format):
    picture.convert("RGB").save(file := io.BytesIO(), "PPM")
    command = ["convert", "ppm:-", *options.split(), f"{format}:-"]
    return subprocess.run(command, input=file.getvalue(), capture_output=True, check=True).stdout


def _on(ground, picture, across, down):
    ground.paste(
        picture, (int((ground.width - picture.width) * across), int((ground.height - picture.height) * down))
    )
    return ground


def _window(screen, pick):
    border, title = pick.randint(1, 8), pick.randint(18, 40)
    size = screen.width + 2 * border, screen.height + title + border
    window = Image.new("RGB", size, pick.choice(CHROMES))
    draw = ImageDraw.Draw(window)
    if pick.random() < 0.5:  # bevelled
        draw.rectangle((0, 0, size[0] - 1, size[1] - 1), outline="white")
        draw.rectangle((border - 1, title - 1, size[0] - border, size[1] - border), outline="grey")
    draw.text((8, 3), "DOSBox 0.74, Cpu speed: 3000 cycles, Program: TC", fill="grey")
    draw.rectangle((size[0] - 26, 3, size[0] - 10, 15), fill=(220, 70, 50))
    window.paste(screen, (border, title))
    return window


def _desktop(inner, pick):
    size = width, height = [side + pick.randint(20, 700) for side in inner]
    if colour := pick.choice(DESKTOPS):
        desktop = Image.new("RGB", size, colour)
    else:
        desktop = Image.frombytes("RGB", (24, 16), pick.randbytes(24 * 16 * 3)).resize(
            size, Resampling.BICUBIC
        )
    draw = ImageDraw.Draw(desktop)
    for y in range(10, height - 80, 70):
        draw.rectangle((12, y, 44, y + 32), fill=tuple(pick.randbytes(3)))
        draw.text((8, y + 36), "My Files", fill="white")
    x, y = pick.randrange(width // 2), pick.randrange(height // 2)
    draw.rectangle((x, y, x + 480, y + 360), fill=pick.choice(["white", "black"]), outline="grey", width=3)
    draw.rectangle((0, height - 30, width, height), fill=pick.choice(CHROMES))
    return desktop


def spoiled(frame, seed):
    """The frame with one small, plainly visible fault, and the fault's name."""
    pick = random.Random(seed)
    before = np.asarray(frame)
    brightness = np.asarray(frame.convert("L")).astype(int)
    ys, xs = np.nonzero(before[:, 1:] != before[:, :-1])
    for attempt in range(200):
        pixels = before.copy()
        at = pick.randrange(len(xs)) if len(xs) and attempt < 100 else None
        x, y = (100, 100) if at is None else (xs[at], ys[at])
        x, y = np.clip(x, 9, frame.width - 30), np.clip(y, 0, frame.height - 30)
        fault = "letter" if frame.size == TEXT or at is None else pick.choice(["letter", "missing", "moved"])
        if seed % 5 == 0 and at is not None:
            fault = "word" if seed % 20 == 5 else "recoloured"
            word = pixels[y : y + 16, x - 8 : x + 30] if fault == "word" else pixels
            word[word == before[ys[at], xs[at] + 1]] = pick.randrange(16)
        elif fault == "letter":
            x, y = (x // 9 * 9, y // 16 * 16) if frame.size == TEXT else (x, y)
            cell = pixels[y : y + 16, x : x + 8]
            paper = np.bincount(cell.ravel()).argmax()
            ink = next((value for value in cell.ravel() if value != paper), pick.randrange(16))
            cell[:] = np.where(rom.glyphs(16)[ord(pick.choice("0123456789abcdenorsu"))], ink, paper)
        else:
            patch = before[y : y + 16, x - 8 : x + 8]
            pixels[y : y + 16, x - 8 : x + 8] = np.bincount(patch.ravel()).argmax()
            if fault == "moved":
                pixels[y + 3 : y + 19, x - 5 : x + 11] = patch
        faulty = frame.copy()
        faulty.frombytes(pixels.tobytes())
        change = abs(np.asarray(faulty.convert("L")) - brightness)
        contrast = abs(np.subtract(faulty.convert("RGB"), frame.convert("RGB"), dtype=int)).max()
        if change.sum() >= 8 * 170 and contrast >= 85:  # eight pixels of text, and a step of the palette
            return faulty, fault
    raise ValueError("the frame's colours are too alike to show a fault")
