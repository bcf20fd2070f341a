"""A table of changes, worded only as their rows come into view."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt

from arbormark.sync.browser.clashes import LeftAlone
from arbormark.sync.pending import Action, Operation, Pending
from arbormark_app.ui.browser.wording import describe, excuse
from arbormark_app.ui.tables import Index, RowsModel, StepsTable
from arbormark_app.ui.text import tooltip, tr
from arbormark_app.ui.theme import colours

_MOST_ROWS_SHOWN = 12
# What can lose something comes first.
_ORDER = (Action.REMOVE, Action.CREATE, Action.EDIT, Action.MOVE)


class ChangesModel(RowsModel[Operation | LeftAlone]):
    def __init__(
        self, waiting: Pending, operations: Sequence[Operation], left_alone: Sequence[LeftAlone]
    ) -> None:
        ranked = sorted(operations, key=lambda operation: _ORDER.index(operation.action))
        super().__init__(None, [*left_alone, *ranked], n_columns=3)
        self._waiting = waiting

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        entry, column = self.rows[index.row()], index.column()
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            cells = excuse(entry) if isinstance(entry, LeftAlone) else describe(entry, self._waiting)
            return cells[column] if role == Qt.ItemDataRole.DisplayRole else tooltip(*cells[1:])
        if role != Qt.ItemDataRole.ForegroundRole or column == 1:
            return None
        if column == 2:
            return colours().muted
        if isinstance(entry, LeftAlone):
            return colours().likely
        return {Action.REMOVE: colours().danger, Action.CREATE: colours().proposed}.get(
            entry.action, colours().muted
        )


class ChangesTable(StepsTable):
    def __init__(
        self, waiting: Pending, operations: Sequence[Operation], left_alone: Sequence[LeftAlone]
    ) -> None:
        super().__init__(tr("Changes"), ChangesModel(waiting, operations, left_alone), tr("New address"))
        self.horizontalHeader().hide()
        rows = min(max(len(operations) + len(left_alone), 2), _MOST_ROWS_SHOWN)
        self.setMinimumHeight(rows * self.verticalHeader().defaultSectionSize() + 4)

    def sizeHint(self) -> QSize:
        return self.minimumSize()
