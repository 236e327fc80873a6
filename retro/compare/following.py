"""Following leads to a verdict: align the box, choose the frame, judge it, and look closer at a near miss."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from PIL import Image

from retro.compare import ranking, scaling
from retro.compare.alignment import align
from retro.compare.boxes import Boxes, reach
from retro.compare.drift import Drift
from retro.compare.frames import Frame, image_of, palette_of
from retro.compare.judging import Verdict, fit_colours, judge
from retro.compare.pictures import mean_square
from retro.compare.ranking import Lead, tinted
from retro.compare.refit import Refit
from retro.compare.scaling import Scaling
from retro.compare.shot import Shot

Pass = Callable[[str], Iterable[Frame]]  # over all frames, for the task that it names

ALIKE = 0.5  # a lead below this shows at least part of the frame
TRIES = 2
SAME_BOX = 0.5  # pixels
LARGE = 3  # from this scale on, a closer fit hardly shows and takes seconds
NEAR_MISS = 0.05  # of the pixels differ
HOPELESS = 9  # times the noise: no closer fit explains such a difference
SLIGHT = 2  # times the noise


def follow(shot: Shot, leads: list[Lead], boxes: Boxes | None, frames: Pass) -> Verdict | None:
    """A match, or else the verdict on the best lead. With no `boxes`, the screen has no edges."""
    verdicts: list[Verdict] = []
    for lead in leads:
        image = image_of(lead.frame)
        way, plain = _aligned(shot, lead, boxes)
        if any(_is_of(verdict, image, way) for verdict in verdicts):
            continue
        drift, _ = fit_colours(shot, image, way, plain)
        shortlist = ranking.shortlist(shot, way.box, image, drift, frames("Choosing the frame"))
        verdicts.append(verdict := _verdict(shot, shortlist, way, drift))
        if verdict.match:
            return verdict
        if is_near_miss(verdict) and verdict.scale[0] >= LARGE:
            break
    return next(iter(verdicts), None)


def worth_following(leads: list[Lead]) -> list[Lead]:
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


def is_near_miss(verdict: Verdict, most: float = np.inf) -> bool:
    """`most` bounds its excess over the noise."""
    return verdict.excess is not None and verdict.excess <= most and 0 < verdict.differs.mean() < NEAR_MISS


def _aligned(shot: Shot, lead: Lead, boxes: Boxes | None) -> tuple[Scaling, Drift]:
    """The drift tells only which palette it is."""
    rough, _ = fit_colours(shot, image_of(lead.frame), Scaling(lead.box, scaling.BILINEAR), Drift())
    plain = Drift(rough.console)
    return align(shot.image.convert("L"), _painted(plain, lead.frame).convert("L"), lead.box, boxes), plain


def _is_of(verdict: Verdict, image: Image.Image, way: Scaling) -> bool:
    return image_of(verdict.frame).size == image.size and way.box.distance(verdict.scaling.box) < SAME_BOX


def _verdict(shot: Shot, shortlist: list[Frame], way: Scaling, drift: Drift) -> Verdict:
    painted = partial(_painted, drift)

    def closest(way: Scaling) -> Frame:
        seen = shot.image.crop(way.window)
        aged = (shot.as_saved(way.apply(painted(frame)), way.window) for frame in shortlist)
        return shortlist[np.argmin([mean_square(seen, each) for each in aged])]

    frame = closest(way)
    if way.box.width >= LARGE * image_of(frame).width:
        return judge(shot, frame, way, drift)
    refit = Refit(shot, painted(frame), way)
    way = refit.best_filter(way)
    verdict = judge(shot, frame, way, drift)
    if is_near_miss(verdict, HOPELESS) and (closer := refit.best_box(way)) != way:
        verdict = min(
            verdict, judge(shot, closest(closer), closer, drift), key=lambda each: each.differs.sum()
        )
    # Saving takes so much of a thin line's colour that the first guess at the palette may be wrong.
    # Within the noise, it was another colour or letter that fitted better, and that stands.
    if is_near_miss(verdict, SLIGHT) and not is_near_miss(verdict, 1):
        other = judge(shot, verdict.frame, verdict.scaling, Drift(not drift.console, insists=True))
        return other if other.match else verdict
    return verdict


def _painted(drift: Drift, frame: Frame) -> Image.Image:
    return tinted(image_of(frame), drift.of(palette_of(image_of(frame))))
