"""Starts the window."""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QThread
from PySide6.QtWidgets import QApplication

from arbormark.places import default_library
from arbormark_app.ui.faults import explain, start_logging
from arbormark_app.ui.frame.window import MainWindow
from arbormark_app.ui.memory import manage_memory
from arbormark_app.ui.style import apply_style
from arbormark_app.ui.switching import wait_briefly


def run(source: Path | None, library: Path | None) -> int:
    app = application()
    window = open_window(source, library)
    start_logging()
    sys.excepthook = lambda kind, error, trace: window.complain(explain(error))
    return app.exec()


def application() -> QApplication:
    app = QApplication(["arbormark"])
    app.setApplicationName("Arbormark")
    app.setDesktopFileName("arbormark")
    apply_style(app)
    wait_briefly()
    # NumPy reads this when it is first imported. By default its threads leave the window no core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", str(max(QThread.idealThreadCount() - 1, 1)))
    manage_memory(app)
    return app


def open_window(source: Path | None, library: Path | None) -> MainWindow:
    window = MainWindow(library or default_library())
    window.show_library(window.home)
    if source:
        window.sources.open(source, library, may_ask=False)
    elif library is None:
        window.sources.resume_interrupted()
    window.show()
    return window
