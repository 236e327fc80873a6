"""Software interrupts: the mouse driver, and the commonest keyboard and video services."""

import ctypes
from collections.abc import Callable

from retro.clib.values import ints
from retro.dos.registers import REGS
from retro.errors import RetroError
from retro.machine import bios, pc

_ZERO_FLAG = 0x40


def int86(intno: int, inregs: REGS, outregs: REGS | None = None) -> REGS:
    """Call an interrupt and return the registers after it, which also go into `outregs` if it is given."""
    (number,) = ints("int86", intno)
    if not isinstance(inregs, REGS) or not isinstance(outregs, REGS | None):
        raise TypeError("int86() takes its registers as REGS")
    regs = REGS.from_buffer_copy(inregs)
    if number not in _SERVICES or not _SERVICES[number](regs):
        raise RetroError(f"int86(): interrupt {number:02X}h with AX={inregs.ax:04X}h is not emulated")
    if outregs is not None:
        ctypes.pointer(outregs)[0] = regs
    return regs


def bioskey(cmd: int) -> int:
    """0 waits for a key, and 1 only looks: scan code * 256 + character. 2 gives the shift keys' flags."""
    command = ints("bioskey", cmd)[0] & 0x0F
    if command == 0:
        pc.host.frame()
        return ints("bioskey", pc.read_key())[0]
    if command == 1:
        return ints("bioskey", pc.peek_key())[0]
    pc.host.poll()
    return pc.keyboard.shift_flags


def _keyboard(regs: REGS) -> bool:
    if regs.ah & 0xEF > 2:
        return False
    regs.ax = bioskey(regs.ah)
    regs.flags = 0 if regs.ax else _ZERO_FLAG
    return True


def _mouse(regs: REGS) -> bool:
    mouse = pc.mouse
    cx, dx = ints("int86", regs.cx, regs.dx)
    pc.host.poll()
    match regs.ax:
        case 0:
            mouse.reset(pc.video.mode)
            regs.ax, regs.bx = 0xFFFF, len(mouse.presses)
        case 1:
            mouse.hidden = max(mouse.hidden - 1, 0)
        case 2:
            mouse.hidden += 1
        case 3:
            regs.bx, regs.cx, regs.dx = mouse.buttons, mouse.x, mouse.y
        case 4:
            mouse.place(cx, dx)
        case 5 | 6:
            log = mouse.presses if regs.ax == 5 else mouse.releases
            clicks = log[min(regs.bx, len(log) - 1)]
            regs.ax, regs.bx, regs.cx, regs.dx = mouse.buttons, clicks.new(), clicks.x, clicks.y
        case 7:
            mouse.x_range = min(cx, dx), max(cx, dx)
            mouse.place(mouse.x, mouse.y)
        case 8:
            mouse.y_range = min(cx, dx), max(cx, dx)
            mouse.place(mouse.x, mouse.y)
        case 11:
            regs.cx, regs.dx = mouse.x - mouse.counted_from[0], mouse.y - mouse.counted_from[1]
            mouse.counted_from = mouse.x, mouse.y
        case 12 | 20:  # event handlers would never be called
            return False
    # The rest set the pointer's shape or speed, and a real driver ignores what it does not know.
    return True


def _video(regs: REGS) -> bool:
    video = pc.video
    match regs.ah:
        case 1:  # the lines count an 8-line cell, and bit 5 hides the cursor
            scale = video.mode.cell_height // 8
            video.cursor_lines = range(regs.ch * scale, (regs.cl + 1) * scale if regs.ch < 0x20 else 0)
        case 2:
            video.move_cursor(regs.dh, regs.dl)
        case 3:
            regs.dh, regs.dl, regs.cx = video.row, video.column, 0x0607
        case 6 | 7:
            lines = regs.al if regs.ah == 6 else -regs.al
            bios.scroll(video, range(regs.ch, regs.dh + 1), range(regs.cl, regs.dl + 1), lines, regs.bh)
        case 0x0E:
            pc.host.mirror(bytes([regs.al]))
            bios.teletype(video, bytes([regs.al]), regs.bl & 15)
        case _:
            return False
    return True


_SERVICES: dict[int, Callable[[REGS], bool]] = {0x10: _video, 0x16: _keyboard, 0x33: _mouse}
