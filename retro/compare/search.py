"""The whole comparison: find the screen, pick the frame, and judge it."""

from collections.abc import Callable, Iterable
from functools import cache, partial

import numpy as np
from PIL import Image

from retro.compare import blank, edgeless, empty, ranking, scaling
from retro.compare.alignment import align
from retro.compare.boxes import INK, SMALLEST, Boxes, reach
from retro.compare.drift import Drift
from retro.compare.frames import DOS_COLOURS, Frame, image_of, palette_of
from retro.compare.judging import Verdict, fit_colours, judge
from retro.compare.pictures import Box, is_blank, mean_square
from retro.compare.ranking import Lead, tinted
from retro.compare.refit import Refit
from retro.compare.scaling import Scaling
from retro.compare.shot import Shot
from retro.errors import RetroError

Progress = Callable[[list[Frame], str], Iterable[Frame]]
Pass = Callable[[str], Iterable[Frame]]  # over all frames, for the task that it names

ALIKE = 0.5  # a lead below this shows at least part of the frame
SURE = 0.02  # and one below this is in the right box
DOUBTFUL = 0.1  # above this, following it is more often a waste of time than not
TRIES = 2
LARGE = 3  # from this scale on, a closer fit hardly shows and takes seconds
NEAR_MISS = 0.05  # of the pixels differ


def compare(shot: Shot, frames: list[Frame], progress: Progress = lambda frames, task: frames) -> Verdict:
    """The verdict on the frame that the shot shows, or else on the nearest."""
    width, height = shot.image.size
    if width < SMALLEST[0] or height < SMALLEST[1]:
        raise RetroError(f"{shot.name} is too small to hold a DOS screen: it is {width}x{height}")
    boxes = Boxes(shot.image)
    each_frame = partial(progress, frames)
    leads = ranking.leads(shot, boxes.candidates, each_frame("Finding the screen"))
    cropped = cache(partial(_edgeless, shot, boxes, leads[0], each_frame))
    if (
        leads[0].unlikeness > DOUBTFUL
        and (verdict := cropped())
        and (verdict.match or _is_near_miss(verdict))
    ):
        return verdict
    credible = [lead for lead in leads if lead.unlikeness < ALIKE and _is_credible(shot, lead, boxes)]
    nearest = _follow_best(shot, credible, boxes, each_frame)
    if nearest and nearest.match:
        return nearest
    if leads[0].unlikeness > SURE:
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
            verdict = _follow(shot, ranking.leads(shot, [box], specks)[0], boxes, lambda _: specks)
            if verdict.match:
                return verdict
    return None


def _edgeless(shot: Shot, boxes: Boxes, rival: Lead, frames: Pass) -> Verdict | None:
    images = (image for _, image in ranking.distinct(frames("Looking for a cropped screen")))
    extended, loose = edgeless.find(shot, boxes, images)
    if not loose:
        return None
    leads = ranking.leads(extended, loose, frames("Finding the screen"))
    better = [lead for lead in leads if lead.unlikeness < rival.unlikeness]
    verdict = _follow_best(extended, better, None, frames)
    return verdict if verdict and (verdict.match or leads[0].unlikeness < rival.unlikeness / 2) else None


def _another_screen(shot: Shot, boxes: Boxes, leads: list[Lead]) -> Verdict:
    """No frame is like any part of the shot, so the screen is found by its own looks."""
    for box in boxes.candidates:
        if _looks_like_dos(shot, box):
            frame = next(lead.frame for lead in leads if lead.box == box)
            return judge(shot, frame, Scaling(box, scaling.NEAREST), Drift())
    raise RetroError(f"found no DOS screen in {shot.name}")


def _follow_best(shot: Shot, leads: list[Lead], boxes: Boxes | None, frames: Pass) -> Verdict | None:
    """A match, or else the verdict on the best lead, if any is alike."""
    nearest = None
    for lead in _worth_following(leads):
        verdict = _follow(shot, lead, boxes, frames)
        if verdict.match:
            return verdict
        nearest = nearest or verdict
        if _is_near_miss(verdict) and verdict.scale[0] >= LARGE:
            break
    return nearest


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


def _follow(shot: Shot, lead: Lead, boxes: Boxes | None, frames: Pass) -> Verdict:
    image = image_of(lead.frame)
    rough, _ = fit_colours(shot, image, Scaling(lead.box, scaling.BILINEAR), Drift())
    plain = Drift(rough.console)
    way = align(
        shot.image.convert("L"), tinted(image, plain.of(palette_of(image))).convert("L"), lead.box, boxes
    )
    drift, _ = fit_colours(shot, image, way, plain)
    shortlist = ranking.shortlist(shot, way.box, image, drift, frames("Choosing the frame"))

    def painted(frame: Frame) -> Image.Image:
        return tinted(image_of(frame), drift.of(palette_of(image_of(frame))))

    def closest(way: Scaling) -> Frame:
        seen = shot.image.crop(way.window)
        aged = (shot.as_saved(way.apply(painted(frame)), way.window) for frame in shortlist)
        return shortlist[np.argmin([mean_square(seen, each) for each in aged])]

    frame = closest(way)
    if way.box.width >= LARGE * image.width:
        return judge(shot, frame, way, drift)
    refit = Refit(shot, painted(frame), way)
    way = refit.best_filter(way)
    verdict = judge(shot, frame, way, drift)
    closer = refit.best_box(way, has_edges=boxes is not None) if _is_near_miss(verdict) else way
    if closer == way:
        return verdict
    return min(verdict, judge(shot, closest(closer), closer, drift), key=lambda each: each.differs.sum())


def _is_near_miss(verdict: Verdict) -> bool:
    return not verdict.lossless and 0 < verdict.differs.mean() < NEAR_MISS


def _looks_like_dos(shot: Shot, box: Box) -> bool:
    """Mostly a few flat colours, with something drawn on them. Dark on white is more likely a document."""
    sample = np.asarray(shot.image.resize((240, 180), Image.Resampling.NEAREST, box))[2:-2, 3:-3].astype(int)
    _, places, counts = np.unique(sample @ (1 << 16, 1 << 8, 1), return_index=True, return_counts=True)
    flat = np.sort(counts)[-DOS_COLOURS:].sum() / counts.sum()
    drawn = abs(np.diff(sample, axis=1)).max() > INK
    paper = sample.reshape(-1, 3)[places[counts.argmax()]].min() > 200 and box.width % 640 != 0
    return bool(flat > 0.4 and drawn and not paper)
