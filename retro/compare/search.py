"""The whole comparison: find the screen, pick the frame, and judge it."""

from collections.abc import Callable, Iterable

import numpy as np
from PIL import Image

from retro.compare import edgeless, ranking, scaling
from retro.compare.alignment import align, mean_square
from retro.compare.boxes import SMALLEST, Boxes, reach
from retro.compare.drift import Drift
from retro.compare.frames import Frame, image_of, palette_of
from retro.compare.judging import DOS_COLOURS, Verdict, fit_colours, judge
from retro.compare.pictures import Box, is_blank
from retro.compare.ranking import Lead, tinted
from retro.compare.scaling import Scaling
from retro.compare.shot import Shot
from retro.errors import RetroError

Progress = Callable[[list[Frame], str], Iterable[Frame]]

ALIKE = 0.5  # a lead below this shows at least part of the frame
SURE = 0.02  # and one below this is in the right box
TRIES = 2


def compare(shot: Shot, frames: list[Frame], progress: Progress = lambda frames, task: frames) -> Verdict:
    """The verdict on the frame that the shot shows, or else on the nearest."""
    width, height = shot.image.size
    if width < SMALLEST[0] or height < SMALLEST[1]:
        raise RetroError(f"{shot.name} is too small to hold a DOS screen: it is {width}x{height}")
    boxes = Boxes(shot.image)
    leads = ranking.leads(shot, boxes.candidates, progress(frames, "Finding the screen"))
    verdicts = []
    for lead in _worth_following(leads):
        verdicts.append(_follow(shot, lead, boxes, progress(frames, "Choosing the frame")))
        if verdicts[-1].match:
            return verdicts[-1]
    if leads[0].unlikeness > SURE:
        images = (image for _, image in ranking.distinct(progress(frames, "Looking for a cropped screen")))
        extended, loose = edgeless.find(shot, boxes, images)
        lead = (
            ranking.leads(extended, loose, progress(frames, "Finding the screen"))[0] if loose else leads[0]
        )
        if lead.unlikeness < min(ALIKE, leads[0].unlikeness) / 2:
            return _follow(extended, lead, None, progress(frames, "Choosing the frame"))
    if verdicts and not is_blank(image_of(verdicts[0].frame)):
        return verdicts[0]
    box = next((box for box in boxes.candidates if _looks_like_dos(shot, box)), None)
    if not box:
        raise RetroError(f"found no DOS screen in {shot.name}")
    nearest = next(lead.frame for lead in leads if lead.box == box)
    return judge(shot, nearest, Scaling(box, scaling.NEAREST), Drift())


def _worth_following(leads: list[Lead]) -> list[Lead]:
    chosen: list[Lead] = []
    for lead in leads:
        size = image_of(lead.frame).size
        close = lead.unlikeness < min(ALIKE, 1.5 * leads[0].unlikeness + 0.02)
        if close and all(
            lead.box.distance(other.box) > reach(lead.box) or size != image_of(other.frame).size
            for other in chosen
        ):
            chosen.append(lead)
    return chosen[:TRIES]


def _follow(shot: Shot, lead: Lead, boxes: Boxes | None, frames: Iterable[Frame]) -> Verdict:
    image = image_of(lead.frame)
    rough, _ = fit_colours(shot, image, Scaling(lead.box, scaling.BILINEAR), Drift())
    plain = Drift(rough.console)
    way = align(
        shot.image.convert("L"), tinted(image, plain.of(palette_of(image))).convert("L"), lead.box, boxes
    )
    drift, _ = fit_colours(shot, image, way, plain)
    seen = shot.image.crop(way.window)

    def error(frame: Frame) -> float:
        return mean_square(seen, way.apply(tinted(image_of(frame), drift.of(palette_of(image_of(frame))))))

    frame = min(ranking.shortlist(shot, way.box, image.size, drift, frames), key=error)
    return judge(shot, frame, way, drift)


def _looks_like_dos(shot: Shot, box: Box) -> bool:
    """Mostly a few flat colours, with something drawn on them. Dark on white is more likely a document."""
    sample = shot.image.resize((320, 240), Image.Resampling.NEAREST, box).crop((4, 2, 316, 238))
    counts = sorted(sample.getcolors(320 * 240) or [], reverse=True)
    flat = sum(count for count, _ in counts[:DOS_COLOURS]) / (sample.width * sample.height)
    drawn = abs(np.diff(np.asarray(sample).astype(int), axis=1)).max() > 40
    paper = np.array(counts[0][1]).min() > 200 and box.width % 640 != 0
    return bool(flat > 0.4 and drawn and not paper)
