"""A lit surface as an image, with no OpenGL.

Each column of pixels looks along one line across the ground. The height is sampled along it, and each sample's colour
is repeated over the pixels up to the next, from far to near. A sample is in sight if it is above all nearer ones.
"""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage

from algorithms.arrays import Flags, Floats, Integers
from viz.canvas.marks.ground import Ground
from viz.canvas.space.projection import Projection
from viz.canvas.space.view import CEILING, Footing
from viz.canvas.style import PAPER, Style

Singles = NDArray[np.float32]

_TONES, _LIGHTS = 128, 128
_COAT = (
    int(CEILING * (_TONES - 1)) + 1
) * _LIGHTS  # colours in the palette; the ground may stand a little above its box
_LAMP = -0.5, -0.3, 0.81  # to the right, away and up: over the viewer's left shoulder
# From the lowest ground to the highest, in the light theme and the dark.
_RAMPS = (
    ((108, 156, 222), (146, 192, 236), (192, 228, 244), (232, 250, 246)),
    ((24, 42, 88), (40, 76, 132), (70, 122, 166), (150, 190, 204)),
)
_UNDERSIDES = (164, 176, 208), (80, 94, 132)
_SHADOWS = (44, 70, 146), (6, 9, 22)
_GLEAMS = (255, 255, 255), (200, 224, 246)


class Relief(NamedTuple):
    image: QImage
    box: QRectF  # where the image goes
    skyline: tuple[Singles, Singles]  # for each column, the first and last row of the plot that it covers
    to_columns: Floats  # takes (x, y) to columns from the middle, and to how far away that is
    near: Floats  # for each column, how far away the ground begins
    stride: Floats  # and how far apart its samples are
    top_seen: Flags  # by sample and column
    underside_seen: Flags

    def seen_at(self, seen: Flags, points: Floats) -> Flags:
        """Looks up points on the ground in a table such as `top_seen`."""
        (count, columns), (right, away) = seen.shape, self.to_columns.dot(points[:, :2].T)
        column = np.fmin(np.fmax(right + columns / 2, 0), columns - 1).astype(np.intp)
        sample = np.fmin(np.fmax((away - self.near[column]) / self.stride[column] + 0.5, 0), count - 1)
        return seen[sample.astype(np.intp), column]


@np.errstate(all="ignore")
def render(
    ground: Ground, footing: Footing, projection: Projection, style: Style, fineness: float, count: int, lift: float
) -> Relief:
    """With `fineness` pixels of the image to one of the plot, and `count` samples in each column."""
    half = projection.half_width
    columns = max(round(2 * half * fineness), 4)
    column_width = 2 * half / columns
    right = np.arange(0.5 - columns / 2, columns / 2) * column_width
    ends = np.array(projection.crossing(right))  # of each column: how far away it begins and ends
    (xx, xy), (yx, yy) = projection.to_floor.tolist()
    along = _along(count)
    x, y = (along.dot(side) for side in footing.from_box(xx * right + xy * ends, yx * right + yy * ends))
    heights = footing.drawn(ground.heights(x, y), np.float32)
    rises = _differences(heights, 0)
    if (torn := np.abs(rises[:-1]) > 1).any():  # from floor to ceiling at once is a tear, as in 1/x
        heights[1:][torn] = np.nan
        rises = _differences(heights, 0)
    away = along.astype(np.float32).dot(ends.astype(np.float32))
    up = away * math.sin(projection.elevation) + heights * projection.rise

    shade = (heights * (_TONES - 1)).astype(np.int32) * _LIGHTS
    shade += _light(heights, rises, away, column_width, projection)
    underside = up[1:] < up[:-1]
    coat = np.where(underside, 1, _region_coats(ground.regions(x, y)[1:])) if ground.region_inks else underside
    palette = _palette(style.dark, (ground.ink, *ground.region_inks), round(lift * 8) / 8)
    colours = palette.take(shade[1:] + coat * np.int32(_COAT), mode="clip")

    highest, lowest = _running(np.fmax, up), _running(np.fmin, up)
    top = float(np.fmax.reduce(highest[-1], initial=0))
    image = _filled((top - up) * fineness, colours)
    left, level = projection.middle[0] - half, projection.middle[1]
    box = QRectF(left, level - top, 2 * half, image.height() / fineness)
    skyline = level - highest[-1], level - lowest[-1]
    to_columns = projection.floor_axes / ((column_width,), (1,))
    stride = (ends[1] - ends[0]) / (count - 1)
    return Relief(image, box, skyline, to_columns, ends[0], stride, up >= highest, up <= lowest)


@cache
def _along(count: int) -> Floats:
    """For each sample, the shares of a column's two ends that place it."""
    shares = np.linspace(0, 1, count)
    return np.column_stack([1 - shares, shares])


