"""Our line icons in any colour, and the pictures that stand for links."""

import base64
import binascii
from functools import cache, lru_cache

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QColor, QIcon, QImageReader, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from arbormark_resources import FOLDER

_NEUTRAL = "#7c8781"  # reads on light and on dark
_LARGEST = 512  # pixels a side, for a bookmark's icon
_SIZES = (18, 36, 72)


def icon(name: str, colour: QColor | None = None) -> QIcon:
    return _drawn(name, colour.name() if colour else _NEUTRAL)


def app_icon() -> QIcon:
    return QIcon(str(FOLDER / "icons" / "arbormark.svg"))


@cache
def _source(name: str) -> bytes:
    return (FOLDER / "icons" / f"{name}.svg").read_bytes()


@lru_cache(maxsize=1024)
def _drawn(name: str, colour: str) -> QIcon:
    renderer = QSvgRenderer(_source(name).replace(b"#000", colour.encode()))
    drawn = QIcon()
    for size in _SIZES:
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        drawn.addPixmap(pixmap)
        drawn.addPixmap(pixmap, QIcon.Mode.Selected)
    return drawn


@lru_cache(maxsize=512)
def favicon(data_uri: str) -> QIcon | None:
    """The icon that came with a bookmark. Only PNG and ICO are decoded, and nothing is ever fetched."""
    try:
        data = base64.b64decode(data_uri.partition(";base64,")[2].encode())
    except binascii.Error:
        return None
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    if (
        reader.format().data() not in (b"png", b"ico")
        or max(reader.size().width(), reader.size().height()) > _LARGEST
    ):
        return None
    image = reader.read()
    if image.isNull():
        return None
    return QIcon(QPixmap.fromImage(image.scaled(48, 48, mode=Qt.TransformationMode.SmoothTransformation)))
