"""The picture as an SVG or PNG file."""

from collections.abc import Callable
from math import ceil
from pathlib import Path

import numpy as np
from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from arbormark.atomic import atomic_write
from arbormark_app.ui.dendrogram.canvas import frame_for
from arbormark_app.ui.dendrogram.frame import Frame
from arbormark_app.ui.dendrogram.labels import Labels
from arbormark_app.ui.dendrogram.layout import Layout
from arbormark_app.ui.dendrogram.legend import arrange_legend, legend_height, paint_legend
from arbormark_app.ui.dendrogram.row_painter import paint
from arbormark_app.ui.dendrogram.scene import Ink, Marks
from arbormark_app.ui.text import tr

_WIDTH = 1000
_TALLEST = 12_000  # picture viewers give up not far beyond twice this
_PNG_SCALE = 2


def page_for(layout: Layout, ink: Ink, zoom: float) -> Frame:
    """Every row, at the window's zoom or as near to it as a picture can hold."""
    full_height = frame_for(layout, ink, 1, _WIDTH).height
    return frame_for(layout, ink, min(zoom, 1, _TALLEST / full_height), _WIDTH)


def save_picture(path: Path, page: Frame, labels: Labels, ink: Ink, marks: Marks, dpi: int) -> None:
    """The suffix chooses the format, and the file is replaced.

    `dpi` is the screen's, for which the fonts were measured.
    """
    legend = arrange_legend(labels.contents, ink, page.width, most_lines=8)
    size = QSize(ceil(page.width), ceil(page.height) + legend_height(legend))

    def draw(painter: QPainter) -> None:
        paint(painter, page, labels, ink, marks, 0, page.height)
        painter.translate(0, page.height)
        paint_legend(painter, legend, ink)

    buffer = QBuffer()
    (_as_svg if path.suffix.lower() == ".svg" else _as_png)(buffer, size, ink.scheme.paper, dpi, draw)
    with atomic_write(path, overwrite=True) as file:
        file.write(buffer.data().data())


def _as_svg(buffer: QBuffer, size: QSize, paper: QColor, dpi: int, draw: Callable[[QPainter], None]) -> None:
    svg = QSvgGenerator()
    svg.setOutputDevice(buffer)
    svg.setTitle(tr("Dendrogram"))
    svg.setResolution(dpi)
    svg.setSize(size)
    svg.setViewBox(QRect(0, 0, size.width(), size.height()))
    with QPainter(svg) as painter:
        painter.fillRect(svg.viewBox(), paper)
        draw(painter)


def _as_png(buffer: QBuffer, size: QSize, paper: QColor, dpi: int, draw: Callable[[QPainter], None]) -> None:
    width, height = size.width() * _PNG_SCALE, size.height() * _PNG_SCALE
    pixels = np.full((height, width), paper.rgb(), np.uint32)  # Qt would hold up the window while it fills
    image = QImage(pixels.data, width, height, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_PNG_SCALE)
    with QPainter(image) as painter:
        draw(painter)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
