"""The inside of a polygon."""

import numpy as np

from retro.raster.lines import Box, Numbers

Spans = tuple[Numbers, Numbers, Numbers]  # the y of each, and its first and last x


def spans(xs: Numbers, ys: Numbers, box: Box) -> Spans:
    """By the even-odd rule, for the rows in the box. An edge leaves out its lowest row."""
    next_xs, next_ys = np.roll(xs, -1), np.roll(ys, -1)
    dx, dy = next_xs - xs, next_ys - ys
    upper_x, upper_y = np.where(dy > 0, xs, next_xs), np.minimum(ys, next_ys)
    first = np.maximum(upper_y, box[1])
    counts = np.maximum(np.minimum(upper_y + abs(dy), box[3] + 1) - first, 0)
    edge = np.repeat(np.arange(len(xs)), counts)
    y = np.arange(len(edge)) + (first + counts - counts.cumsum())[edge]
    x = upper_x[edge] + ((y - upper_y[edge]) * dx[edge] / dy[edge]).astype(np.intp)
    order = np.lexsort((x, y))
    return y[order[::2]], x[order[::2]], x[order[1::2]]
