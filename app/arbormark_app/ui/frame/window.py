"""The main window. It shows one library at a time."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox, QStackedWidget, QWidget

from arbormark.formats.local_file import path_in
from arbormark.library.database import DamagedLibrary
from arbormark.library.library import Library
from arbormark.places import data_folder
from arbormark_app.ui.disk.applying import offer_recovery
from arbormark_app.ui.disk.restoring import offer_restore
from arbormark_app.ui.frame.menus import Menus
from arbormark_app.ui.frame.sources import Sources, sample_library
from arbormark_app.ui.frame.status import StatusBar
from arbormark_app.ui.frame.welcome import Welcome
from arbormark_app.ui.frame.workbench import Workbench
from arbormark_app.ui.icons import app_icon
from arbormark_app.ui.pages.offer import PagesOffer
from arbormark_app.ui.session import Session
from arbormark_app.ui.snapshot import Snapshot
from arbormark_app.ui.tasks import Runner
from arbormark_app.ui.text import tr, trn
from arbormark_app.ui.widgets import link, named, tell

_RECENT = 8
_FRAME = QSize(16, 48)  # room for the title bar and borders that the system adds


class MainWindow(QMainWindow):
    def __init__(self, home: Path) -> None:
        """`home` is the library for the person's own bookmarks."""
        super().__init__()
        self.setWindowTitle("Arbormark")
        self.setAcceptDrops(True)
        self.home = home
        self.session: Session | None = None
        self.bench: Workbench | None = None
        self.runner = Runner(self)
        self.sources = Sources(self)
        self.menus = Menus(self)
        self.status, self.welcome = StatusBar(self.menus.undo), Welcome(self.sources, self.runner)
        self._pages = QStackedWidget()
        self._pages.addWidget(named(QWidget(), style="paper"))  # until the library is open
        self._pages.addWidget(self.welcome)
        self._layout = QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat, self)
        self.setCentralWidget(self._pages)
        self.setStatusBar(self.status)
        self.setWindowIcon(app_icon())
        self.resize((self.screen().availableSize() - _FRAME).boundedTo(QSize(1280, 800)))
        self.restoreGeometry(self._remembered("geometry"))
        self.status.watch(self.runner)
        self.runner.failed.connect(self.complain)
        self.runner.failed.connect(self._tree_changed)
        self.runner.noticed.connect(self.status.say)

    @property
    def busy(self) -> bool:
        return self.runner.busy or bool(self.session and self.session.busy)

    def show_library(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        def show(opened: tuple[Library, Snapshot] | None) -> None:
            if opened is None:
                self._tree_changed()
                offer_restore(self, self.runner, path, lambda: self.show_library(path, then))
                return
            if self.session and self.session.library.path == path:
                opened[0].close()
            else:
                self._take(*opened)
            then()

        if self.session and self.session.library.path == path:
            then()
        else:
            self.runner.queue(lambda _: _open(path), show)

    def recent_directories(self) -> list[Path]:
        return [path_in(uri) for uri in str(self._layout.value("directories", "")).split()]

    def complain(self, sentence: str) -> None:
        if not any(box.text() == sentence and box.isVisible() for box in self.findChildren(QMessageBox)):
            tell(self, sentence)

    def _take(self, library: Library, opening: Snapshot) -> None:
        self._leave()
        self.session = session = Session(library, self, opening)
        self.bench = bench = Workbench(self._pages, session, self.menus.undo, self.menus.redo)
        for runner in session.runners:
            self.status.watch(runner)
        session.runner_added.connect(self.status.watch)
        session.noticed.connect(self.status.say)
        session.edited.connect(lambda step: self.status.say(tr("Done: {step}", step=step), can_undo=True))
        session.failed.connect(self.complain)
        session.tree_changed.connect(self._tree_changed)
        if library.path == sample_library():
            bench.way_out.addWidget(link(tr("Leave the sample"), lambda: self.show_library(self.home)))
        else:
            bench.questions.addWidget(PagesOffer(session, bench))
        bench.restoreState(self._remembered("side"))
        bench.middle.restoreState(self._remembered("details"))
        self.menus.attach(bench)
        self._pages.addWidget(bench)
        if session.directory:
            offer_recovery(self, session)
        self.sources.refresh()
        self._tree_changed()

    def _remember_panes(self) -> None:
        if self.bench and self.bench.isVisible():
            self._layout.setValue("side", self.bench.saveState())
            self._layout.setValue("details", self.bench.middle.saveState())

    def _leave(self) -> None:
        self._remember_panes()
        if self.session and self.bench:
            self.session.close()
            self._pages.removeWidget(self.bench)
            self.bench.deleteLater()
            self.session.deleteLater()
        self.session = self.bench = None
        self.status.forget_jobs()
        self.status.say("")

    def _tree_changed(self) -> None:
        session = self.session if self.session and len(self.session.tree.nodes) > 1 else None
        self._pages.setCurrentWidget(self.bench if self.bench and session else self.welcome)
        self.menus.refresh()
        self.status.contents.setText(_contents(session) if session else "")
        subject = tr("Sample") if session and session.library.path == sample_library() else ""
        if session and (directory := session.directory):
            subject = directory.name
            uris = dict.fromkeys([directory.location, *(path.as_uri() for path in self.recent_directories())])
            self._layout.setValue("directories", " ".join(list(uris)[:_RECENT]))
        # Qt reads "[*]" as the place for its mark of unsaved work, and a doubled one as text.
        self.setWindowTitle(f"{subject} – Arbormark".replace("[*]", "[*][*]") if subject else "Arbormark")

    def _remembered(self, name: str) -> QByteArray:
        value = self._layout.value(name)
        return value if isinstance(value, QByteArray) else QByteArray()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.sources.refresh_if_due()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would make a file manager delete the file
            event.accept()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.sources.receive(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self._layout.setValue("geometry", self.saveGeometry())
        self._remember_panes()
        self.hide()  # the jobs may take a moment to stop
        self.runner.close()
        self._leave()
        self._layout.sync()


def _open(path: Path) -> tuple[Library, Snapshot] | None:
    """None for a damaged library."""
    try:
        library = Library(path)
    except DamagedLibrary:
        return None
    return library, Snapshot.opening(library)


def _contents(session: Session) -> str:
    items = trn("{n} item", "{n} items", session.now.state.loose.total())
    folders = trn("{n} folder", "{n} folders", len(session.places) - 1)
    return f"{items}, {folders}"
