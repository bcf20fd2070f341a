from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from arbormark.wording import counted
from arbormark_app.cli.common import options
from arbormark_app.cli.common.terminal import plain, print_json, print_lines, reporting, say

if TYPE_CHECKING:
    from arbormark.tree import Tree


@click.command("list", short_help="Print a source's items as they are read.")
@options.source
@options.as_json
@options.encoding
def command(source: Path, as_json: bool, encoding: str | None) -> None:
    """Print the folders and items of SOURCE as they are read."""
    from arbormark_app.cli.common import sources
    from arbormark_app.cli.common.plan_json import items_json

    with reporting() as progress:
        tree = sources.read(source, encoding, progress).tree
    if as_json:
        print_json(items_json(tree))
    else:
        print_lines(_outline(tree))
        say(f"{counted(len(tree.items), 'item')} in {counted(len(tree.folders), 'folder')}.")


def _outline(tree: Tree) -> Iterator[str]:
    from arbormark.tree import ROOT, Folder, Item

    indents = {ROOT: ""}
    for node in tree.walk():
        indent = indents[node.parent]
        if isinstance(node, Folder):
            indents[node.id] = indent + "  "
            yield indent + click.style(f"{plain(node.title)}/", bold=True)
        elif isinstance(node, Item):
            title = f"{plain(node.title)}  " if node.title else ""
            yield indent + title + click.style(plain(node.url), dim=True)
