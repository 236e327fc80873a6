"""Flood fill."""

from retro.raster.lines import Box


def flood(
    page: bytearray, width: int, brush: bytearray, x: int, y: int, border: int, box: Box, solid: bool
) -> None:
    left, top, right, bottom = box
    seen = set()
    todo = [(y, x, x + 1)]
    while todo:
        y, x, end = todo.pop()
        row = y * width
        at, end = row + x, row + end
        while at < end:
            if page[at] == border:
                at += 1
                continue
            start = page.rfind(border, row + left, at) + 1 or row + left
            at = page.find(border, at, row + right + 1)
            if at < 0:
                at = row + right + 1
            if start in seen or (seen and solid and page[start:at] == brush[start:at]):
                continue
            seen.add(start)
            page[start:at] = brush[start:at]
            if y > top:
                todo.append((y - 1, start - row, at - row))
            if y < bottom:
                todo.append((y + 1, start - row, at - row))
