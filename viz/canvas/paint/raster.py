"""Millions of points as an image, in which shade shows density and colour shows class.

Binning the points costs tens of milliseconds, but depends on the view alone. Each pixel keeps one of its
points, chosen at random, so recolouring touches pixels and not points, and no class is always on top.
"""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtGui import QImage, QPainter

from algorithms.arrays import Floats, Integers
from viz.canvas.paint.view import Ranges, Same, View
from viz.canvas.style import TEXT, Style

_SHADES = 32
_CHUNK = 32_768
_SECONDS_BETWEEN_BINNINGS = 0.5  # during a pan or zoom, when there are frames to draw as well
_CROWDED = 400_000  # below this many points, each is spread over its neighbouring pixels too


class Cloud(NamedTuple):
    """The points in a fixed random order, about their middle, in single precision."""

    rows: NDArray[np.int32]
    xy: NDArray[np.float32]
    middle: Floats
    unit: Floats


class Bins(NamedTuple):
    source: Same
    cloud: Cloud
    ranges: Ranges
    size: tuple[int, int]
    lit: Integers  # the pixels that show anything
    rows: Integers  # the point that each takes its colour from
    shades: Integers


def paint_raster(
    painter: QPainter,
    view: View,
    key: str,
    x: Floats,
    y: Floats,
    classes: Integers | None,
    inks: tuple[str, ...],
) -> None:
    kept, source = view.cache(("raster", key)), Same(x, y)
    bins = _newest_bins(view, kept, source, x, y)
    if (
        bins
        and bins.source == source
        and kept.get("content") != (content := (Same(bins.lit, classes), inks, view.style))
    ):
        if kept.get("coloured") is not bins:
            kept.update(coloured=bins, pixels=np.zeros(bins.size[::-1], np.uint32), colours=None)
        _recolour(kept, bins, classes, _colours(view.style, inks))
        kept["content"] = content
    if "coloured" in kept:
        # While a new view is being binned, the last image is stretched to fit it.
        image = QImage(kept["pixels"].data, *kept["coloured"].size, QImage.Format.Format_ARGB32_Premultiplied)  # type: ignore[call-overload]
        view.stretch(painter, image if view.live else image.copy(), kept["coloured"].ranges)


def _recolour(kept: dict[str, Any], bins: Bins, classes: Integers | None, colours: NDArray[np.uint32]) -> None:
    """Rewrites only the pixels whose class has changed, since most steps change few."""
    shown = np.zeros(len(bins.rows), np.uint8) if classes is None else classes.take(bins.rows, mode="wrap")
    stale = np.flatnonzero(shown != kept["shown"]) if kept["colours"] is colours else slice(None)
    shades = shown[stale] * np.intp(_SHADES) + bins.shades[stale]
    kept["pixels"].ravel()[bins.lit[stale]] = colours.take(shades, mode="clip")
    kept.update(shown=shown, colours=colours)


def _newest_bins(view: View, kept: dict[str, Any], source: Same, x: Floats, y: Floats) -> Bins | None:
    job: Future[Bins] | None = kept.get("job")
    if job and job.done():
        kept["bins"] = job.result()
        job = kept["job"] = None
    bins: Bins | None = kept.get("bins")
    grain = max(round(view.pixel_ratio / 1.5), 1)  # in a large picture, a point of one pixel would be lost
    fineness = (1 if view.live else view.pixel_ratio / grain) / view.style.scale
    size = round(view.area.width() * fineness), round(view.area.height() * fineness)
    if bins and (bins.source, bins.ranges, bins.size) == (source, view.ranges, size):
        return bins
    cloud = bins.cloud if bins and bins.source == source else None
    if not view.live:
        bins = kept["bins"] = _bin(source, cloud, x, y, view.ranges, size)
    elif job is None and not (view.sliding and perf_counter() - kept.get("began", 0) < _SECONDS_BETWEEN_BINNINGS):
        kept["began"] = perf_counter()
        kept["job"] = _binner().submit(_bin, source, cloud, x, y, view.ranges, size)
    view.unfinished |= view.live
    return bins


@cache
def _binner() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "binner")


