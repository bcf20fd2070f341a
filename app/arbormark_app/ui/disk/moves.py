"""A table of moves, and of those that are skipped."""

from collections.abc import Sequence

from PySide6.QtCore import Qt

from arbormark.sync.disk.layout import Step, Verb
from arbormark.sync.disk.preview import Preview, Skipped
from arbormark_app.ui.tables import Index, RowsModel, StepsTable
from arbormark_app.ui.text import one_line, tooltip, tr
from arbormark_app.ui.theme import colours


class MovesTable(StepsTable):
    def __init__(self, planned: Preview, rows: Sequence[Step | Skipped]) -> None:
        super().__init__(tr("Moves"), _Moves(planned, rows), tr("Remove empty"))
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setMinimumHeight(280)
        self.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )
        self.horizontalHeader().setHighlightSections(False)


class _Moves(RowsModel[Step | Skipped]):
    def __init__(self, planned: Preview, rows: Sequence[Step | Skipped]) -> None:
        super().__init__(None, rows, n_columns=3)
        self._label = planned.label

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        is_title = role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal
        return (tr("Step"), tr("From"), tr("To"))[section] if is_title else None

    def data(self, index: Index, role: int = 0) -> object:
        row = self.rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return one_line(self._cells(row)[index.column()])
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(*self._cells(row)[1:])
        if role == Qt.ItemDataRole.ForegroundRole and isinstance(row, Skipped):
            return colours().danger
        return None

    def _cells(self, row: Step | Skipped) -> tuple[str, str, str]:
        if isinstance(row, Skipped):
            return tr("Skip"), self._label(row.path), row.reason
        if row.verb is Verb.MAKE:
            return tr("New folder"), "", self._label(row.target)
        if row.verb is Verb.REMOVE:
            return tr("Remove empty"), self._label(row.source), ""
        return tr("Move"), self._label(row.source), self._label(row.target)
