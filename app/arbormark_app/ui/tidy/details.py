"""The particulars of the chosen finding, and the buttons that answer it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from arbormark.tidy.findings import Finding, Kind
from arbormark_app.ui.session import Session
from arbormark_app.ui.text import one_line, tooltip, tr, trn
from arbormark_app.ui.tidy.wording import headline, of_kind, other_way, particulars
from arbormark_app.ui.widgets import Part, ShortLabel, button, column, label, link, row

type Answer = Callable[[], object]


class Details(QWidget):
    def __init__(self, session: Session, accept: Answer, dismiss: Answer, other: Answer) -> None:
        super().__init__()
        self._session = session
        self.setAutoFillBackground(True)
        self.accept, self.dismiss = button("", accept, primary=True), button(tr("Dismiss"), dismiss)
        self.accept.setToolTip(tr("Enter"))
        self.dismiss.setToolTip(tr("Never show this again (D)"))
        self.other = link("", other)
        self._page = QScrollArea(widgetResizable=True)
        self._page.setAccessibleName(tr("About this finding"))
        self._page.setFrameShape(QFrame.Shape.NoFrame)
        self._page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        answers = column(row(self.accept, self.dismiss, None), row(self.other, None), margin=16)
        self.setLayout(column(self._page, answers, spacing=0))

    def show_choice(self, findings: Sequence[Finding]) -> None:
        parts: list[Part] = []
        if len(findings) == 1:
            parts.append(label(one_line(headline(self._session, findings[0])[0], 120), "heading", wrap=True))
            for section in particulars(self._session, findings[0]):
                if section.lines:
                    parts += [
                        10,
                        ShortLabel("section", one_line(section.heading)),
                        *map(_line, section.lines),
                    ]
        elif findings:
            parts.append(label(trn("{n} finding", "{n} findings", len(findings)), "heading"))
        page = QWidget()
        page.setLayout(column(*parts, None, margin=16, spacing=3))
        self._page.setWidget(page)
        self.dismiss.setEnabled(bool(findings))
        # Copies in different folders are often meant, so no sweep of a hand removes them all.
        self.accept.setEnabled(
            len(findings) == 1 or any(each.kind is not Kind.FILED_TWICE for each in findings)
        )
        if findings:
            self.accept.setText(of_kind(findings[0].kind).verb)
        self.other.setText(other_way(findings[0]) if len(findings) == 1 else "")
        self.other.setVisible(bool(self.other.text()))


def _line(text: str) -> QWidget:
    line = label(_breakable(one_line(text, 200)), wrap=True)
    line.setToolTip(tooltip(text) if len(text) > 200 else "")
    return line


def _breakable(text: str) -> str:
    """An address is one long word, and its end is often what tells two apart."""
    return " ".join(
        "\u200b".join(word) if len(word) > 30 and word.isascii() else word for word in text.split(" ")
    )
