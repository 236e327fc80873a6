"""Turbo C's graphics.h. Ports take it with `from retro.bgi import *`."""

from retro.bgi.colors import *
from retro.bgi.constants import *
from retro.bgi.curves import *
from retro.bgi.drivers import *
from retro.bgi.fills import *
from retro.bgi.fontfiles import *
from retro.bgi.lines import *
from retro.bgi.modes import *
from retro.bgi.pixels import *
from retro.bgi.results import *
from retro.bgi.structs import *
from retro.bgi.styles import *
from retro.bgi.text import *
from retro.bgi.textstyle import *
from retro.bgi.view import *
