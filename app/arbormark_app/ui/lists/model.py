"""The rows of a list: nodes by id, with headings between them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, Qt

from arbormark.suggest.plan import Grade, Suggestion
from arbormark.tree import Item
from arbormark_app.ui.session import Session
from arbormark_app.ui.tables import NO_PARENT, Index, PaintedModel
from arbormark_app.ui.text import one_line, site_of, title_of, tr

_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


@dataclass(unsafe_hash=True, slots=True)  # a frozen one takes three times as long to make
class Heading:
    """Stands above the items suggested for one folder. It stays the same row while they come and go."""

    place: Hashable
    folder: int | None = field(compare=False)
    items: Sequence[int] = field(compare=False)


type Row = int | Heading


def grade_name(grade: Grade) -> str:
    return {Grade.SURE: tr("Sure"), Grade.LIKELY: tr("Likely"), Grade.UNSURE: tr("Unsure")}[grade]


def target_of(suggestion: Suggestion) -> int | None:
    return suggestion.candidates[0].folder if suggestion.candidates else None


class RowModel(PaintedModel[Row]):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session

    def replace(self, rows: Sequence[Row]) -> None:
        """Without a reset, which would end a click or a drag that is under way."""
        old, new = len(self.rows), len(rows)
        if new > old:
            self.beginInsertRows(NO_PARENT, old, new - 1)
            self.rows = [*self.rows, *rows[old:]]
            self.endInsertRows()
        elif new < old:
            self.beginRemoveRows(NO_PARENT, new, old - 1)
            self.rows = self.rows[:new]
            self.endRemoveRows()
        self.rows = rows
        if rows:
            self.dataChanged.emit(self.index(0, 0), self.index(new - 1, 0))

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS if index.isValid() else Qt.ItemFlag.NoItemFlags

    def describe(self, row: Row) -> list[str]:
        session = self._session
        if isinstance(row, Heading):
            if row.folder is None or not session.has_folder(row.folder):
                return [tr("No folder fits yet")]
            return [session.path(row.folder), *([tr("Proposed folder")] if row.folder < 0 else [])]
        node = session.tree.nodes.get(row)
        if not isinstance(node, Item):
            return [one_line(node.title) or tr("Separator")] if node else []
        lines = [title_of(node), site_of(node)]
        if (suggestion := session.suggestions.get(row)) and (target := target_of(suggestion)) is not None:
            lines.append(f"{grade_name(suggestion.grade)}: {session.path(target)}")
        return lines
