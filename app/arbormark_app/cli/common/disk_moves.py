"""The steps of `apply`: changing a folder's library, showing its moves, and making them."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from arbormark import workspace
from arbormark.errors import ArbormarkError
from arbormark.formats.directory import folder_at, read_directory
from arbormark.formats.local_file import path_in
from arbormark.formats.source import Kind
from arbormark.library.database import is_library
from arbormark.library.importing import import_source
from arbormark.library.library import Library
from arbormark.library.links import links
from arbormark.presence import exists, is_folder
from arbormark.settings import Settings
from arbormark.suggest.options import Options
from arbormark.sync.disk import journal
from arbormark.sync.disk.preview import Preview, preview, summary
from arbormark.sync.refreshing import refresh_sources
from arbormark.tree import ROOT
from arbormark.wording import counted
from arbormark_app.cli.common import accepting, libraries
from arbormark_app.cli.common.terminal import plain, print_lines, reporting, say


def library_path(source: Path, library: Path | None, *, will_scan: bool) -> Path:
    if not is_folder(source):
        if is_library(source) and not library and not will_scan:
            return source
        problem = "is not a folder of files" if source.exists() else "there is no such folder"
        raise ArbormarkError(f"{source}: {problem}.")
    path = libraries.path_of(library or source)
    if not (will_scan or exists(path)):
        raise ArbormarkError(f"{source}: nothing has been filed here yet; open it first, or add --accept.")
    return path


def refuse_another_folder(library: Library, source: Path) -> None:
    """With --library, the moves would otherwise be made in a folder that the person has not named."""
    for link in links(library, Kind.DIRECTORY):
        if source.is_dir() and (root := path_in(link.location)) != source.resolve():
            raise ArbormarkError(f"{library.path}: is the library of {root}, and not of {source}.")


def scan_and_accept(
    library: Library, source: Path, unsorted: Sequence[Path], grade: str, settings: Settings
) -> bool:
    """Whether that has added a step to the history."""
    with reporting() as progress:
        import_source(library, read_directory(source, progress, piles=unsorted), progress=progress)
        tree = library.tree
        piles = tuple(ROOT if source.samefile(pile) else folder_at(tree, pile) for pile in unsorted)
        analysis = workspace.analyse(tree, Options(unsorted=piles), progress, settings=settings)
    draft, _ = accepting.accept_in_library(library, analysis, grade)
    return bool(draft.changes)


def undo(library: Library) -> None:
    if (outcome := library.undo()) is None:
        raise ArbormarkError("There is nothing to undo.")
    say(f"Undoing “{outcome.label}”.")


def show(library: Library) -> Preview:
    planned = preview(library)
    if planned.root is None:
        raise ArbormarkError(
            f"{library.path}: holds no folder of files; changes to a browser are applied in the window."
        )
    print_lines(map(plain, _lines(planned)))
    say(f"In {planned.root}: {summary(planned.steps)}.")
    return planned


def is_confirmed() -> bool:
    if not sys.stdin.isatty():
        raise ArbormarkError("Nothing was moved; add --yes to make these moves.")
    if not (agrees := click.confirm("Make these moves?", err=True)):
        say("Nothing was moved.")
    return agrees


def make(library: Library, planned: Preview) -> None:
    if planned.steps or planned.skipped:
        with reporting() as progress:
            applied = journal.apply(library, planned, progress)
            refresh_sources(library, progress)
        _report(applied, "Done")


def recover(library: Library, *, finish: bool, roll_back: bool, dry_run: bool) -> None:
    """After an interrupted run. If neither way is chosen, the person is asked."""
    if dry_run or not (finish or roll_back or sys.stdin.isatty()):
        raise ArbormarkError("Earlier moves were interrupted; run this again with --finish or --roll-back.")
    if not (finish or roll_back):
        answers = click.Choice(["finish", "roll back"])
        finish = click.prompt("Earlier moves were interrupted. What now?", type=answers, err=True) == "finish"
    with reporting() as progress:
        applied = (journal.finish if finish else journal.roll_back)(library, progress)
    _report(applied, "Finished" if finish else "Rolled back")


def _lines(planned: Preview) -> Iterator[str]:
    for step in planned.steps:
        target = f" -> {planned.label(step.target)}" if step.target != step.source else ""
        yield f"{step.verb:7}{planned.label(step.source)}{target}"
    for skipped in planned.skipped:
        yield f"skip   {planned.label(skipped.path)}: {skipped.reason}"


def _report(applied: journal.Applied, verb: str) -> None:
    say(f"{verb}: {summary(applied.made)}.")
    for skipped in applied.skipped:
        say(f"{skipped.path}: {skipped.reason}.")
    if applied.skipped:
        raise ArbormarkError(f"Skipped {counted(len(applied.skipped), 'step')}; apply again to retry.")
