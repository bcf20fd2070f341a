"""Says what has not yet reached the browser or the disk, beside the button that takes it there."""

from PySide6.QtWidgets import QWidget

from arbormark.formats.source import Kind
from arbormark.progress import Progress
from arbormark.sync.disk.journal import count_moves
from arbormark_app.ui.browser.apply import apply_to_browser, count_pending
from arbormark_app.ui.delivery import Backlog
from arbormark_app.ui.dialogs.export import export_bookmarks
from arbormark_app.ui.disk.applying import apply_to_disk
from arbormark_app.ui.session import Session
from arbormark_app.ui.text import tr, trn
from arbormark_app.ui.widgets import ShortLabel, button, row

_DELAY_SECONDS = 0.4  # the suggestions that follow an edit come first


def has_browser(session: Session) -> bool:
    return any(link.kind is Kind.BROWSER for link in session.links)


class Outbox(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._runner = session, session.runner()
        self.waiting, self._backlog = 0, Backlog()
        self.note, self.send = ShortLabel("muted"), button("", self.deliver)
        self.setLayout(row(self.note, self.send, spacing=10))
        session.tree_changed.connect(self._count)
        session.delivered.connect(self._count)
        self._show(0)
        self._count()

    def deliver(self) -> None:
        if self._session.directory:
            apply_to_disk(self, self._session)
        elif has_browser(self._session):
            apply_to_browser(self._session, self)
        else:
            export_bookmarks(self, self._session)

    def _count(self) -> None:
        library, has_directory = self._session.library, self._session.directory is not None
        is_connected = has_browser(self._session)

        def job(progress: Progress) -> int:
            if has_directory:
                return count_moves(library, progress)
            return count_pending(library) if is_connected else self._backlog.count(library)

        self._runner.start(job, self._show, delay=_DELAY_SECONDS)

    def _show(self, count: int) -> None:
        self.waiting = count
        if self._session.directory:
            note = trn("{n} change is not on the disk yet", "{n} changes are not on the disk yet", count)
            self.send.setText(tr("Apply to disk…"))
        else:
            note = trn(
                "{n} change is not in your browser yet", "{n} changes are not in your browser yet", count
            )
            self.send.setText(tr("Apply to browser…") if has_browser(self._session) else tr("Export…"))
        self.note.setText(note if count else "")
