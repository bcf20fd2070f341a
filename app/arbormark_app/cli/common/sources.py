"""Reading what a verb is given, and writing what it makes."""

import sys
from collections.abc import Iterable
from pathlib import Path

from arbormark import workspace
from arbormark.errors import ArbormarkError
from arbormark.formats.limits import MAX_FILE_BYTES
from arbormark.formats.netscape_export import export_html
from arbormark.formats.reader import read_bytes
from arbormark.formats.source import Source
from arbormark.library.protected import refuse_protected
from arbormark.presence import exists, is_folder
from arbormark.progress import Progress
from arbormark.tree import Tree
from arbormark.wording import counted

_STANDARD_INPUT = Path("-")


def read(path: Path, encoding: str | None, progress: Progress) -> Source:
    """Any source, or standard input for `-`. What its reader guessed or skipped is passed on."""
    if path == _STANDARD_INPUT:
        source = read_bytes(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "standard input", encoding=encoding)
    else:
        progress.step("Reading")
        source = workspace.read(path, encoding=encoding, progress=progress)
    for sentence in source.notices:
        progress.notice(f"{source.name}: {sentence}")
    return source


def check_output(output: Path, sources: Iterable[Path], *, force: bool) -> None:
    """Refuse before the work, not after it."""
    if output == _STANDARD_INPUT:
        raise ArbormarkError("-: bookmarks are not written to standard output; name a file.")
    if output.is_dir():
        raise ArbormarkError(f"{output}: is a folder; name a file.")
    if not is_folder(output.parent):
        raise ArbormarkError(f"{output}: there is no folder {output.parent} to write it in.")
    if not exists(output):
        return
    read_from = [Path("/dev/stdin") if source == _STANDARD_INPUT else source for source in sources]
    for place in (output, *output.resolve().parents):
        if any(source.exists() and source.samefile(place) for source in read_from):
            raise ArbormarkError(f"{output}: a source is never written over; name another file.")
    refuse_protected(output)
    if not force:
        raise ArbormarkError(f"{output}: already exists; name another file, or add --force to replace it.")


def write(tree: Tree, output: Path, *, force: bool) -> list[str]:
    """Gives the sentences that report it."""
    links = export_html(tree, output, overwrite=force)
    return [
        f"Wrote {counted(links, 'link')} to {output}.",
        "A browser adds these to its own: back up, import, check the count, then delete the old folders.",
    ]