def _cloud(x: Floats, y: Floats) -> Cloud:
    rows = np.random.default_rng(0).permutation(len(x)).astype(np.int32)
    sample = np.array([x[rows[:1000]], y[rows[:1000]]])
    middle, unit = np.sort(sample)[:, 500], np.ptp(sample, axis=1)
    unit[unit == 0] = 1
    xy = np.empty((2, len(x)), np.float32)
    for first in range(0, len(x), _CHUNK):
        part = slice(first, first + _CHUNK)
        for axis, column in enumerate((x, y)):
            xy[axis, part] = (column[rows[part]] - middle[axis]) / unit[axis]
    return Cloud(rows, xy, middle, unit)


@np.errstate(all="ignore")
def _bin(source: Same, cloud: Cloud | None, x: Floats, y: Floats, ranges: Ranges, size: tuple[int, int]) -> Bins:
    cloud = cloud or _cloud(x, y)
    (left, right, bottom, top), (width, height) = ranges, size
    # Points out of view fall into a border two pixels wide, which is then left out.
    per_unit = np.array([width / (right - left), height / (bottom - top)])
    scale = (per_unit * cloud.unit).astype(np.float32)[:, None]
    shift = ((cloud.middle - (left, top)) * per_unit + 2).astype(np.float32)[:, None]
    edge = np.array([[width + 3], [height + 3]], np.float32)
    counts = np.zeros((height + 4, width + 4), np.float32)
    owners = np.full(counts.shape, -1, np.int32)
    for first in range(0, len(x), _CHUNK):
        at = cloud.xy[:, first : first + _CHUNK] * scale
        at += shift
        cells = np.fmin(np.fmax(at, 0, out=at), edge, out=at).astype(np.int32)
        index = (cells[1] * (width + 4) + cells[0]).astype(np.intp)
        np.add.at(counts.ravel(), index, np.float32(1))
        owners.ravel()[index] = cloud.rows[first : first + _CHUNK]
    in_view = float(counts[2:-2, 2:-2].sum())
    density, owners = _soften(counts[1:-1, 1:-1], owners[1:-1, 1:-1], 0.22 if in_view > _CROWDED else 0.45)
    lit = np.flatnonzero(density > 0)
    density = density.ravel()[lit]
    densest = max(float(np.sort(density[::37])[-len(density[::37]) // 200 - 1 :][0]) if len(lit) > 400 else 0.0, 8.0)
    # A lone point is a third of the way up the shades; beyond that, they follow the log of the density.
    level = np.where(density < 1, density / 3, (1 + 2 * np.log(density) / np.float32(np.log(densest))) / 3)
    shades = (np.minimum(level, 1) * (_SHADES - 1)).astype(np.uint8)
    return Bins(source, cloud, ranges, size, lit, owners.ravel()[lit].astype(np.intp), shades)


def _soften(
    counts: NDArray[np.float32], owners: NDArray[np.int32], spill: float
) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
    """Spill each point on to its neighbours, as antialiasing would. The result is a pixel smaller all round."""
    for _ in range(2):
        counts = (counts[1:-1] + np.float32(spill) * (counts[:-2] + counts[2:])).T
        owners = np.where(owners[1:-1] >= 0, owners[1:-1], np.where(owners[:-2] >= 0, owners[:-2], owners[2:])).T
    return counts, owners


@lru_cache(maxsize=16)
def _colours(style: Style, inks: tuple[str, ...]) -> NDArray[np.uint32]:
    """For each ink, premultiplied shades from clear, through the ink itself, to a deeper one."""
    level = np.linspace(0, 1, _SHADES)[:, None]
    alpha = np.interp(level, [0, 1 / 3, 0.75], [0, 0.55, 1])
    deepening = np.interp(level, [0.6, 1], [0, 0.4])
    deep = np.array(style.colour(TEXT).getRgb()[:3])
    tables = []
    for ink in inks:
        rgb = np.array(style.colour(ink).getRgb()[:3]) * (1 - deepening) + deep * deepening
        channels = np.hstack([alpha * 255, rgb * alpha]).astype(np.uint32)
        tables.append(channels @ np.array([1 << 24, 1 << 16, 1 << 8, 1], np.uint32))
    return np.concatenate(tables)
