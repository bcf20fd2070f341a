from pathlib import Path

import click

from arbormark.errors import SourceError
from arbormark.presence import exists
from arbormark_app.cli.common import options
from arbormark_app.cli.common.window import open_window


@click.command("open", short_help="Open the window, and import a source.")
@click.argument("source", type=options.PATH, required=False)
@options.library
def command(source: Path | None, library: Path | None) -> None:
    """Open the window and import SOURCE. A folder of files gets a library of its own."""
    from arbormark_app.cli.common import libraries

    if source and not exists(source):
        raise SourceError(f"{source}: there is no such file or folder.")
    open_window(source, library and libraries.path_of(library))