def _running(best: np.ufunc, values: Singles) -> Singles:
    """As `best.accumulate`, which goes down one column at a time, and takes twice as long."""
    values, reach = values.copy(), 1
    while reach < len(values):
        values[reach:] = best(values[reach:], values[:-reach])
        reach *= 2
    return values


def _region_coats(regions: Integers) -> Integers:
    return np.where(regions < 0, 0, regions + 2)


def _light(
    heights: Singles, rises: Singles, away: Singles, column_width: float, projection: Projection
) -> NDArray[np.int32]:
    """How brightly each sample is lit, as a place in the palette. `rises` are from each sample to the next."""
    slopes = np.empty((2, *heights.shape), np.float32)
    (slope_right, slope_away), tall = slopes, projection.size[2]
    np.multiply(rises, tall / (away[1] - away[0]), out=slope_away)
    # Neighbouring columns have their samples at different distances, which accounts for some of the difference.
    np.subtract(_differences(heights, 1) * tall, slope_away * _differences(away, 1), out=slope_right)
    slope_right *= 1 / column_width

    halfway = _LAMP[0], _LAMP[1] - math.cos(projection.elevation), _LAMP[2] + math.sin(projection.elevation)
    ways = np.array([[part / math.hypot(*way) for part in way] for way in (_LAMP, halfway)], np.float32)
    facing = ways[:, 2:] - ways[:, :2].dot(slopes.reshape(2, -1))
    slopes *= slopes
    facing /= np.sqrt(1 + slope_right + slope_away).ravel()
    lamp, gleam = facing
    np.maximum(gleam, 0, out=gleam)
    for _ in range(5):
        gleam *= gleam
    light = np.maximum(0.36 + 0.44 * lamp + 0.2 * gleam, 0)
    light[np.isnan(light)] = 0.6  # beside a gap
    return (light * (_LIGHTS - 1)).astype(np.int32).reshape(heights.shape)


def _differences(values: Singles, axis: int) -> Singles:
    """From each row, or each column, to the next. The last repeats the one before."""
    steps, reach = np.empty_like(values), 1 if axis else values.shape[1]
    np.subtract(values.ravel()[reach:], values.ravel()[:-reach], out=steps.ravel()[:-reach])
    lines = steps.T if axis else steps
    lines[-1] = lines[-2]
    return steps


def _filled(rows: Singles, colours: NDArray[np.uint32]) -> QImage:
    """Each colour fills its column between two samples' rows. The nearest are written last."""
    rows, columns = np.rint(rows[::-1]), rows.shape[1]
    lengths = np.fmax(np.abs(rows[1:] - rows[:-1]), 0).astype(np.intp).ravel()
    lasts = np.maximum(rows[1:], rows[:-1]) * columns + np.arange(columns, dtype=np.float32)
    stops = lengths.cumsum()
    stretch = np.bincount(stops).cumsum()[:-1]  # for each pixel to be written; np.repeat takes twice as long
    places = (lasts.astype(np.intp).ravel() - stops * columns).take(stretch)
    places += np.arange(0, len(stretch) * columns, columns)
    height = int(np.fmax.reduce(rows, axis=None, initial=0)) + 1
    pixels = np.zeros(height * columns, np.uint32)
    pixels[places] = colours[::-1].take(stretch)
    return QImage(pixels.data, columns, height, QImage.Format.Format_ARGB32_Premultiplied).copy()  # type: ignore[call-overload]


@lru_cache(maxsize=32)
def _palette(dark: bool, inks: tuple[str, ...], lift: float) -> NDArray[np.uint32]:
    """By coat (the top, the underside, each region), height and light. With no lift, it has the flat plot's colours."""
    paper, own, *others = (np.array(Style(dark).colour(ink).getRgb()[:3]) for ink in (PAPER, *inks))
    tone = np.minimum(np.arange(_COAT // _LIGHTS) / (_TONES - 1), 1)[:, None]
    ramp = np.column_stack([np.interp(tone[:, 0], (0, 0.22, 0.55, 1), part) for part in np.transpose(_RAMPS[dark])])
    coats = [ramp, 0.75 * np.array(_UNDERSIDES[dark]) + 0.25 * ramp]
    coats += [paper + (ink - paper) * (0.8 - 0.4 * tone) for ink in others]
    light = np.linspace(0, 1, _LIGHTS)[:, None]
    shadow, gleam = 0.62 * np.clip(1 - light / 0.78, 0, 1) ** 1.15, 0.42 * np.clip((light - 0.76) / 0.24, 0, 1)
    lit = np.array(coats)[:, :, None] * (1 - shadow - gleam) + shadow * _SHADOWS[dark] + gleam * _GLEAMS[dark]
    flat = paper + (own - paper) * (0.03 + 0.33 * (1 - np.sqrt(tone)) ** 1.6)
    rgb = np.rint(lift * lit + (1 - lift) * flat[:, None]).astype(np.uint32)
    return np.asarray(rgb @ np.array([1 << 16, 1 << 8, 1], np.uint32) | np.uint32(255 << 24)).ravel()
