"""A verdict in words, and as JSON."""

from typing import Any

from retro.compare.judging import Verdict

LISTED = 5
NOTICEABLE_DRIFT = 2


def headline(verdict: Verdict) -> str:
    if verdict.exact:
        return "exact match"
    if verdict.match:
        return "match, within the picture's noise"
    count = len(verdict.regions)
    return f"{count} place{'s differ' if count > 1 else ' differs'}"


def for_people(verdict: Verdict, frames: int) -> str:
    shot, frame = verdict.shot.name, verdict.frame.name
    if verdict.match:
        how = "exactly, pixel for pixel" if verdict.exact else "within the picture's noise"
        lines = [f"Match: {shot} shows {frame}, {how}."]
    elif frames > 1:
        lines = [f"No match: {shot} shows none of the {frames:,} frames. The nearest is {frame}."]
    else:
        lines = [f"No match: {shot} differs from {frame}."]
    left, top, right, bottom = verdict.shot.place(verdict.scaling.box)
    scales = " by ".join(dict.fromkeys(f"{round(scale, 2):g}" for scale in verdict.scale))
    lines.append(f"The screen is {right - left}x{bottom - top} at ({left}, {top}), scale {scales}.")
    if verdict.cropped:
        lines.append("The picture is cropped. What it lacks is empty in the frame.")
    if verdict.match and verdict.drift >= NOTICEABLE_DRIFT:
        lines.append(f"Its colours have drifted, by up to {verdict.drift} of 255.")
    if verdict.cursor:
        lines.append("It shows a text cursor, which is no difference.")
    if not verdict.match:
        lines.append(f"{headline(verdict)}, in the frame's pixels:")
        lines += [f"  {r.width}x{r.height} at ({r.x}, {r.y})" for r in verdict.regions[:LISTED]]
        if len(verdict.regions) > LISTED:
            lines.append(f"  and {len(verdict.regions) - LISTED} more")
    return "\n".join(lines)


def for_programs(verdict: Verdict) -> dict[str, Any]:
    left, top, right, bottom = verdict.shot.place(verdict.scaling.box)
    across, down = verdict.scale
    return {
        "match": verdict.match,
        "exact": verdict.exact,
        "frame": verdict.frame.name,
        "box": {"x": left, "y": top, "width": right - left, "height": bottom - top},
        "scale": {"x": round(across, 4), "y": round(down, 4)},
        "cropped": verdict.cropped,
        "drift": verdict.drift,
        "cursor": verdict.cursor,
        "regions": [region._asdict() for region in verdict.regions],
    }
