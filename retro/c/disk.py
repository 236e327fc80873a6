"""The program's disk: one folder of the host's, and nothing outside it."""

import errno
import io
import ntpath
import os
import re
import sys
from pathlib import Path
from typing import IO

from retro.machine import pc

__all__ = ["use_folder_of"]

_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_ILLEGAL = re.compile(r'[\0-\x1f<>:"|?*]')


def _short(name: str) -> str:
    """DOS drops what does not fit eight letters and three."""
    stem, _, extension = name.lower().partition(".")
    return f"{stem[:8]}.{extension[:3]}"


def _entry(folder: Path, name: str) -> Path:
    names = sorted(os.listdir(folder)) if folder.is_dir() and os.access(folder, os.R_OK) else []
    matches = [other for other in names if other.lower() in (name.lower(), _short(name))]
    return folder / (name if name in names or not matches else matches[0])


def locate(root: Path, dos_path: str) -> Path | None:
    """Where a DOS path leads inside `root`: through as many of its last folders as exist there."""
    parts = [part for part in re.split(r"[\\/]+", ntpath.splitdrive(dos_path)[1].strip()) if part.strip(".")]
    if not parts or _ILLEGAL.search(parts[-1]) or _DEVICE.fullmatch(parts[-1]):
        return None
    try:
        for first in range(len(parts)):
            path = root
            for part in parts[first:]:
                path = _entry(path, part)
            if path.parent.is_dir():
                return path if path.resolve().is_relative_to(root.resolve()) else None
    except (OSError, ValueError, RuntimeError):  # a name that the host cannot have, or a loop of links
        pass
    return None


class _Unsaved(io.BytesIO):
    """A file written where the host allows no writing. It lasts until the program ends."""

    def __init__(self, path: Path, data: bytes) -> None:
        super().__init__(data)
        self.path = path

    def flush(self) -> None:
        disk.unsaved[self.path] = self.getvalue()


class Disk:
    def __init__(self) -> None:
        self.root = Path()
        self.unsaved: dict[Path, bytes] = {}

    def open(self, dos_path: str, mode: str) -> IO[bytes] | None:
        """`mode` is r, w or a, and perhaps +."""
        path = locate(self.root, dos_path)
        if path is None or (path.exists() and not path.is_file()):
            return None
        if unsaved := next((kept for kept in self.unsaved if str(kept).lower() == str(path).lower()), None):
            return self._in_memory(unsaved, mode, self.unsaved[unsaved])
        try:
            return path.open(mode + "b")
        except OSError as error:
            if mode == "r" or error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
                return None
        print(f"retro: {path} cannot be written, so it changes for this run only", file=sys.stderr)
        return self._in_memory(path, mode, path.read_bytes() if os.access(path, os.R_OK) else b"")

    def _in_memory(self, path: Path, mode: str, data: bytes) -> IO[bytes]:
        file = _Unsaved(path, b"" if "w" in mode else data)
        file.seek(0, os.SEEK_END if "a" in mode else os.SEEK_SET)
        file.flush()
        return file

    def remove(self, dos_path: str) -> bool:
        path = locate(self.root, dos_path)
        if path is None or self.unsaved.pop(path, None) is not None:
            return path is not None
        try:
            path.unlink()
        except OSError:
            return False
        return True

    def rename(self, old: str, new: str) -> bool:
        """DOS never renames over an existing file."""
        source, target = locate(self.root, old), locate(self.root, new)
        if source is None or target is None or target.exists() or target in self.unsaved:
            return False
        if source in self.unsaved:
            self.unsaved[target] = self.unsaved.pop(source)
            return True
        try:
            return source.is_file() and bool(source.rename(target))
        except OSError:
            return False


disk = Disk()
pc.on_reset(disk.unsaved.clear)


def use_folder_of(file: str) -> None:
    """Make the folder that holds `file` the program's whole disk."""
    disk.root = Path(file).absolute().parent
