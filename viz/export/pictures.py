"""A step as PNG, SVG or PDF. Qt draws into memory, since it would not say why a write had failed."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PyQt6.QtCore import QBuffer, QMarginsF, QSize
from PyQt6.QtGui import QPageSize, QPainter, QPdfWriter
from PyQt6.QtSvg import QSvgGenerator

from viz.engine.errors import Progress, unwatched
from viz.engine.setup import Setup
from viz.export.detail import Detail, within_limit
from viz.export.drawing import Drawing, Frames, Look, title_of
from viz.export.figure import Figure
from viz.export.footnote import footnotes
from viz.export.formats import format_of
from viz.export.page import Page
from viz.export.pdf_packing import packed
from viz.export.svg_mending import mended
from viz.files.atomic import replacing
from viz.runs.explaining import sentence_of

PIXELS_PER_INCH = 96


def write_picture(
    path: Path, frames: Frames, setups: Sequence[Setup], look: Look, progress: Progress = unwatched
) -> None:
    form, drawing = format_of(path), drawing_of(look, setups, frames)

    def vectors(detail: Detail) -> bytes:
        progress(0.5)
        return (_svg if form == "svg" else _pdf)(drawing, frames, detail)

    with replacing(path) as temporary:
        temporary.write_bytes(_png(drawing, frames) if form == "png" else within_limit(vectors))
        progress(1.0)


def drawing_of(look: Look, setups: Sequence[Setup], frames: Frames) -> Drawing:
    return Figure(look, setups, frames) if look.plot else Page(look, setups)


def pdf_of(title: str, size: QPageSize, paint: Callable[[QPainter, QPdfWriter], None]) -> bytes:
    buffer = _buffer()
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("steplab")
    writer.setResolution(PIXELS_PER_INCH)
    writer.setPageSize(size)
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        paint(painter, writer)
    return packed(buffer.data().data())


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def _description(drawing: Drawing, frames: Frames) -> str:
    """So that even a lone plot can be made again, and its data credited."""
    return f"{sentence_of(frames[0])} {next(footnotes(frames, drawing.setups))}"


def _png(drawing: Drawing, frames: Frames) -> bytes:
    buffer = _buffer()
    image = drawing.image(frames)
    image.setText("Description", _description(drawing, frames))
    image.save(buffer, "PNG")
    return buffer.data().data()


def _pdf(drawing: Drawing, frames: Frames, detail: Detail) -> bytes:
    inches = drawing.rect.size() / PIXELS_PER_INCH
    size = QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch)
    return pdf_of(title_of(frames), size, lambda painter, _: drawing.paint_vectors(painter, frames, detail))


def _svg(drawing: Drawing, frames: Frames, detail: Detail) -> bytes:
    buffer = _buffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version cannot clip
    generator.setOutputDevice(buffer)
    generator.setResolution(PIXELS_PER_INCH)
    generator.setSize(QSize(*drawing.look.size))
    generator.setViewBox(drawing.rect)
    generator.setTitle(title_of(frames))
    generator.setDescription(_description(drawing, frames))
    with QPainter(generator) as painter:
        drawing.paint_vectors(painter, frames, detail)
    return mended(buffer.data().data().decode()).encode()
