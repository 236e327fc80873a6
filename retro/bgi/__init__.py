"""Turbo C's graphics.h. Ports take it with `from retro.bgi import *`."""

from retro.bgi.constants import *
from retro.bgi.fills import *
from retro.bgi.fontfiles import *
from retro.bgi.lines import *
from retro.bgi.modes import *
from retro.bgi.text import *
from retro.bgi.textstyle import *
