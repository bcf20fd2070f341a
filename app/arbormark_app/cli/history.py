import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from arbormark.wording import counted
from arbormark_app.cli.common import options
from arbormark_app.cli.common.terminal import plain, print_json, print_lines, say

if TYPE_CHECKING:
    from arbormark.library.library import Step

_JSON_KEYS = ("id", "label", "author", "made", "size", "undone")


@click.command("history", short_help="List the changes made to a library.")
@options.library
@options.as_json
def command(library: Path | None, as_json: bool) -> None:
    """List the changes that can be undone or redone, newest first."""
    from arbormark_app.cli.common import libraries

    with libraries.existing(library) as opened:
        steps = opened.history()
    if as_json:
        print_json([{key: getattr(step, key) for key in _JSON_KEYS} for step in steps])
    elif steps:
        print_lines(map(_line, steps))
    else:
        say("Nothing has been changed yet.")


def _line(step: Step) -> str:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(step.made))
    note = f"({counted(step.size, 'change')}{', undone' if step.undone else ''})"
    return f"{when}  {plain(step.label)}  {click.style(note, dim=True)}"
