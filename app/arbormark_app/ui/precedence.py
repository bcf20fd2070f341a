"""Lets the GUI thread go first. Python shares its time evenly, so each busy worker would slow a repaint."""

import time
from functools import cache
from threading import Event

from PySide6.QtCore import QCoreApplication, QObject, QTimer

_LONGEST_SECONDS = 0.25  # the GUI thread may itself be waiting for a worker
_GRACE_MS = 3  # for the repaints and timers that its work has set off


class Precedence(QObject):
    def __init__(self) -> None:
        super().__init__(QCoreApplication.instance())
        self._released, self._deadline = Event(), 0.0
        self._turn = QTimer(self, singleShot=True, interval=0)
        self._grace = QTimer(self, singleShot=True, interval=_GRACE_MS)
        self._turn.timeout.connect(self._grace.start)
        self._grace.timeout.connect(self._release)

    def claim(self) -> None:
        """On the GUI thread. It holds until the event loop has come round, and a moment longer."""
        self._deadline = time.monotonic() + _LONGEST_SECONDS
        self._released.clear()
        self._grace.stop()
        self._turn.start()

    def give_way(self) -> None:
        """On a worker."""
        if not self._released.is_set():
            self._released.wait(self._deadline - time.monotonic())

    def _release(self) -> None:
        self._released.set()


precedence = cache(Precedence)
