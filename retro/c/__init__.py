"""What a port needs of C beyond the headers: its numbers, pointers, strings and files.

`retro port` imports from here only the names that a program uses.
"""

from retro.c.characters import *
from retro.c.dates import *
from retro.c.disk import *
from retro.c.files import *
from retro.c.maths import *
from retro.c.memory import *
from retro.c.numbers import *
from retro.c.pointers import *
from retro.c.process import *
from retro.c.streams import *
from retro.c.strings import *
from retro.c.structs import *
from retro.clib.scanning import scanned as scanned
