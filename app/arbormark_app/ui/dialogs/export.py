"""Exporting bookmarks HTML, and the safe steps that take it into a browser."""

from datetime import date
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from arbormark.errors import ArbormarkError
from arbormark.formats.importers import dropped_by_importer
from arbormark.formats.netscape_export import export_html
from arbormark.formats.source import Kind
from arbormark.library.links import links
from arbormark.library.protected import refuse_protected
from arbormark.progress import Progress
from arbormark.tree import ROOT, Role
from arbormark_app.ui.delivery import mark_delivered
from arbormark_app.ui.dialogs.base import Dialog, choose_path
from arbormark_app.ui.session import Session
from arbormark_app.ui.text import tr, trn
from arbormark_app.ui.widgets import column, key_cap, label, named, row

_BROWSERS = {"chrome": "Chrome, Edge, Brave, Vivaldi, Opera", "firefox": "Firefox", "safari": "Safari"}


def export_bookmarks(parent: QWidget, session: Session) -> None:
    name = f"bookmarks-sorted-{date.today()}.html"
    choose_path(parent, tr("Export bookmarks"), lambda path: export_to(parent, session, path), save_as=name)


def export_to(parent: QWidget, session: Session, path: Path) -> None:
    def job(progress: Progress) -> tuple[int, dict[str, list[str]]]:
        progress.step(tr("Exporting"))
        library, tree = session.library, session.library.tree
        sources = {link.location for link in links(library, Kind.FILE, Kind.PROFILE)}
        if sources & {each.as_uri() for each in (path.resolve(), path.resolve().parent)}:
            raise ArbormarkError(
                tr("{path}: your bookmarks came from here, so choose another name.", path=path)
            )
        refuse_protected(path)
        count = export_html(tree, path, overwrite=True)  # the file chooser has asked
        mark_delivered(library, tree)
        return count, {browser: dropped_by_importer(tree, browser) for browser in _BROWSERS}

    def done(result: tuple[int, dict[str, list[str]]]) -> None:
        session.delivered.emit()
        NextSteps(parent, path, *result).choose(_likely_browser(session))

    session.write(job, done)


def _likely_browser(session: Session) -> str:
    """By the profile that is linked, or else by the roots that only one browser has."""
    linked = " ".join(link.name for link in session.links).lower()
    roles = {folder.role for folder in session.tree.subfolders(ROOT)}
    by_roots = "safari" if Role.READING_LIST in roles else "firefox" if Role.MENU in roles else "chrome"
    return next((browser for browser in _BROWSERS if browser in linked), by_roots)


def _steps(browser: str, count: int) -> list[str]:
    backup, importing, arrival = {
        "chrome": (
            tr("In the bookmark manager's menu, choose “Export bookmarks”."),
            tr("In the same menu, choose “Import bookmarks” and this file."),
            tr("They arrive in one new folder on the bookmarks bar, or fill the bar if it is empty."),
        ),
        "firefox": (
            tr("Under Bookmarks › Manage bookmarks › Import and Backup, choose “Backup”."),
            tr("In the same menu, choose “Import Bookmarks from HTML” and this file."),
            tr("They all arrive under Bookmarks Menu."),
        ),
        "safari": (
            tr("In the File menu, export your bookmarks."),
            tr("In the File menu, import this file."),
            tr("They arrive beside your old bookmarks."),
        ),
    }[browser]
    check = trn("Check that the {n} link is there.", "Check that all {n} links are there.", count)
    return [
        tr("Back up first. {how}", how=backup),
        f"{importing} {arrival}",
        check,
        tr("Only then delete your old folders: an import adds, and never replaces."),
    ]


class NextSteps(Dialog):
    def __init__(self, parent: QWidget, path: Path, count: int, dropped: dict[str, list[str]]) -> None:
        super().__init__(parent, tr("Exported"), 540)
        self._count, self._dropped = count, dropped
        self.browser = named(QComboBox(), tr("Your browser"))
        for key, names in _BROWSERS.items():
            self.browser.addItem(names, key)
        self.steps = [label(wrap=True) for _ in _steps("chrome", count)]
        for step in self.steps:
            step.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.losses = label(look="muted", wrap=True)
        self.browser.currentIndexChanged.connect(self._explain)
        self._explain()
        self.present(
            label(trn("{n} link exported", "{n} links exported", count), "title"),
            label(str(path), "muted", wrap=True),
            8,
            row(label(tr("To take them into")), self.browser, None),
            4,
            *(row(column(key_cap(str(n)), None), step, spacing=10) for n, step in enumerate(self.steps, 1)),
            4,
            self.losses,
            label(
                tr("File › Connect a browser spares you these steps: it sorts in place."), "muted", wrap=True
            ),
        )

    def choose(self, browser: str) -> None:
        self.browser.setCurrentIndex(self.browser.findData(browser))

    def _explain(self) -> None:
        browser = self.browser.currentData()
        for step, text in zip(self.steps, _steps(browser, self._count), strict=True):
            step.setText(text)
        self.losses.setText(
            " ".join(self._dropped[browser]) or tr("Its importer keeps everything in this file.")
        )
