"""Finding what `retro run` names, and running it as Python would."""

import runpy
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

from retro.errors import ProgramFailed, RetroError

PACKAGE = Path(__file__).parent
EXAMPLES = PACKAGE / "examples"


def examples() -> dict[str, str]:
    """Each bundled example's name, with the first line of its docstring."""
    paths = sorted(EXAMPLES.glob("[!_]*.py"))
    return {path.stem: path.read_text("utf-8").partition("\n")[0].strip('"') for path in paths}


def find(name: str) -> Callable[[], None]:
    path = Path(name)
    if not path.is_file():
        if name not in examples():
            raise RetroError(f"{name}: no such file, and no such example ({', '.join(examples())})")
        path = EXAMPLES / f"{name}.py"
    if path.suffix.lower() in (".c", ".cpp"):
        from retro.port import translate  # libclang is slow to load, and only C needs it

        return translate(path).run
    if path.suffix.lower() != ".py":
        raise RetroError(f"{name}: a program is a .py, .c or .cpp file")
    return lambda: _run_python(path)


def _run_python(path: Path) -> None:
    sys.argv = [str(path)]
    sys.path.insert(0, str(path.resolve().parent))
    try:
        runpy.run_path(str(path), run_name="__main__")
    except Exception as error:
        raise explained(error) from None


def explained(error: Exception) -> RetroError | ProgramFailed:
    """An error in a port, told by the user's own lines."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if _is_users(frame.filename)]
    if not isinstance(error, RetroError):
        return ProgramFailed("".join(report.format()))
    place = "".join(f"{frame.filename}:{frame.lineno}: " for frame in report.stack[-1:])
    return RetroError(f"{place}{error}")


def _is_users(filename: str) -> bool:
    path = Path(filename)
    return path.parent == EXAMPLES or not (path.is_relative_to(PACKAGE) or "runpy" in path.name)
