"""When the window's process frees memory, and how much of it goes back to the system."""

import gc

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from arbormark_app.heap import return_freed_memory, share_one_heap

_COLLECT_MS = 250  # a collection stalls for a share of the time in which the workers made objects
_FREE_AFTER_MS = 50


def manage_memory(app: QApplication) -> None:
    """Once, before any worker starts."""
    share_one_heap()
    # A Qt object that the collector frees on a worker thread crashes, so only this thread collects.
    gc.disable()
    gc.freeze()
    collector = QTimer(app, interval=_COLLECT_MS)
    collector.timeout.connect(lambda: gc.collect(1))
    collector.start()
    app.applicationStateChanged.connect(_clean_up_unseen)


def free_later(large: object) -> None:
    """Freeing a plan or an analysis takes as long as showing the next, so it gets a turn of its own."""
    QTimer.singleShot(_FREE_AFTER_MS, [large].clear)


def _clean_up_unseen(state: Qt.ApplicationState) -> None:
    """A thorough cleaning would be felt, so it waits until the person turns to another application."""
    if state != Qt.ApplicationState.ApplicationActive:
        gc.collect()
        return_freed_memory()
