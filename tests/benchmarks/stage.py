"""What the scripts that drive the real window share."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from tests.model import MODEL_FOLDER

QUERIES = ("d", "da", "dat", "data", "data b", "data ba")  # a search, as it is typed


@contextmanager
def fresh_home():
    """An empty home that holds the model, where no browser is found and no display is needed."""
    with tempfile.TemporaryDirectory() as name, patch.dict(os.environ):
        home = Path(name)
        (home / "cache").mkdir()
        (home / "cache" / "model").symlink_to(MODEL_FOLDER)
        os.environ.update(ARBORMARK_HOME=name, HOME=name, XDG_CONFIG_HOME=name)
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        yield home


@contextmanager
def person_at(source=None, library=None, size=(1280, 720)):
    from PySide6.QtWidgets import QApplication

    from arbormark_app.ui.app import application, open_window
    from tests.ui.driver import Driver

    QApplication.instance() or application()
    window = open_window(source, library)
    window.resize(*size)
    try:
        yield Driver(window)
    finally:
        window.close()
