"""Works the window as a person would, through key, mouse and drop events."""

from time import sleep

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLabel, QLineEdit

from arbormark_app.ui.dragging import pack
from arbormark_app.ui.lists.model import Heading

PLAIN = Qt.KeyboardModifier.NoModifier
LEFT = Qt.MouseButton.LeftButton


def send_drag(widget, kind, point, data, modifiers=PLAIN):
    """One event of a drag. Returns whether the widget accepted it."""
    event = kind(QPointF(point), Qt.DropAction.MoveAction | Qt.DropAction.CopyAction, data, LEFT, modifiers)
    QApplication.sendEvent(widget, event)
    return event.isAccepted()


def drop_on(widget, point, data, modifiers=PLAIN):
    """Whether the widget took it."""
    send_drag(widget, QDragEnterEvent, point, data, modifiers)
    send_drag(widget, QDragMoveEvent, point, data, modifiers)
    return send_drag(widget, QDropEvent, point, data, modifiers)


class Driver:
    def __init__(self, window):
        self.window = window

    @property
    def session(self):
        return self.window.session

    @property
    def bench(self):
        return self.window.bench

    @property
    def list(self):
        """The one on show."""
        return self.bench.browse.list if self.bench.browse.isVisible() else self.bench.review.list

    def headings(self):
        return [row for row in self.list.rows if isinstance(row, Heading)]

    def settle(self):
        quiet_turns = 0
        for _ in range(60_000):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            quiet_turns = 0 if self.window.busy else quiet_turns + 1
            if quiet_turns == 3:
                return
            sleep(0.002)
        raise TimeoutError("the window never came to rest")

    def dialog(self):
        (dialog,) = (each for each in self.window.findChildren(QDialog) if each.isVisible())
        return dialog

    def texts(self, widget=None):
        return [each.text() for each in (widget or self.window).findChildren(QLabel) if each.isVisible()]

    def button(self, text, within=None):
        """The one with this text or accessible name."""
        buttons = (within or self.window).findChildren(QAbstractButton)
        return next(
            b for b in buttons if b.isVisible() and text in (b.text().replace("&", ""), b.accessibleName())
        )

    def press(self, text, within=None):
        QTest.mouseClick(self.button(text, within), LEFT)
        self.settle()

    def keys(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(self.focus(), sequence)
            self.settle()

    def type(self, text):
        QTest.keyClicks(self.focus(), text)
        self.settle()

    def menu(self, text):
        menus = [self.window.menuBar()]
        for menu in menus:
            for action in menu.actions():
                if submenu := action.menu():
                    submenu.aboutToShow.emit()
                    menus.append(submenu)
                elif action.text().replace("&", "") == text:
                    action.trigger()
                    return self.settle()
        raise LookupError(text)

    def choose_file(self, path):
        dialog = self.dialog()
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def cell(self, row):
        number = self.list.number_of(row)
        self.list.scrollTo(self.list.model().index(number, 0))
        return self.list.cell(number)

    def click_row(self, row, modifiers=PLAIN, button=None):
        cell = self.cell(row)
        point = self.list.painter.buttons(row, cell)[button].center() if button else cell.center()
        QTest.mouseClick(self.list.viewport(), LEFT, modifiers, point)
        self.settle()

    def pick_up(self, row):
        """Press on a row and pull until a drag begins. Without a display it ends there."""
        start, viewport = self.cell(row).center(), self.list.viewport()
        QTest.mousePress(viewport, LEFT, PLAIN, start)
        for pulled in range(4, 24, 4):
            QTest.mouseMove(viewport, start - QPoint(pulled, 0))
        QTest.mouseRelease(viewport, LEFT, PLAIN, start - QPoint(pulled, 0))

    def click_folder(self, folder_id):
        QTest.mouseClick(self.bench.folders.viewport(), LEFT, PLAIN, self.folder_point(folder_id))
        self.settle()

    def drag_to_folder(self, folder_id, dragged=None, modifiers=PLAIN):
        """By default, what is selected in the list."""
        folders, data = self.bench.folders, pack(dragged or self.list.dragged())
        taken = drop_on(folders.viewport(), self.folder_point(folder_id), data, modifiers)
        self.settle()
        return taken

    def folder_point(self, folder_id):
        folders = self.bench.folders
        index = folders.model().index_of(folder_id)
        folders.scrollTo(index)
        return folders.visualRect(index).center()

    def focus(self):
        top = QApplication.activeModalWidget() or self.window
        top.activateWindow()
        assert QTest.qWaitForWindowActive(top)
        return top.focusWidget() or top
