"""Options that several commands share."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from retro.hosts import link

PATH = click.Path(path_type=Path, readable=False)


def cell(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*\(?\s*(-?\d{1,9})[\s,;]+(-?\d{1,9})\s*\)?\s*", text)):
        raise ValueError(f"{text!r} is not a row and a column, such as 1,1")
    return int(match[1]), int(match[2])


def _speed(text: str) -> float:
    if not 0.001 <= float(text) <= 1e6:
        raise ValueError(f"{text} is not between 0.001 and 1000000")
    return float(text)


def _keys(text: str) -> str:
    return text.replace("\\n", "\n")  # few shells make it easy to type a real newline


def _prepare_window(context: click.Context, option: click.Parameter, headless: bool) -> bool:
    if not headless:
        link.warm_up()
    return headless


_SESSION = [
    click.option("--speed", type=_speed, default="1", metavar="FACTOR", help="Run this many times as fast."),
    click.option("--keys", type=_keys, metavar="TEXT", help="Type this: \\n is Enter; also <up>, <esc>, ..."),
    click.option(
        "--headless",
        is_flag=True,
        callback=_prepare_window,
        help="No window; keys come from --keys or standard input.",
    ),
    click.option("--frames", type=PATH, metavar="DIR", help="Save the screen at each wait as 0001.png, ..."),
    click.option("--max-frames", type=click.IntRange(1), metavar="N", help="Stop after this many frames."),
    click.option("--record", type=PATH, metavar="FILE.gif", help="Record an animated GIF."),
    click.option(
        "--bgi",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        metavar="DIR",
        help="Use the .CHR fonts in this folder.",
    ),
    click.option("--scale", type=click.IntRange(1, 8), metavar="N", help="Make the window N times 640x480."),
    click.option("--fullscreen", is_flag=True, help="Start in full screen."),
]


def session_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options that become a `session.Options`."""
    for option in reversed(_SESSION):
        command = option(command)
    return command
