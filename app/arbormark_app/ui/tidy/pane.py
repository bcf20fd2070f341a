"""The kinds of finding, the findings of one kind, and the particulars of one."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSplitter,
    QStackedWidget,
    QWidget,
)

from arbormark.library.library import Author
from arbormark.tidy.duplicates import Copies
from arbormark.tidy.findings import Finding, Key, Kind, accept, dismiss
from arbormark.tidy.joins import Join
from arbormark.tidy.moves import Move
from arbormark.tree import Item
from arbormark_app.ui.folder_picker import pick_folder
from arbormark_app.ui.opening import open_item
from arbormark_app.ui.pages.reader import reader_of
from arbormark_app.ui.session import Session
from arbormark_app.ui.text import one_line, tr, trn
from arbormark_app.ui.tidy.details import Details
from arbormark_app.ui.tidy.finding_list import FindingList
from arbormark_app.ui.tidy.survey import Survey
from arbormark_app.ui.tidy.wording import headline, of_kind
from arbormark_app.ui.widgets import EmptyState, button, column, key_hints, label, named, row


class TidyPane(QStackedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        named(self, style="paper")
        self._session = session
        self.survey = Survey(session, self)
        self._kind: Kind | None = None
        self._turned: set[Key] = set()  # the person would keep the other folder

        self.kinds = named(QListWidget(), tr("Kinds of finding"), style="choices")
        self.kinds.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list = FindingList(session)
        self.details = Details(session, self._accept_choice, self._dismiss_choice, self._answer_otherwise)
        self._name, self._advice = label(look="title"), label(look="muted", wrap=True)
        self.accept_all = button("", lambda: self._accept(self.list.findings))
        self.check_links = self._link_checker()
        self.empty, self._work = EmptyState("", "", self._link_checker()), self._columns()
        self.addWidget(self.empty)
        self.addWidget(self._work)
        self.setFocusProxy(self.list)

        self.survey.changed.connect(self._show)
        self.survey.busy_changed.connect(self._turn_page)
        self.kinds.currentRowChanged.connect(self._turn_to_row)
        self.kinds.clicked.connect(lambda _: self.list.setFocus())
        self.list.chosen.connect(self._show_choice)
        self.list.accepted.connect(self._accept_choice)
        self.list.dismissed.connect(self._dismiss_choice)
        self.list.opened.connect(self._open_choice)

    def showEvent(self, event: QShowEvent) -> None:
        self.survey.refresh()
        if QGuiApplication.mouseButtons():  # the arrow keys, though, should go on through the tabs
            self.list.setFocus()

    def _link_checker(self) -> QWidget:
        checker = button(tr("Check links"), lambda: reader_of(self._session).check_links(self))
        if self._session.directory:
            checker.hide()
        return checker

    def _columns(self) -> QWidget:
        head, foot = named(QFrame(), style="bar"), named(QFrame(), style="foot")
        head.setLayout(column(row(self._name, None, self.accept_all), self._advice, margin=16, spacing=2))
        keys = {"↵": tr("Accept"), "D": tr("Dismiss for good"), "O": tr("Open")}
        hints = key_hints(keys)
        foot.setLayout(row(8, *hints, None, margin=8, spacing=6))
        left, middle = QWidget(), QWidget()
        left.setLayout(column(self.kinds, self.check_links, margin=10))
        middle.setLayout(column(head, self.list, foot, spacing=0))
        columns = QSplitter(childrenCollapsible=False, handleWidth=1)
        for part in (left, middle, self.details):
            columns.addWidget(part)
        columns.setStretchFactor(1, 1)
        columns.setSizes([200, 520, 290])
        return columns

    def _show(self) -> None:
        found = self.survey.found
        self.kinds.blockSignals(True)
        self.kinds.clear()
        for kind, findings in found.items():
            QListWidgetItem(f"{of_kind(kind).name}  ({len(findings):,})", self.kinds)
        self.kinds.setCurrentRow(list(found).index(self._kind) if self._kind in found else 0)
        self.kinds.blockSignals(False)
        self._turn_to_row(self.kinds.currentRow())
        self._turn_page()

    def _turn_to_row(self, index: int) -> None:
        kind = list(self.survey.found)[index] if index >= 0 else None
        findings = [
            each.reversed() if isinstance(each, Copies | Join) and each.key in self._turned else each
            for each in (self.survey.found[kind] if kind else ())
        ]
        self.list.show_findings(findings, from_top=kind is not self._kind)
        self._kind = kind
        if kind:
            wording = of_kind(kind)
            self._name.setText(wording.name)
            self._advice.setText(wording.advice)
            self.accept_all.setText(wording.all_at_once)
            self.accept_all.setVisible(bool(wording.all_at_once))

    def _turn_page(self) -> None:
        if self.survey.busy:
            self.empty.say(
                tr("Looking…"), tr("For duplicates, misfiled items, and folders to split or join.")
            )
        else:
            self.empty.say(tr("All tidy"), tr("No duplicates, misfiled items or empty folders were found."))
        before = self.currentWidget()
        self.setCurrentWidget(self._work if self.survey.found else self.empty)
        is_typing = isinstance(self.window().focusWidget(), QLineEdit)
        if before is self.empty and self.list.isVisible() and not is_typing:
            self.list.setFocus()

    def _show_choice(self) -> None:
        choice = self.list.choice()
        self.details.show_choice(choice)
        if self.list.hasFocus():
            self._session.select([each.subject.id for each in choice], self)

    def _accept_choice(self) -> None:
        if (findings := self.list.choice()) and self.details.accept.isEnabled():
            self._accept(findings)

    def _accept(self, findings: Sequence[Finding]) -> None:
        name = self._step_name(of_kind(findings[0].kind).verb, findings)
        self.survey.answer(name, accept, findings, Author.SUGGESTION)

    def _dismiss_choice(self) -> None:
        if findings := self.list.choice():
            self.survey.answer(self._step_name(tr("Dismiss"), findings), dismiss, findings, Author.PERSON)

    def _step_name(self, verb: str, findings: Sequence[Finding]) -> str:
        if len(findings) == 1:
            return tr(
                "{verb}: “{subject}”",
                verb=verb,
                subject=one_line(headline(self._session, findings[0])[0], 50),
            )
        return trn("{verb}: {n} finding", "{verb}: {n} findings", len(findings), verb=verb)

    def _answer_otherwise(self) -> None:
        match self.list.choice():
            case [Copies() | Join() as finding]:
                self._turned ^= {finding.key}
                self._turn_to_row(self.kinds.currentRow())
            case [Move() as finding]:
                pick_folder(self, self._session, lambda folder_id: self._accept([finding.to(folder_id)]))

    def _open_choice(self) -> None:
        match self.list.choice():
            case [Finding(subject=Item() as item)]:
                open_item(self._session, item)
