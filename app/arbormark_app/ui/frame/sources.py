"""Opening sources: which library each one goes into."""

import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData

from arbormark import workspace
from arbormark.formats.source import Kind, Source
from arbormark.library.database import is_library
from arbormark.library.importing import ImportReport, import_source, location_of
from arbormark.library.locations import library_for
from arbormark.places import cache_folder, default_library, private_folder
from arbormark.progress import Progress
from arbormark.sync.disk.journal import interrupted_libraries
from arbormark.sync.refreshing import refresh_sources
from arbormark.tree import Item
from arbormark_app.ui.browser.connect import connect_browser
from arbormark_app.ui.delivery import arriving
from arbormark_app.ui.dialogs.base import choose_path
from arbormark_app.ui.frame.adding import add_links, reader_for
from arbormark_app.ui.frame.browsers import choose_browser, look_for_browsers
from arbormark_app.ui.text import tr
from arbormark_app.ui.widgets import ask
from arbormark_resources import SAMPLE

if TYPE_CHECKING:
    from arbormark_app.ui.frame.window import MainWindow

_FRESH_SECONDS = 120


def sample_library() -> Path:
    return private_folder(cache_folder() / "sample") / "sample.arbormark"


class Sources:
    """Bookmarks go into the person's own library. The sample and each directory have theirs."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._refreshed = time.monotonic()

    def choose_file(self) -> None:
        choose_path(self._window, tr("Open a bookmarks file"), self.open)

    def choose_directory(self) -> None:
        choose_path(self._window, tr("Open a folder of files"), self.open, folder=True)

    def try_sample(self) -> None:
        self._read(SAMPLE, sample_library(), may_ask=False)

    def choose_browser(self) -> None:
        window = self._window
        look_for_browsers(window.runner, lambda profiles: choose_browser(window, profiles, self.open))

    def open(self, path: Path, library: Path | None = None, *, may_ask: bool = True) -> None:
        if is_library(path) and library is None:
            self._window.show_library(path)
        else:
            self._read(path, library, may_ask=may_ask)

    def choose_guide(self, *, folder: bool) -> None:
        """Another source, which is only read, shows how to sort this library."""

        def guide_by(source: Source) -> None:
            if session := self._window.session:
                session.planner.set_guides(session.planner.guides | {source.name: source.tree})

        def read(path: Path) -> None:
            self._window.runner.queue(lambda progress: workspace.read(path, progress=progress), guide_by)

        choose_path(self._window, tr("Sort the way this is sorted"), read, folder=folder)

    def resume_interrupted(self) -> None:
        """Turn to a directory whose moves were cut short, if there is one."""

        def show(paths: list[Path]) -> None:
            if paths:
                self._window.show_library(paths[0])

        self._window.runner.queue(lambda _: interrupted_libraries(), show)

    def connect_browser(self) -> None:
        window = self._window
        window.show_library(
            default_library(), lambda: connect_browser(window.session, window) if window.session else None
        )

    def refresh(self, *, asked: bool = False) -> None:
        """Follow what has changed in the linked profiles and directories."""
        self._refreshed = time.monotonic()
        if not (session := self._window.session):
            return

        def job(progress: Progress) -> list[ImportReport]:
            with arriving(session.library):
                return refresh_sources(session.library, progress)

        def done(reports: list[ImportReport]) -> None:
            news = [r for r in reports if asked or r.added or r.tally.changed or r.tally.removed]
            if sentences := [*(r.sentence for r in news), *(notice for r in news for notice in r.notices)]:
                session.noticed.emit(" ".join(sentences))

        if any(link.kind is not Kind.BROWSER for link in session.links):
            session.write(job, done)
        elif asked:
            session.noticed.emit(
                tr("No browser profile or folder is linked. Open a file again to add what is new.")
            )

    def refresh_if_due(self) -> None:
        if time.monotonic() - self._refreshed > _FRESH_SECONDS:
            self.refresh()

    def receive(self, data: QMimeData) -> None:
        """What was dropped or pasted: files to open, or else links to add."""
        if files := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            for path in files:
                self.open(path)
        else:
            read = reader_for(data)
            self._window.runner.queue(lambda _: read(), self.add)

    def add(self, links: Sequence[Item]) -> None:
        window = self._window

        def add_to_open_library() -> None:
            if window.bench:
                add_links(window.bench, links)

        if window.session and not window.session.directory:
            add_to_open_library()
        else:
            window.show_library(window.home, add_to_open_library)

    def _read(self, path: Path, library: Path | None, *, may_ask: bool) -> None:
        def job(progress: Progress) -> Source:
            progress.step(tr("Reading {name}", name=path.name))
            return workspace.read(path, progress=progress)

        def place(source: Source) -> None:
            own = library_for(path) if source.kind is Kind.DIRECTORY else self._window.home
            self._window.show_library(library or own, partial(self._offer if may_ask else self._take, source))

        self._window.runner.queue(job, place)

    def _offer(self, source: Source) -> None:
        """Where the library has folders already, the person may not want another source's."""
        session = self._window.session
        is_linked = session and any(link.location == location_of(source) for link in session.links)
        if session and session.division.targets and source.tree.folders and not is_linked:
            answers: dict[str, Callable[[], object]] = {
                tr("With its folders"): partial(self._take, source),
                tr("As links to sort"): partial(self._take, source, into_pile=True),
            }
            ask(self._window, tr("How shall “{name}” join your library?", name=source.name), answers)
        else:
            self._take(source)

    def _take(self, source: Source, *, into_pile: bool = False) -> None:
        window = self._window
        if not (session := window.session):
            return

        def job(progress: Progress) -> ImportReport:
            with nullcontext() if into_pile else arriving(session.library):
                return import_source(session.library, source, into_pile=into_pile, progress=progress)

        def done(report: ImportReport) -> None:
            window.status.say(" ".join((report.sentence, *report.notices)))
            if window.bench and report.added:
                window.bench.welcome_import()

        session.write(job, done)
