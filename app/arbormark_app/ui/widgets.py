"""Small widgets that every pane shares. None of them reads its text as HTML."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from arbormark_app.ui.drawing import write
from arbormark_app.ui.text import tr

type Look = Literal["", "display", "title", "lead", "heading", "section", "strong", "muted", "note"]
type Part = QWidget | QLayout | int | None  # a number is a gap, and None takes up the slack


def label(text: str = "", look: Look = "", *, wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("look", look)
    widget.setWordWrap(wrap)
    return widget


def button(text: str, clicked: Callable[[], object], *, primary: bool = False) -> QPushButton:
    widget = QPushButton(text)
    widget.setProperty("primary", primary)
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: clicked())
    return widget


def row(*parts: Part, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def ask(
    parent: QWidget, question: str, answers: dict[str, Callable[[], object]], *, is_final: bool = False
) -> None:
    """Put a question without blocking. `Enter` gives the first answer or, where that is final, cancels."""
    box = _message_box(parent, question)
    for text, answer in answers.items():
        choice = box.addButton(text, QMessageBox.ButtonRole.AcceptRole)
        choice.clicked.connect(lambda _=False, answer=answer: answer())
        box.setDefaultButton(box.defaultButton() or choice)
    cancel = box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
    if is_final:
        box.setDefaultButton(cancel)
    box.open()


def tell(parent: QWidget, sentence: str) -> None:
    box = _message_box(parent, sentence)
    box.addButton(tr("OK"), QMessageBox.ButtonRole.AcceptRole)
    box.open()


def _message_box(parent: QWidget, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


class EmptyState(QWidget):
    """Stands in for a pane with nothing to show, and says what to do next."""

    def __init__(self, heading: str = "", advice: str = "", *buttons: QWidget) -> None:
        super().__init__()
        self.heading, self.advice = label(heading, "title", wrap=True), label(advice, "muted", wrap=True)
        for text in (self.heading, self.advice):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(None, self.heading, self.advice, 8, row(None, *buttons, None), None, margin=32))

    def say(self, heading: str, advice: str) -> None:
        self.heading.setText(heading)
        self.advice.setText(advice)


class ShortLabel(QLabel):
    """One line that ends in an ellipsis where there is no room, instead of widening its pane."""

    def __init__(self, look: Look = "", text: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("look", look)
        self.setText(text)

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            colour = self.palette().color(self.foregroundRole())
            write(painter, self.contentsRect().adjusted(0, 0, 2, 0), self.text(), colour, self.font())


def link(text: str, clicked: Callable[[], object]) -> QPushButton:
    widget = button(text, clicked)
    widget.setFlat(True)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    return widget


def key_cap(key: str) -> QLabel:
    cap = label(key)
    cap.setObjectName("key")
    cap.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return cap


def key_hints(meanings: dict[str, str]) -> list[Part]:
    return [part for key, text in meanings.items() for part in (key_cap(key), label(text, "muted"), 6)]


class Card(QPushButton):
    """A button that holds a layout of labels."""

    def __init__(self, name: str, content: QLayout, clicked: Callable[[], object]) -> None:
        super().__init__()
        named(self, name, style="card")
        self._content = content
        self.setLayout(content)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.clicked.connect(lambda: clicked())

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._content.minimumSize()


def picture(image: QIcon, size: int = 18) -> QLabel:
    widget = QLabel()
    widget.setPixmap(image.pixmap(size))
    widget.setFixedSize(size, size)
    return widget


def named[W: QWidget](widget: W, name: str = "", *, style: str = "") -> W:
    """`name` is what a screen reader says, and `style` picks the widget's rule in our style sheet."""
    widget.setAccessibleName(name)
    widget.setObjectName(style)
    return widget
