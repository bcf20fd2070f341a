"""Keeps the findings up to date with a session, while someone is looking."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from arbormark.library.draft import Draft
from arbormark.library.library import Author
from arbormark.tidy.findings import Finding, Key, Kind
from arbormark.tidy.inspection import inspect_content, inspect_tree, open_findings
from arbormark.tidy.links import find_broken_links, health_of
from arbormark_app.ui.pages.reader import reader_of
from arbormark_app.ui.session import Session

type Answer = Callable[[Draft, Sequence[Finding]], None]


class Survey(QObject):
    """The quick checks run after every edit. The slow ones are only sifted then, and run again on news."""

    changed = Signal()
    busy_changed = Signal()

    def __init__(self, session: Session, pane: QWidget) -> None:
        super().__init__(pane)
        self.found: dict[Kind, list[Finding]] = {}
        self._session, self._pane = session, pane
        self._sifter, self._judge, self._linker = session.runner(), session.runner(), session.runner()
        # Kept whole while the person works through them, so that an undo brings one back.
        self._by_content: list[Finding] = []
        self._by_fetch: Sequence[Finding] = []
        self._has_new_analysis = self._has_new_pages = True
        self._answered: set[Key] = set()  # their edits are under way
        self._workers = (self._sifter, self._judge, self._linker, session.planner)
        for worker in self._workers:
            worker.busy_changed.connect(self.busy_changed)
        session.tree_changed.connect(self.refresh)
        session.analysis_changed.connect(self._note_analysis)
        session.texts_changed.connect(self._note_pages)

    @property
    def busy(self) -> bool:
        return any(worker.busy for worker in self._workers)

    def refresh(self) -> None:
        if not self._pane.isVisible():
            return
        tree, analysis = self._session.tree, self._session.analysis
        slow = [*self._by_content, *self._by_fetch]
        self._sifter.start(lambda _: open_findings(tree, [*inspect_tree(tree), *slow]), self._take)
        if self._has_new_analysis and analysis is not None:
            self._has_new_analysis = False
            self._judge.start(lambda progress: inspect_content(analysis, progress), self._take_content)
        if self._has_new_pages:
            self._has_new_pages, private = False, reader_of(self._session).settings.allow_private
            self._linker.start(
                lambda _: find_broken_links(tree, health_of(tree, allow_private=private)), self._take_links
            )

    def answer(self, label: str, answer: Answer, findings: Sequence[Finding], author: Author) -> None:
        """The findings go at once, so that the next key already meets the next one."""
        keys = {finding.key for finding in findings}
        self._session.edit(label, lambda draft: answer(draft, findings), author)
        self._answered |= keys
        self._take(self.found)

        def landed() -> None:
            self._answered -= keys
            self.refresh()

        self._session.after_edits(landed)

    def _note_analysis(self) -> None:
        self._has_new_analysis = self._has_new_pages = True
        self.refresh()

    def _note_pages(self) -> None:
        self._has_new_pages = True
        self.refresh()

    def _take_content(self, findings: list[Finding]) -> None:
        """Those on the screen keep their order, and new ones come after them."""
        order = {finding.key: index for index, finding in enumerate(self._by_content)}
        self._by_content = sorted(findings, key=lambda finding: order.get(finding.key, len(order)))
        self.refresh()

    def _take_links(self, findings: Sequence[Finding]) -> None:
        if findings or self._by_fetch:
            self._by_fetch = findings
            self.refresh()

    def _take(self, found: dict[Kind, list[Finding]]) -> None:
        waiting = {kind: [f for f in held if f.key not in self._answered] for kind, held in found.items()}
        self.found = {kind: held for kind, held in waiting.items() if held}
        self.changed.emit()
