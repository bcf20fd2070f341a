from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from arbormark.wording import counted
from arbormark_app.cli.common import options
from arbormark_app.cli.common.terminal import plain, print_json, print_lines, reporting, say

if TYPE_CHECKING:
    from arbormark.formats.profiles import BrowserProfile


@click.command("profiles", short_help="List the browser profiles on this computer.")
@options.as_json
def command(as_json: bool) -> None:
    """List the browser profiles on this computer. Each one's path serves as a SOURCE."""
    from arbormark.formats.profiles import find_profiles

    with reporting() as progress:
        profiles = find_profiles(progress)
    if as_json:
        print_json([vars(profile) | {"path": plain(str(profile.path))} for profile in profiles])
    elif profiles:
        print_lines(line for profile in profiles for line in _lines(profile))
    else:
        say("No browser profile was found. Export your bookmarks as HTML, and name that file.")


def _lines(profile: BrowserProfile) -> Iterator[str]:
    size = "cannot be read" if profile.links is None else counted(profile.links, "link")
    yield f"{click.style(plain(profile.label), bold=True)}  {size}"
    yield f"  {plain(profile.problem or str(profile.path))}"
