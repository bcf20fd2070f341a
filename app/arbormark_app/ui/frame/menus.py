"""The menu bar, and the actions that belong to the window as a whole."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from arbormark.formats.local_file import readable
from arbormark_app.ui.dialogs.export import export_bookmarks
from arbormark_app.ui.dialogs.history import History
from arbormark_app.ui.dialogs.settings import SettingsDialog
from arbormark_app.ui.dialogs.words import show_words
from arbormark_app.ui.disk.applying import add_pile
from arbormark_app.ui.folders.commands import FolderCommands
from arbormark_app.ui.frame.adding import ask_for_link
from arbormark_app.ui.frame.outbox import has_browser
from arbormark_app.ui.frame.workbench import Tab, Workbench, tab_names
from arbormark_app.ui.icons import icon
from arbormark_app.ui.pages.reader import reader_of
from arbormark_app.ui.session import Session
from arbormark_app.ui.text import caption, tooltip, tr
from arbormark_app.ui.widgets import tell

if TYPE_CHECKING:
    from arbormark_app.ui.frame.window import MainWindow

Key = QKeySequence.StandardKey


def _always(_: Session) -> bool:
    return True


def _for_files(session: Session) -> bool:
    return session.directory is not None


def _for_links(session: Session) -> bool:
    return session.directory is None


class Menus(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._conditions: dict[QAction, Callable[[Session], object]] = {}  # all need a library with items
        bar = window.menuBar()
        self._fill_file(bar.addMenu(tr("&File")))
        self._fill_edit(bar.addMenu(tr("&Edit")))
        self._fill_view(bar.addMenu(tr("&View")))
        self._fill_sort(bar.addMenu(tr("&Sort")))
        self._item, self._folder = bar.addMenu(tr("&Item")), bar.addMenu(tr("F&older"))
        self._folder.aboutToShow.connect(self._fill_folder)
        self._conditions |= {menu.menuAction(): _always for menu in (self._item, self._folder)}
        self._fill_help(bar.addMenu(tr("&Help")))
        self.refresh()

    def attach(self, bench: Workbench) -> None:
        self._item.clear()
        bench.commands.fill(self._item)

    def refresh(self) -> None:
        session = self._window.session
        for action, applies in self._conditions.items():
            action.setEnabled(bool(session and len(session.tree.nodes) > 1 and applies(session)))
        history = session.history if session else []
        done = next((step for step in history if not step.undone), None)
        undone = next((step for step in reversed(history) if step.undone), None)
        for action, verb, step in ((self.undo, tr("&Undo"), done), (self.redo, tr("&Redo"), undone)):
            action.setEnabled(step is not None)
            action.setText(f"{verb}: {caption(step.label)}" if step else verb)
            action.setToolTip(tooltip(verb.replace("&", ""), step.label if step else ""))

    def _fill_file(self, menu: QMenu) -> None:
        window, sources = self._window, self._window.sources
        self._add(menu, tr("&Open a bookmarks file…"), sources.choose_file, Key.Open)
        self._add(menu, tr("Open a &folder of files…"), sources.choose_directory, "Ctrl+Shift+O")
        self._add(menu, tr("Open a &browser's bookmarks…"), sources.choose_browser)
        self._on_bench(menu, tr("&Refresh from the sources"), lambda _: sources.refresh(asked=True), "Ctrl+R")
        menu.addSeparator()
        self._add(menu, tr("&My bookmarks"), lambda: window.show_library(window.home))
        self._recent = menu.addMenu(tr("Recen&t folders"))
        menu.aboutToShow.connect(self._fill_recent)
        self._add(menu, tr("Try the &sample"), sources.try_sample)
        menu.addSeparator()
        self._on_bench(menu, tr("&Export bookmarks…"), lambda b: export_bookmarks(b, b.session), "Ctrl+E")
        self._on_bench(menu, tr("Apply to &disk…"), lambda bench: bench.outbox.deliver(), when=_for_files)
        self._on_bench(menu, tr("&Apply to browser…"), lambda bench: bench.outbox.deliver(), when=has_browser)
        self._add(menu, tr("&Connect a browser…"), sources.connect_browser)
        menu.addSeparator()
        self._add(menu, tr("&Quit"), window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_recent(self) -> None:
        self._recent.clear()
        for path in self._window.recent_directories():
            self._add(self._recent, caption(readable(str(path))), partial(self._window.sources.open, path))
        self._recent.setEnabled(not self._recent.isEmpty())

    def _fill_edit(self, menu: QMenu) -> None:
        window = self._window
        self.undo = self._add(
            menu, tr("&Undo"), lambda: window.session.undo() if window.session else None, Key.Undo
        )
        self.redo = self._add(
            menu, tr("&Redo"), lambda: window.session.redo() if window.session else None, Key.Redo
        )
        self.redo.setShortcuts([*dict.fromkeys([*self.redo.shortcuts(), QKeySequence("Ctrl+Shift+Z")])])
        self.undo.setIcon(icon("undo"))
        self.redo.setIcon(icon("redo"))
        menu.addSeparator()
        self._add(menu, tr("&Add a link…"), lambda: ask_for_link(window, window.sources.add), Key.New)
        self._add(menu, tr("&Paste links"), self._paste, Key.Paste)
        self._on_bench(
            menu, tr("New &folder…"), lambda bench: _folder_of(bench).add_subfolder(), "Ctrl+Shift+N"
        )
        menu.addSeparator()
        self._on_bench(menu, tr("&Search"), _start_search, Key.Find)
        self._on_bench(menu, tr("&History…"), lambda bench: History(bench, bench.session))
        menu.addSeparator()
        settings = self._add(
            menu, tr("Se&ttings…"), lambda: SettingsDialog(window, self._settings_changed), "Ctrl+,"
        )
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)

    def _paste(self) -> None:
        if data := QGuiApplication.clipboard().mimeData():
            self._window.sources.receive(data)

    def _settings_changed(self) -> None:
        if session := self._window.session:
            reader_of(session).reload_settings()
            session.planner.analyse()

    def _fill_view(self, menu: QMenu) -> None:
        for tab, name in tab_names().items():
            self._on_bench(menu, name, partial(Workbench.show_tab, tab=tab), f"Ctrl+{tab + 1}")
        menu.addSeparator()
        self._on_bench(menu, tr("Go to the &folders"), lambda bench: bench.folders.setFocus(), "Ctrl+0")

    def _fill_sort(self, menu: QMenu) -> None:
        self._on_bench(
            menu, tr("&Accept all sure"), lambda bench: bench.review.accept_all_sure(), "Ctrl+Return"
        )
        self._on_bench(menu, tr("&Choose what to sort…"), _choose_folders)
        self._on_bench(menu, tr("&Suggest again"), lambda bench: bench.session.planner.analyse(), "F5")
        self._on_bench(
            menu, tr("Also sort another &folder…"), lambda b: add_pile(b, b.session), when=_for_files
        )
        guides, choose_guide = menu.addMenu(tr("Sort &like")), self._window.sources.choose_guide
        self._on_bench(guides, tr("A folder of files…"), lambda _: choose_guide(folder=True))
        self._on_bench(guides, tr("Other bookmarks…"), lambda _: choose_guide(folder=False))
        self._on_bench(guides, tr("My own folders only"), lambda bench: bench.session.planner.set_guides({}))
        menu.addSeparator()
        self._on_bench(
            menu, tr("&Read the pages…"), lambda b: reader_of(b.session).read_pages(b), when=_for_links
        )
        self._on_bench(
            menu,
            tr("&Delete the pages' text"),
            lambda b: reader_of(b.session).forget_pages(),
            when=_for_links,
        )
        self._on_bench(menu, tr("&Words that matter…"), lambda bench: show_words(bench, bench.session))

    def _fill_folder(self) -> None:
        self._folder.clear()
        if bench := self._window.bench:
            _folder_of(bench).fill(self._folder)

    def _fill_help(self, menu: QMenu) -> None:
        def about() -> None:
            text = tr(
                "Arbormark {version} sorts your bookmarks and files the way you would.",
                version=version("arbormark"),
            )
            tell(self._window, text)

        self._add(menu, tr("&About Arbormark"), about).setMenuRole(QAction.MenuRole.AboutRole)

    def _add(self, menu: QMenu, text: str, run: Callable[[], object], key: Key | str = "") -> QAction:
        action = QAction(text, menu)
        if key:
            action.setShortcuts(
                QKeySequence.keyBindings(key) if isinstance(key, Key) else [QKeySequence(key)]
            )
        action.triggered.connect(lambda: run())
        menu.addAction(action)
        return action

    def _on_bench(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[Workbench], object],
        key: Key | str = "",
        *,
        when: Callable[[Session], object] = _always,
    ) -> None:
        action = self._add(menu, text, lambda: self._window.bench and run(self._window.bench), key)
        self._conditions[action] = when


def _folder_of(bench: Workbench) -> FolderCommands:
    """The folder that the person is at."""
    session = bench.session
    known = (
        bench.folders.folder if bench.folders.hasFocus() else None,
        session.selected_folder,
        bench.folders.folder,
    )
    key = next((key for key in known if key is not None and session.has_folder(key)), session.division.home)
    return FolderCommands(session, bench, key)


def _start_search(bench: Workbench) -> None:
    bench.search.setFocus()
    bench.search.selectAll()


def _choose_folders(bench: Workbench) -> None:
    bench.show_tab(Tab.REVIEW)
    bench.review.choose_folders()
