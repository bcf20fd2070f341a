"""“Apply to disk”: the moves are shown, then made. Those that a crash cut short are dealt with first."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from arbormark.library.importing import ImportReport, import_source, read_linked_directory
from arbormark.library.library import Library
from arbormark.progress import Cancelled, Progress
from arbormark.sync.disk import journal
from arbormark.sync.disk.journal import Applied, Interruption
from arbormark.sync.disk.preview import Preview, preview, summary
from arbormark.sync.refreshing import refresh_sources
from arbormark_app.ui.dialogs.base import Dialog, choose_path
from arbormark_app.ui.disk.moves import MovesTable
from arbormark_app.ui.session import Session
from arbormark_app.ui.text import tr, trn
from arbormark_app.ui.widgets import ask, label

_WIDTH = 780


def apply_to_disk(parent: QWidget, session: Session) -> None:
    def show(found: Interruption | Preview) -> None:
        if isinstance(found, Interruption):
            _ask_how_to_go_on(parent, session, found)
        elif found.steps or found.skipped:
            _show_preview(parent, session, found)
        else:
            session.noticed.emit(tr("The disk already matches the library."))

    session.write(
        lambda progress: journal.interruption(session.library) or preview(session.library, progress), show
    )


def offer_recovery(parent: QWidget, session: Session) -> None:
    """For when a library has just been opened."""
    session.write(
        lambda _: journal.interruption(session.library),
        lambda found: _ask_how_to_go_on(parent, session, found) if found else None,
    )


def add_pile(parent: QWidget, session: Session) -> None:
    """Sort a directory elsewhere, such as Downloads, into the open one."""

    if (link := session.directory) is None:
        return

    def job(path: Path, progress: Progress) -> ImportReport:
        refresh_sources(session.library, progress)  # lets go of a pile that was deleted, so it can come back
        source = read_linked_directory(session.library, link, progress, [path])
        return import_source(session.library, source, progress=progress)

    def chosen(path: Path) -> None:
        session.write(
            lambda progress: job(path, progress),
            lambda report: session.noticed.emit(
                trn("Added {n} file to sort.", "Added {n} files to sort.", report.added)
            ),
        )

    choose_path(parent, tr("Also sort another folder"), chosen, folder=True)


def _show_preview(parent: QWidget, session: Session, planned: Preview) -> None:
    dialog = Dialog(parent, tr("Apply to disk"), _WIDTH)
    dialog.accepted.connect(
        lambda: _run(
            parent, session, lambda library, progress: journal.apply(library, planned, progress), planned
        )
    )
    promise = tr("Nothing is overwritten or deleted. To put the files back, undo and then apply again.")
    dialog.present(
        label(summary(planned.steps).capitalize(), "heading"),
        label(tr("In {folder}", folder=planned.root and planned.label(planned.root)), "muted", wrap=True),
        MovesTable(planned, [*planned.skipped, *planned.steps]),
        label(promise, "muted", wrap=True),
        confirm=tr("Make these moves") if planned.steps else tr("Scan again"),
    )


def _ask_how_to_go_on(parent: QWidget, session: Session, found: Interruption) -> None:
    answers: dict[str, Callable[[], object]] = {
        tr("Finish"): lambda: _run(parent, session, journal.finish),
        tr("Put the files back"): lambda: _run(parent, session, journal.roll_back),
    }
    if found.rolling_back:
        del answers[tr("Finish")]
        question = tr("Arbormark was stopped while it was putting files back. No file is lost.")
    else:
        question = tr(
            "Arbormark was stopped while moving files, after {done:,} of {total:,} steps. No file is lost.",
            done=found.done,
            total=found.total,
        )
    ask(parent, question, answers)


def _run(
    parent: QWidget,
    session: Session,
    work: Callable[[Library, Progress], Applied],
    planned: Preview | None = None,
) -> None:
    def job(progress: Progress) -> Applied:
        applied = work(session.library, progress)
        with suppress(Cancelled):
            refresh_sources(session.library, progress)
        return applied

    def done(applied: Applied) -> None:
        session.delivered.emit()
        moves = summary(applied.made)
        session.noticed.emit(
            tr("Stopped after {moves}.", moves=moves)
            if applied.cancelled
            else tr("On disk: {moves}.", moves=moves)
        )
        foreseen = set(planned.skipped if planned else ())
        if surprises := [skipped for skipped in applied.skipped if skipped not in foreseen]:
            heading = trn("{n} step was skipped", "{n} steps were skipped", len(surprises))
            Dialog(parent, tr("Apply to disk"), _WIDTH).present(
                label(heading, "heading"),
                MovesTable(planned or Preview(session.revision), surprises),
                label(tr("These files stay where they are. Apply again to retry."), "muted", wrap=True),
            )

    session.write(job, done)
