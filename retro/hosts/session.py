"""One run of a program on the machine."""

from collections.abc import Callable

from retro.errors import PowerOff
from retro.hosts import script
from retro.hosts.base import Plan
from retro.hosts.headless import Headless
from retro.hosts.output import Frame, FrameList
from retro.machine import pc
from retro.machine.host import Host


def capture(program: Callable[[], object], keys: str, max_frames: int | None) -> list[Frame]:
    frames = FrameList()
    pc.host = host = Headless(Plan(list(script.keys(keys)), [frames], max_frames))
    pc.reset()
    try:
        program()
        host.finish()
    except PowerOff:
        pass
    return frames.frames


def start_for_script() -> Host:
    return Headless(Plan())
