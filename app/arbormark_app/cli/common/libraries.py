"""For the verbs that work on a library."""

import shlex
from contextlib import AbstractContextManager, closing
from pathlib import Path

import click

from arbormark.errors import LibraryError
from arbormark.library.library import Library
from arbormark.library.locations import library_for
from arbormark.places import default_library
from arbormark.presence import exists
from arbormark.wording import counted
from arbormark_app.cli.common.terminal import plain, say


def path_of(named: Path | None) -> Path:
    """The library that --library names: the person's own, a file, or that of a folder of files."""
    if named is None:
        return default_library()
    return library_for(named) if named.is_dir() else named


def existing_path(named: Path | None) -> Path:
    if not exists(path := path_of(named)):
        raise LibraryError(f"{named or path}: there is no library yet; `arbormark import` makes one.")
    return path


def existing(named: Path | None) -> AbstractContextManager[Library]:
    return closing(Library(existing_path(named)))


def next_step(named: Path | None) -> str:
    """How to take a library's changes further. Few people know the path of their own."""
    if named and named.is_dir():
        return f"No file has moved yet. To move them: arbormark apply {shlex.quote(str(named))}"
    library = shlex.quote(str(path_of(named)))
    return f"Only the library has changed. To write it out: arbormark export {library} FILE"


def replay(named: Path | None, *, backwards: bool) -> None:
    with existing(named) as library:
        outcome = library.undo() if backwards else library.redo()
    if outcome is None:
        raise LibraryError(f"There is nothing to {'undo' if backwards else 'redo'}.")
    report(f"{'Undid' if backwards else 'Redid'} “{outcome.label}”.", len(outcome.skipped))


def report(done: str, skipped: int) -> None:
    click.echo(plain(done))
    if skipped:
        say(f"Skipped {counted(skipped, 'item')} that had changed since.")
