"""The command that writes a C program's Python port."""

import sys
from pathlib import Path

import click

from retro.cli.options import PATH
from retro.errors import RetroError

# Python looks beside a script first, so a port with such a name would be imported in the module's place.
_MODULES = {*sys.stdlib_module_names, "retro", "numpy", "pyxel", "click", "pil"}


@click.command()
@click.argument("source", type=PATH)
@click.option(
    "-o", "--output", type=PATH, metavar="FILE", help="Write here; - is standard output [SOURCE.py]."
)
@click.option("--force", is_flag=True, help="Overwrite FILE if it exists.")
def port(source: Path, output: Path | None, force: bool) -> None:
    """Translate a Turbo C source into Python."""
    from retro.port import translate

    python = translate(source).formatted().encode()
    if output == Path("-"):
        click.echo(python, nl=False)
        return
    output = output or source.with_name(f"{source.stem}{'_port' * (source.stem.lower() in _MODULES)}.py")
    if output.exists() and output.samefile(source):
        raise RetroError(f"{output} is the source: name another file with -o")
    try:
        with output.open("wb" if force else "xb") as file:
            file.write(python)
    except FileExistsError:
        raise RetroError(f"{output} exists: name another file with -o, or add --force") from None
    except OSError as error:
        raise RetroError(f"{output}: {error.strerror}; name another file with -o") from None
    click.echo(f"Wrote {output}")
