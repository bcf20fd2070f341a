"""The Review tab: the suggestions by target folder, or else what to do next."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QSlider, QStackedWidget, QWidget

from arbormark.suggest.decisions import first_choices
from arbormark.suggest.plan import Grade
from arbormark_app.ui import filing
from arbormark_app.ui.lists.actions import ItemActions
from arbormark_app.ui.lists.item_list import ItemList
from arbormark_app.ui.lists.model import Heading
from arbormark_app.ui.review.arrangement import Arrangement
from arbormark_app.ui.review.chooser import Chooser
from arbormark_app.ui.review.summary import Summary
from arbormark_app.ui.text import tr, trn
from arbormark_app.ui.widgets import EmptyState, button, column, key_hints, label, named, row

_SMALL_PILE = 0.03  # of all items: below this, ask what else to sort


class ReviewPane(QStackedWidget):
    tidy_wanted = Signal()
    export_wanted = Signal()

    def __init__(self, commands: ItemActions) -> None:
        super().__init__()
        named(self, style="paper")
        self._session = session = commands.session
        self._arrangement = Arrangement()
        self._is_choosing = False
        self._wanted: int | None = None  # an item to show as soon as it has a suggestion
        self.list = ItemList(commands, tr("Suggestions"))
        self.summary = Summary(session, self.accept_all_sure, self.choose_folders)
        self.detail = named(QSlider(Qt.Orientation.Horizontal), tr("Number of new folders"))
        self.detail.setRange(-3, 3)
        self.detail.setPageStep(1)
        self.detail.setFixedWidth(100)
        self.detail.valueChanged.connect(session.planner.set_detail)
        self.suggestions = QWidget()
        self.suggestions.setLayout(column(self.summary, self.list, self._foot(), spacing=0))
        self.chooser = Chooser(session)
        self.chooser.finished.connect(self._chosen)
        self.chooser.tidy_wanted.connect(self.tidy_wanted)
        self.chooser.export_wanted.connect(self.export_wanted)
        self._resume = button(tr("Suggest folders"), session.planner.analyse, primary=True)
        self.waiting = EmptyState("", "", self._resume)
        for page in (self.waiting, self.suggestions, self.chooser):
            self.addWidget(page)
        self.setFocusProxy(self.list)
        session.plan_changed.connect(self._update)
        session.planner.busy_changed.connect(self._turn_page)

    def accept_all_sure(self) -> None:
        filing.accept(self._session, first_choices(self._session.plan.suggestions, Grade.SURE))

    def choose_folders(self) -> None:
        self._is_choosing = True
        self._turn_page()

    def welcome_import(self) -> None:
        session = self._session
        self._is_choosing = len(session.pile) < _SMALL_PILE * len(session.tree.items)
        self.list.is_engaged = False
        self._turn_page()

    def reveal_item(self, item_id: int) -> None:
        self._wanted, self._is_choosing = item_id, False
        self._update()

    def reveal_folder(self, folder_id: int, *, or_below: bool) -> bool:
        """Scroll to what waits for a folder, or else for its subfolders, and say whether anything does."""
        session, view = self._session, self.list
        numbers = {each.folder: n for n, each in enumerate(view.rows) if isinstance(each, Heading)}
        family = session.family(folder_id) if or_below else ()
        number = numbers.get(folder_id, min((numbers[key] for key in family if key in numbers), default=None))
        if number is not None:
            self._chosen()
            view.is_engaged = True
            view.choose(number)
            view.verticalScrollBar().setValue(number * view.painter.height)
        return number is not None

    def showEvent(self, event: QShowEvent) -> None:
        self.list.select_rows(())  # another pane may have chosen since
        self._update()
        self.list.adopt_selection()
        if not self.list.chosen:
            self.list.choose(self.list.currentIndex().row())

    def _foot(self) -> QWidget:
        keys = {"↵": tr("Accept"), "1–3": tr("Pick"), "R": tr("Reject"), "M": tr("Move")}
        hints = key_hints(keys)
        slider = (label(tr("Fewer"), "muted"), self.detail, label(tr("More new folders"), "muted"))
        foot = named(QFrame(), style="foot")
        foot.setLayout(layout := row(*hints, None, *slider, spacing=6))
        layout.setContentsMargins(22, 8, 22, 8)
        return foot

    def _chosen(self) -> None:
        self._is_choosing = False
        self._turn_page()

    def _update(self) -> None:
        if not self.isVisible():
            return
        session, view = self._session, self.list
        held = view.on_screen() if view.is_watched else range(0)
        view.show_rows(self._arrangement.rows(session.now, view.rows, held))
        self.summary.refresh()
        self._turn_page()
        if self._wanted is not None and (number := view.number_of(self._wanted)) is not None:
            self._wanted, view.is_engaged = None, True
            view.choose(number)
            view.setFocus()
        elif not view.is_watched:
            view.choose(1)

    def _turn_page(self) -> None:
        session, before = self._session, self.currentWidget()
        if self._is_choosing or not session.pile:
            self.setCurrentWidget(self.chooser)
        elif session.plan.suggestions:
            self.setCurrentWidget(self.suggestions)
            if before is not self.suggestions and self.isVisible():
                self.list.setFocus()
        else:
            count = trn("{n} to sort", "{n} to sort", len(session.pile))
            busy = session.planner.busy
            advice = tr("Learning how you file. Nothing moves until you accept it.")
            self.waiting.say(count, advice if busy else tr("Stopped before there were any suggestions."))
            self._resume.setVisible(not busy)
            self.setCurrentWidget(self.waiting)
