"""The processor's registers, as `int86` takes them."""

import ctypes


class WORDREGS(ctypes.Structure):
    _fields_ = [(name, ctypes.c_uint16) for name in ("ax", "bx", "cx", "dx", "si", "di", "cflag", "flags")]


class BYTEREGS(ctypes.Structure):
    _fields_ = [(name, ctypes.c_uint8) for name in ("al", "ah", "bl", "bh", "cl", "ch", "dl", "dh")]


class REGS(ctypes.Union):
    """Borland's union: `regs.x.ax` overlays `regs.h.ah` and `regs.h.al`. `REGS(ax=3).ax` works too."""

    _anonymous_ = ("x", "h")
    _fields_ = (("x", WORDREGS), ("h", BYTEREGS))
