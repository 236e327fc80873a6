"""How often `retro compare` is right on aged frames: `python tests/measure_compare.py FIRST COUNT FOLDER...`

Each seed picks a folder of frames, one frame and an ageing. Of every six seeds three must match that
frame. Three must match nothing: one has a fault drawn in, one is left out of its folder, and one comes
from another folder. Pillow ages six seeds and ImageMagick, whose `convert` must be installed, the next six.
"""

import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from ageing import TEXT, Ageing, MagickAgeing, spoiled
from PIL import Image

from retro.compare import frames, search, shot
from retro.errors import RetroError


def colours(image):
    """Blank screens of any mode look alike."""
    rgb = image.convert("RGB")
    return rgb.getpixel((0, 0)) if rgb.getcolors(1) else (rgb.size, rgb.tobytes())


def case(seed, folders):
    """Its kind, the frame to age, the folder's name and frames, and the names that are right."""
    pick = random.Random(f"case {seed}")
    folder, other = pick.sample(folders, 2)
    kind = ["same", "same", "same", "fault", "left out", "other"][seed % 6]
    frame = Image.open(pick.choice(sorted((other if kind == "other" else folder).glob("*.png"))))
    if kind == "fault":
        frame, _ = spoiled(frame, seed)
    wanted = colours(frame)
    reference = frames.find(folder)
    right = [each for each in reference if colours(each.read()) == wanted]
    if Ageing.random(seed).cursor and frame.size == TEXT:  # which no graphics screen has
        right = [each for each in right if each.read().size == TEXT]
    if kind == "left out":
        reference, right = [each for each in reference if each not in right], []
    return kind, frame, folder.name, reference, [each.name for each in right]


def main(seeds, folders, scratch):
    tried, right, times = Counter(), Counter(), []
    for seed in seeds:
        kind, frame, folder, reference, names = case(seed, folders)
        ageing = (Ageing, MagickAgeing)[seed // 6 % 2].random(seed)
        path = ageing.save(frame, scratch)
        start = time.process_time()
        try:
            verdict = search.compare(shot.load(path), reference)
            holds = verdict.frame.name in names if verdict.match else not names
            said = f"{'match' if verdict.match else 'nearest'} {verdict.frame.name} {verdict.regions[:1]}"
        except RetroError as error:
            holds, said = not names, str(error)
        times.append((round(time.process_time() - start, 2), seed))
        tried[kind] += 1
        right[kind] += holds
        if not holds:
            print(seed, kind, folder, sorted(names)[:1], said, *vars(ageing).values(), flush=True)
        path.unlink()
    print(", ".join(f"{kind}: {right[kind]} of {count}" for kind, count in tried.items()))
    print("slowest (seconds, seed):", *sorted(times)[-3:])


if __name__ == "__main__":
    first, count, *paths = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        main(range(int(first), int(first) + int(count)), [Path(path) for path in paths], Path(scratch))
