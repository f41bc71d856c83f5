"""What a drop or a paste brings."""

from pathlib import Path
from typing import NamedTuple

from PyQt6.QtCore import QMimeData


class Arrival(NamedTuple):
    files: tuple[Path, ...] = ()
    text: str = ""
    link: bool = False


def arrival_of(content: QMimeData | None) -> Arrival:
    if content is None:
        return Arrival()
    files = tuple(Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile())
    return Arrival(files, content.text(), content.hasUrls() and not files)
