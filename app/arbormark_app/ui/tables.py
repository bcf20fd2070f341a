"""What the lists and tables share."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSignalBlocker,
    Qt,
)
from PySide6.QtWidgets import QHeaderView, QTableView

from arbormark_app.ui.text import tooltip
from arbormark_app.ui.widgets import named

type Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
NO_PARENT = QModelIndex()


class RowsModel[R](QAbstractTableModel):
    """One row for each value of a sequence."""

    def __init__(self, parent: QObject | None, rows: Sequence[R] = (), n_columns: int = 1) -> None:
        super().__init__(parent)
        self.rows, self._n_columns = rows, n_columns

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else self._n_columns


class PaintedModel[R](RowsModel[R]):
    """For rows that their view paints. Their words are only for tooltips and screen readers."""

    def describe(self, row: R) -> Sequence[str]:
        raise NotImplementedError

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | None:
        if role not in (Role.DisplayRole, Role.AccessibleTextRole, Role.ToolTipRole) or not index.isValid():
            return None
        lines = self.describe(self.rows[index.row()])
        return tooltip(*lines) if role == Role.ToolTipRole else ", ".join(lines)


class StepsTable(QTableView):
    """What is about to be done: a verb, and two wide columns. A tree view would ask about every row."""

    def __init__(self, name: str, model: QAbstractTableModel, longest_verb: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        named(self, name, style="choices")
        model.setParent(self)
        self.setModel(model)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.setColumnWidth(0, self.fontMetrics().horizontalAdvance(longest_verb) + 28)
        for column in (1, 2):
            self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)


class PaintedList(QTableView):
    """A table of one column, because Qt's list view asks the model about every row, visible or not."""

    def __init__(self, name: str) -> None:
        super().__init__(showGrid=False)
        named(self, name, style="rows")
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)

    def keyboardSearch(self, _: str) -> None:
        """Off: letters are commands here, and a search would word every row."""

    def selected_spans(self) -> list[range]:
        """The runs of selected rows, from the top down."""
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        return sorted((range(span.top(), span.bottom() + 1) for span in spans), key=lambda span: span.start)

    def select_rows(self, numbers: Iterable[int]) -> None:
        """Without a signal, for which Qt would compare each old run with each new one."""
        runs: list[list[int]] = []
        for number in sorted(numbers):
            if runs and runs[-1][1] == number - 1:
                runs[-1][1] = number
            else:
                runs.append([number, number])
        # Unlike `index`, `createIndex` does not ask Python for the number of rows each time.
        selection, at = QItemSelection(), self.model().createIndex
        for first, last in runs:
            selection.select(at(first, 0), at(last, 0))
        with QSignalBlocker(self.selectionModel()):
            self.selectionModel().clearSelection()
            self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.Select)
        self.viewport().update()
