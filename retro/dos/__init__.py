"""Turbo C's dos.h and bios.h: waiting, the speaker, the clock, and interrupts."""

from retro.dos.interrupts import *
from retro.dos.timing import *
