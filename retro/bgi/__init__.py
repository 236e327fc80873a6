"""Turbo C's graphics.h. Ports take it with `from retro.bgi import *`."""

from retro.bgi.constants import *
from retro.bgi.fills import *
from retro.bgi.lines import *
from retro.bgi.modes import *
