"""Arguments and options that several verbs take."""

from collections.abc import Callable
from pathlib import Path

import click

# The engine checks paths itself, and says better what is wrong with one.
PATH = click.Path(path_type=Path, readable=False)
GRADES = click.Choice(["sure", "likely", "all"])


def _known_encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise click.BadParameter(f"there is no encoding named {name!r}.") from None
    return name


source = click.argument("source", type=PATH)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
force = click.option("--force", is_flag=True, help="Replace the output file if it exists.")
encoding = click.option(
    "--encoding", metavar="NAME", callback=_known_encoding, help="The source's encoding, such as cp1251."
)
library = click.option("--library", type=PATH, metavar="FILE", help="Use this library, or this folder's.")
fetch = click.option("--fetch", is_flag=True, help="Request the links' pages first.")
allow_private = click.option("--allow-private", is_flag=True, help="With --fetch, private addresses too.")
model = click.option(
    "--model", type=PATH, metavar="FOLDER", help="Use the ONNX language model in this folder."
)
words_only = click.option("--words-only", is_flag=True, help="Use no language model, and download none.")

_LEARNING = (
    click.option(
        "--unsorted", metavar="FOLDER", multiple=True, help="Sort this folder, by name or path. Repeatable."
    ),
    click.option("--recursive", is_flag=True, help="Also sort what is in the subfolders."),
    click.option(
        "--like",
        type=PATH,
        metavar="OTHER",
        multiple=True,
        help="Sort the way this other source is sorted. Repeatable.",
    ),
    click.option(
        "--detail",
        type=click.IntRange(-3, 3),
        metavar="N",
        default=0,
        help="Fewer or more new folders; 0 by default.",
    ),
    click.option(
        "--method",
        type=click.Choice(["auto", "bihac", "screen"]),
        default="auto",
        help="How to learn; auto by default.",
    ),
    click.option(
        "--rounds",
        type=click.IntRange(0),
        metavar="N",
        default=5,
        help="The most rounds of learning word weights; 5 by default.",
    ),
    model,
    words_only,
    fetch,
    allow_private,
)


def learning[Handler: Callable[..., None]](handler: Handler) -> Handler:
    """The options whose values make a `learning.Request`."""
    for option in reversed(_LEARNING):
        handler = option(handler)
    return handler
