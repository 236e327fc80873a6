"""Turbo C's conio.h: the text window, and keys without Enter."""

from retro.clib.colors import *
from retro.conio.blocks import *
from retro.conio.keys import *
from retro.conio.output import *
from retro.conio.settings import *
