"""The kinds of file that can be exported, and the sizes. No Qt."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from viz.engine.errors import InputError
from viz.engine.installation import is_bundle

PICTURES = {"png": "PNG picture", "svg": "SVG drawing", "pdf": "PDF document"}
FILMS = {"gif": "GIF animation", "mp4": "MP4 video"}
TRACES = {"csv": "CSV table", "json": "JSON"}
DEMOS = {"steplab": "steplab demo"}


class Size(NamedTuple):
    width: int
    height: int


PICTURE_SIZE, FILM_SIZE = Size(1920, 1080), Size(1280, 720)
SMALLEST, LARGEST = Size(480, 360), Size(7680, 7680)


def format_of(path: Path) -> str:
    """The suffix without its dot, if such a file can be written here."""
    form, known = path.suffix[1:].lower(), [*PICTURES, *FILMS, *TRACES, *DEMOS]
    if form not in known:
        raise InputError(f"Cannot tell what to write to {path}. Its name must end in one of: .{', .'.join(known)}.")
    require_encoder(form)
    return form


def require_encoder(form: str) -> None:
    if form != "mp4" or find_spec("av"):
        return
    if is_bundle():
        raise InputError("MP4 is not in this bundle of steplab. Export the film as a GIF, which can go on a slide.")
    raise InputError(
        'MP4 needs the video extra, "steplab[video]". Start with "uv run --no-dev --extra video steplab", or run '
        '"pip install av" in steplab\'s environment. GIF works without it.'
    )


def parse_size(text: str) -> Size:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*", text)
    if not match:
        raise InputError(f"--size takes WIDTHxHEIGHT, such as 1280x720, not {text}.")
    size = Size(int(match[1]), int(match[2]))
    if not all(least <= side <= most for least, side, most in zip(SMALLEST, size, LARGEST, strict=True)):
        raise InputError("--size must be from {}x{} to {}x{}, not {}x{}.".format(*SMALLEST, *LARGEST, *size))
    return size
