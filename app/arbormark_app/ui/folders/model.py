"""The existing and the proposed folders as one Qt model."""

from collections import defaultdict

from PySide6.QtCore import QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel

from arbormark.tree import ROOT, Role
from arbormark_app.ui.folders.looks import folder_name
from arbormark_app.ui.session import Session
from arbormark_app.ui.text import tr

FOLDER_ID = Qt.ItemDataRole.UserRole


class FolderModel(QStandardItemModel):
    """Held in C++, since a tree view asks its model too often for Python. Only rows that changed are touched.

    The root stands for its own loose items, as the first row beside its subfolders.
    """

    grown = Signal(list)  # the ids of the rows just made or moved

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(0, 1, parent)
        self._session = session
        self._rows: dict[int, QStandardItem] = {}
        self._below: dict[int, list[int]] = {}
        self._titles: dict[int, str] = {}

    def index_of(self, folder_id: int) -> QModelIndex:
        return self._rows[folder_id].index() if folder_id in self._rows else QModelIndex()

    def update(self) -> None:
        below, titles = self._wanted()
        for parent, rows in self._below.items():
            if rows != below.get(parent):
                self._prune(parent, below.get(parent, []))
        self._rows = {key: self._rows.get(key) or _new_row(key) for key in titles}
        for key, _ in titles.items() - self._titles.items():
            self._name(key)
        # From the bottom up, so that a new branch is whole before the view hears of it.
        placed = set()
        for parent, wanted in reversed(below.items()):
            if wanted != self._below.get(parent):
                placed.update(self._grow(parent, wanted))
        for parent, wanted in below.items():
            if parent in placed and parent != ROOT:
                placed.update(wanted)
        self._below, self._titles = below, titles
        self.grown.emit(list(placed))

    def _wanted(self) -> tuple[dict[int, list[int]], dict[int, str]]:
        """Each folder's rows, parents first, and every title."""
        tree, folders = self._session.tree, self._session.folders()
        below: dict[int, list[int]] = defaultdict(list, {ROOT: [ROOT]})
        for folder in folders:
            below[folder.parent].append(folder.id)
        below[ROOT].sort(key=lambda key: key > 0 and tree.folder(key).role is Role.TRASH)
        return dict(below), {ROOT: ""} | {folder.id: folder.title for folder in folders}

    def _holder(self, parent: int) -> QStandardItem:
        return self.invisibleRootItem() if parent == ROOT else self._rows[parent]

    def _prune(self, parent: int, wanted: list[int]) -> None:
        """Take out the rows that are gone or out of order. A branch stays whole, to be put in elsewhere."""
        order, last = {key: row for row, key in enumerate(wanted)}, -1
        for key in list(rows := self._below[parent]):
            if order.get(key, -1) > last:
                last = order[key]
            else:
                self._holder(parent).takeRow(rows.index(key))
                rows.remove(key)

    def _grow(self, parent: int, wanted: list[int]) -> list[int]:
        """Returns the ids of the rows that it has put in."""
        holder, present = self._holder(parent), set(self._below.get(parent, ()))
        missing = {key: number for number, key in enumerate(wanted) if key not in present}
        for key, number in missing.items():
            holder.insertRow(number, [self._rows[key]])
        return list(missing)

    def _name(self, folder_id: int) -> None:
        name, row = folder_name(self._session, folder_id), self._rows[folder_id]
        row.setText(name)
        if folder_id < 0:
            row.setAccessibleText(tr("{path} (proposed)", path=name))


def _new_row(folder_id: int) -> QStandardItem:
    row = QStandardItem()
    row.setData(folder_id, FOLDER_ID)
    return row
