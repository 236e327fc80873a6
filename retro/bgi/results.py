"""Error codes and their messages."""

from retro.bgi.constants import *
from retro.bgi.state import state
from retro.clib import values

__all__ = ["grapherrormsg", "graphresult"]

_MESSAGES = {
    grOk: "No error",
    grNoInitGraph: "(BGI) graphics not installed",
    grNotDetected: "Graphics hardware not detected",
    grFileNotFound: "Device driver file not found ()",
    grInvalidDriver: "Invalid device driver file ()",
    grNoLoadMem: "Not enough memory to load driver",
    grNoScanMem: "Out of memory in scan fill",
    grNoFloodMem: "Out of memory in flood fill",
    grFontNotFound: "Font file not found ()",
    grNoFontMem: "Not enough memory to load font",
    grInvalidMode: "Invalid graphics mode for selected driver",
    grError: "Graphics error",
    grIOerror: "Graphics I/O error",
    grInvalidFont: "Invalid font file ()",
    grInvalidFontNum: "Invalid font number",
    -16: "Invalid Printer Initialize",
    -17: "Printer Module Not Linked",
    grInvalidVersion: "Invalid File Version Number",
}


def graphresult() -> int:
    """The code of the last error, which is then forgotten."""
    error, state.error = state.error, grOk
    return error


def grapherrormsg(errorcode: float) -> str:
    """Borland's words for an error code."""
    (code,) = values.ints("grapherrormsg", errorcode)
    return _MESSAGES.get(code, f"Graphics error ({code & 0xFFFF})")
