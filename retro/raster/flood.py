"""Borland's flood fill.

It keeps no record of where it has been. It enters a run of pixels only where one of them differs from the
fill, so a row that already looks filled stops it. In a row whose pattern is blank that test is no use: there
it always enters, and to be sure of ending it does not turn back.
"""

from collections.abc import Container

from retro.raster.lines import Box


def flood(
    page: bytearray,
    brush: bytearray,
    width: int,
    blank_rows: Container[int],
    box: Box,
    x: int,
    y: int,
    border: int,
) -> None:
    """Copy `brush` to `page` from a point outwards. `blank_rows` are row numbers modulo 8."""
    left, top, right, bottom = box
    find, rfind = page.find, page.rfind
    crossed = set()  # blank runs, so that many ways to one do not multiply the work
    # A row, the offsets to look at in it, and the way we are going: 1, -1, or 0 at the seed.
    todo = [(y, y * width + x, y * width + x + 1, 0)]
    while todo:
        y, at, end, way = todo.pop()
        if not top <= y <= bottom:
            continue
        row_start = y * width + left
        row_stop = row_start + right - left + 1
        low, high = at, end
        if way:  # Borland overlooks the box's first and last columns, but always tries one pixel
            if at == row_start and left < right:
                at += 1
            if end == row_stop:
                end -= 1
            if end <= at:
                end = at + 1
        blank = y & 7 in blank_rows
        while at < end:
            if page[at] == border:
                at += 1
                continue
            start = rfind(border, row_start, at) + 1 or row_start
            stop = find(border, at, row_stop)
            if stop < 0:
                stop = row_stop
            if blank:
                enter = (start, way) not in crossed
                crossed.add((start, way))
            else:
                shared = stop if stop < end else end
                enter = page[at] != brush[at] or not way or page[at:shared] != brush[at:shared]
            if enter:
                page[start:stop] = brush[start:stop]
                step = way or 1
                todo.append((y + step, start + step * width, stop + step * width, step))
                # Behind us, the run that we came from is done, unless it is blank.
                behind = start < low - 1 or stop > high + 1 or y - step & 7 in blank_rows
                if not way or (behind and not blank):
                    todo.append((y - step, start - step * width, stop - step * width, -step))
            at = stop + 1
