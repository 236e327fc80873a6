"""The command that compares a screenshot with frames."""

import json
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from retro import capture
from retro.cli.options import PATH
from retro.errors import RetroError

if TYPE_CHECKING:
    from retro.compare.frames import Frame

MANY_FRAMES = 200


def _example() -> list["Frame"]:
    """The article's play-through, under the names that `retro --demo --frames` gives."""
    from retro.compare.frames import Frame
    from retro.maze import maps, recursive

    maze = maps.load(maps.BUNDLED / "default.txt")
    captured = capture(lambda: recursive.main(maze, maze), recursive.EXAMPLE_KEYS)
    return [Frame(f"{n:04}.png", partial(getattr, frame, "image")) for n, frame in enumerate(captured, 1)]


def _with_progress(frames: list["Frame"], task: str) -> Iterator["Frame"]:
    label = f"{task} ({len(frames):,} frames)"
    with click.progressbar(frames, label=label, file=sys.stderr, hidden=len(frames) <= MANY_FRAMES) as bar:
        yield from bar


@click.command()
@click.argument("path", metavar="SHOT", type=PATH)
@click.argument("reference", type=PATH, required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the verdict as one JSON object.")
@click.option("-o", "--output", type=PATH, metavar="PICTURE", help="Save shot, emulation and differences.")
@click.option("--force", is_flag=True, help="Let -o replace a file.")
@click.option("--show", is_flag=True, help="Open them in a window, to flip, wipe and zoom.")
def compare(
    path: Path, reference: Path | None, as_json: bool, output: Path | None, force: bool, show: bool
) -> None:
    """Tell whether an old screenshot shows the same screen.

    REFERENCE is a frame, or a folder from --frames; left out, it is the maze's --demo.
    Exit status: 0 match, 1 no match, 2 unreadable, oversized or screenless picture.
    """
    from retro.compare import frames, report, search, sheet, shot, viewer

    if output:
        if output.exists() and any(
            given and given.exists() and given.samefile(output) for given in (path, reference)
        ):
            raise RetroError(f"{output} is being compared: name another file for the picture")
        sheet.check(output, overwrite=force)
    picture = shot.load(path)
    candidates = frames.find(reference) if reference else _example()
    verdict = search.compare(picture, candidates, _with_progress)
    if output:
        sheet.save(sheet.side_by_side(verdict), output, overwrite=force)
    if as_json:
        click.echo(json.dumps(report.for_programs(verdict)))
    else:
        click.echo(report.for_people(verdict, len(candidates)))
        if output:
            click.echo(f"Saved {output}.")
        elif not (verdict.match or show):
            click.echo("Add -o PICTURE.png or --show to see the differences.")
    if show:
        viewer.show(verdict)
    sys.exit(0 if verdict.match else 1)
