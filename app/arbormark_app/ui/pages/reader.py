"""Fetches a session's pages in the background, and has the suggestions follow as they arrive."""

import math
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from arbormark.errors import ArbormarkError
from arbormark.pages.cache import TextCache
from arbormark.pages.stored import links_in, page_titles
from arbormark.progress import Progress
from arbormark.settings import Settings, change_settings, load_settings
from arbormark_app.ui.pages import titles
from arbormark_app.ui.session import Session
from arbormark_app.ui.text import tr
from arbormark_app.ui.widgets import ask

if TYPE_CHECKING:
    from arbormark.pages.fetching import Tally

# Each new analysis costs more and changes less, so the time between them doubles.
_FIRST_UPDATE_MS, _LONGEST_UPDATE_MS = 3000, 120_000
_AFTER_EDIT_MS = 500
_permissions = attrgetter("fetch_pages", "allow_private")


class PageReader(QObject):
    settings_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.settings = _settings()
        self._session = session
        self._runner = session.runner()
        self._is_automatic = False
        self._was_interrupted = False  # then only the person starts it again
        self._has_noticed = False  # the last run has said something itself
        self._tried: set[str] = set()
        self._arrived = self._learned = 0  # pages with text; the worker counts the first
        self._has_news = False  # set by the worker too
        self._update = QTimer(self)
        self._update.timeout.connect(self._update_if_idle)
        self._after_edit = QTimer(self, singleShot=True, interval=_AFTER_EDIT_MS)
        self._after_edit.timeout.connect(self._catch_up)
        self._runner.busy_changed.connect(self._busy_changed)
        self._runner.noticed.connect(self._note_notice)
        session.tree_changed.connect(self._after_edit.start)
        self._load_titles()

    @property
    def busy(self) -> bool:
        return self._runner.busy

    def follow_links(self) -> None:
        """From now on, read every link that is due, provided that the person has agreed."""
        self._is_automatic = True
        self._read_new_links()

    def answer(self, agrees: bool) -> None:
        """The person's answer to the question, which is kept."""
        change_settings(fetch_pages=agrees)
        self.reload_settings()

    def reload_settings(self) -> None:
        before, self.settings = self.settings, _settings()
        if _permissions(before) == _permissions(self.settings):
            return
        if self.settings.fetch_pages and self._is_automatic:
            self._fetch(everything=True)
        else:
            self._runner.cancel()
        self.settings_changed.emit()

    def read_pages(self, parent: QWidget) -> None:
        def agreed() -> None:
            self.answer(True)
            if not self._is_automatic:
                self._fetch(everything=True)

        if self.settings.fetch_pages:
            self._fetch(everything=True)
        else:
            ask(parent, question(), {tr("Read the pages"): agreed})

    def check_links(self, parent: QWidget) -> None:
        """A yes to this question holds for this one check."""
        from arbormark.pages.fetching import HEALTH_MAX_AGE

        check = partial(self._fetch, everything=True, max_age=HEALTH_MAX_AGE)
        if self.settings.fetch_pages:
            check()
        else:
            text = tr("Check the links now? Each site will see a request from this computer.")
            ask(parent, text, {tr("Check the links"): check})

    def forget_pages(self) -> None:
        """Stop, and delete all cached text."""

        def forgotten(_: None) -> None:
            titles.by_address.clear()
            self._session.noticed.emit(tr("The text of all pages is deleted."))
            self._session.texts_changed.emit()
            self._session.planner.analyse()

        if self.settings.fetch_pages:
            self.answer(False)
        self._runner.discard()
        self._runner.queue(lambda _: TextCache().clear(), forgotten)

    def _catch_up(self) -> None:
        self.reload_settings()  # another window may have withdrawn the agreement
        self._load_titles()
        self._read_new_links()

    def _read_new_links(self) -> None:
        if self._is_automatic and self.settings.fetch_pages and not self._session.directory:
            if self.busy:
                self._after_edit.start()
            elif not self._was_interrupted:
                self._fetch(everything=False)

    def _fetch(self, *, everything: bool, max_age: float = math.inf) -> None:
        tree, allow_private = self._session.tree, self.settings.allow_private

        def job(progress: Progress) -> bool:
            from arbormark.pages.fetching import fetch_urls

            urls = [url for url in links_in(tree) if everything or url not in self._tried]
            self._tried.update(urls)
            report = self._reporter(progress)
            tally = fetch_urls(urls, progress, allow_private=allow_private, max_age=max_age, report=report)
            return tally.total > 0

        def finished(has_fetched: bool) -> None:
            self._was_interrupted, self._has_news = False, self._has_news or has_fetched
            if everything and not has_fetched and not self._has_noticed:
                self._session.noticed.emit(tr("Every page that may be read is up to date."))

        self._was_interrupted, self._has_noticed = True, False
        self._runner.start(job, finished)

    def _reporter(self, progress: Progress) -> Callable[[Tally], None]:
        earlier = self._arrived

        def report(tally: Tally) -> None:
            self._arrived, self._has_news = earlier + tally.with_text, True
            progress.step(_caption(tally), tally.done, tally.total)

        return report

    def _note_notice(self) -> None:
        self._has_noticed = True

    def _busy_changed(self, busy: bool) -> None:
        if busy:
            self._update.start(_FIRST_UPDATE_MS)
        else:
            self._update.stop()
            self._take_news()

    def _update_if_idle(self) -> None:
        if not self._session.planner.busy:
            if self._learned != self._arrived:
                self._update.start(min(2 * self._update.interval(), _LONGEST_UPDATE_MS))
            self._take_news()

    def _take_news(self) -> None:
        if self._has_news:
            self._has_news = False
            self._load_titles(always_announce=True)
        if self._learned != self._arrived:
            self._learned = self._arrived
            self._session.planner.analyse()

    def _load_titles(self, *, always_announce: bool = False) -> None:
        def take(found: dict[str, str]) -> None:
            is_new = not found.items() <= titles.by_address.items()
            titles.by_address.update(found)
            if is_new or always_announce:
                self._session.texts_changed.emit()

        tree = self._session.tree
        self._session.reader.queue(lambda _: page_titles(tree.items), take)


def reader_of(session: Session) -> PageReader:
    return session.findChild(PageReader) or PageReader(session)


def question() -> str:
    return tr(
        "Read your links' pages for better suggestions? Each site will see a request from this computer."
    )


def _caption(tally: Tally) -> str:
    caption = tr("Reading pages: {done:,} of {total:,}", done=tally.done, total=tally.total)
    if (left := tally.seconds_left) is None:
        return caption
    if left < 60:
        return tr("{caption}, about {n} s left", caption=caption, n=math.ceil(left))
    return tr("{caption}, about {n} min left", caption=caption, n=round(left / 60))


def _settings() -> Settings:
    """Unreadable settings agree to nothing. The analysis reports them."""
    try:
        return load_settings()
    except ArbormarkError:
        return Settings(fetch_pages=False)
