"""The whole comparison: find the screen, pick the frame, and judge it."""

from collections.abc import Callable, Iterable
from functools import cache, partial

import numpy as np
from PIL import Image

from retro.compare import blank, edgeless, empty, ranking, scaling
from retro.compare.boxes import INK, SMALLEST, Boxes
from retro.compare.drift import Drift
from retro.compare.following import ALIKE, Pass, follow, is_near_miss, worth_following
from retro.compare.frames import DOS_COLOURS, Frame, image_of
from retro.compare.judging import Verdict, judge
from retro.compare.pictures import Box, is_blank
from retro.compare.ranking import Lead
from retro.compare.scaling import Scaling
from retro.compare.shot import Shot
from retro.errors import RetroError

Progress = Callable[[list[Frame], str], Iterable[Frame]]

SURE = 0.02  # and one below this is in the right box
DOUBTFUL = 0.1  # above this, following it is more often a waste of time than not


def compare(shot: Shot, frames: list[Frame], progress: Progress = lambda frames, task: frames) -> Verdict:
    """The verdict on the frame that the shot shows, or else on the nearest."""
    width, height = shot.image.size
    if width < SMALLEST[0] or height < SMALLEST[1]:
        raise RetroError(f"{shot.name} is too small to hold a DOS screen: it is {width}x{height}")
    boxes = Boxes(shot.image)
    each_frame = partial(progress, frames)
    leads = ranking.leads(shot, boxes.candidates, each_frame("Finding the screen"))
    credible = [lead for lead in leads if lead.unlikeness >= ALIKE or _is_credible(shot, lead, boxes)]
    cropped = cache(partial(_edgeless, shot, boxes, best := credible[0], each_frame))
    if best.unlikeness > DOUBTFUL and (verdict := cropped()) and (verdict.match or is_near_miss(verdict)):
        return verdict
    nearest = follow(shot, worth_following(credible), boxes, each_frame)
    if nearest and nearest.match:
        return nearest
    if best.unlikeness > SURE:
        nearest = _empty(shot, boxes, each_frame) or cropped() or nearest
    return nearest or _another_screen(shot, boxes, leads)


def _is_credible(shot: Shot, lead: Lead, boxes: Boxes) -> bool:
    """Any empty place is like a sparse frame, and beside a long line like one that is all rim."""
    is_telling = not (ranking.is_sparse(lead.frame) or ranking.is_all_rim(image_of(lead.frame)))
    return is_telling or empty.is_subject(shot.image, lead.box, boxes)


def _empty(shot: Shot, boxes: Boxes, frames: Pass) -> Verdict | None:
    faint = [frame for frame, _ in ranking.distinct(frames("Looking further")) if ranking.is_faint(frame)]
    blanks = [frame for frame in faint if is_blank(image_of(frame))]
    specks = [frame for frame in faint if frame not in blanks]
    for box in [shot.whole, *empty.screens(shot.image, boxes)] if faint else []:
        if verdict := blank.match(shot, box, blanks):
            return verdict
        if specks and box != shot.whole:
            verdict = follow(shot, ranking.leads(shot, [box], specks)[:1], boxes, lambda _: specks)
            if verdict and verdict.match:
                return verdict
    return None


def _edgeless(shot: Shot, boxes: Boxes, rival: Lead, frames: Pass) -> Verdict | None:
    images = (image for _, image in ranking.distinct(frames("Looking for a cropped screen")))
    extended, loose = edgeless.find(shot, boxes, images)
    if not loose:
        return None
    leads = ranking.leads(extended, loose, frames("Finding the screen"))
    better = [lead for lead in leads if lead.unlikeness < rival.unlikeness]
    verdict = follow(extended, worth_following(better), None, frames)
    return verdict if verdict and (verdict.match or leads[0].unlikeness < rival.unlikeness / 2) else None


def _another_screen(shot: Shot, boxes: Boxes, leads: list[Lead]) -> Verdict:
    """No frame is like any part of the shot, so the screen is found by its own looks."""
    for box in boxes.candidates:
        if _looks_like_dos(shot, box):
            frame = next(lead.frame for lead in leads if lead.box == box)
            return judge(shot, frame, Scaling(box, scaling.NEAREST), Drift())
    raise RetroError(f"found no DOS screen in {shot.name}")


def _looks_like_dos(shot: Shot, box: Box) -> bool:
    """Mostly a few flat colours, with something drawn on them. Dark on white is more likely a document."""
    sample = np.asarray(shot.image.resize((240, 180), Image.Resampling.NEAREST, box))[2:-2, 3:-3].astype(int)
    _, places, counts = np.unique(sample @ (1 << 16, 1 << 8, 1), return_index=True, return_counts=True)
    flat = np.sort(counts)[-DOS_COLOURS:].sum() / counts.sum()
    drawn = abs(np.diff(sample, axis=1)).max() > INK
    paper = sample.reshape(-1, 3)[places[counts.argmax()]].min() > 200 and box.width % 640 != 0
    return bool(flat > 0.4 and drawn and not paper)
