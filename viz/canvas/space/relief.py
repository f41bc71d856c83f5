"""A lit surface as an image, with no OpenGL.

Each column of pixels looks along one line across the ground. The height is sampled along it, and each sample's colour
is repeated over the pixels up to the next, from far to near. A sample is in sight if it is above all nearer ones.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage

from algorithms.arrays import Flags, Floats, Integers
from viz.canvas.marks.ground import Ground
from viz.canvas.space.projection import Projection
from viz.canvas.space.view import Footing
from viz.canvas.style import PAPER, Style

Singles = NDArray[np.float32]

_TONES, _LIGHTS = 128, 128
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
    projection: Projection
    image: QImage
    box: QRectF  # where the image goes
    near: Floats  # for each column, how far away the ground begins
    stride: Floats  # and how far apart its samples are
    top_seen: Flags  # by sample and column
    underside_seen: Flags

    def sample_at(self, points: Floats) -> Integers:
        """Where to `take` from `top_seen` and `underside_seen` for points on the ground."""
        (count, columns), (right, away) = self.top_seen.shape, self.projection.floor_axes @ points[:, :2].T
        column = np.fmin(np.fmax(right * (columns / self.box.width()) + columns / 2, 0), columns - 1).astype(np.intp)
        sample = (away - self.near[column]) / self.stride[column] + 0.5
        return np.fmin(np.fmax(sample, 0), count - 1).astype(np.intp) * columns + column


@np.errstate(all="ignore")
def render(
    ground: Ground, footing: Footing, projection: Projection, style: Style, fineness: float, count: int, lift: float
) -> Relief:
    """With `fineness` pixels of the image to one of the plot, and `count` samples in each column."""
    half = projection.half_width
    columns = max(round(2 * half * fineness), 4)
    right = ((np.arange(columns) + 0.5) / columns * 2 - 1) * half
    near, far = projection.crossing(right)
    along = np.linspace(0, 1, count)[:, None]
    firsts, lasts = (footing.from_box(*projection.to_floor @ (right, end)) for end in (near, far))
    x, y = (first + along * (last - first) for first, last in zip(firsts, lasts, strict=True))
    heights = footing.drawn(ground.heights(x, y), np.float32)
    heights[1:][np.abs(heights[1:] - heights[:-1]) > 1] = np.nan  # from floor to ceiling at once is a tear, as in 1/x
    away = near.astype(np.float32) + along.astype(np.float32) * (far - near).astype(np.float32)
    up = away * np.float32(math.sin(projection.elevation)) + heights * np.float32(projection.rise)

    light = _light(heights * np.float32(projection.size[2]), away, 2 * half / columns, projection.elevation)
    shade = (heights * (_TONES - 1)).astype(np.int32).clip(0, _TONES - 1) * _LIGHTS + light
    underside = up[1:] < up[:-1]
    coat = np.where(underside, 1, _region_coats(ground.regions(x, y)[1:])) if ground.region_inks else underside
    palette = _palette(style.dark, (ground.ink, *ground.region_inks), round(lift * 8) / 8)
    colours = palette.take(shade[1:] + coat * np.int32(_TONES * _LIGHTS))

    top = float(np.fmax.reduce(up, axis=None, initial=0))
    image = _filled((top - up) * np.float32(fineness), colours)
    box = QRectF(projection.middle[0] - half, projection.middle[1] - top, 2 * half, image.height() / fineness)
    seen = up >= _running(np.fmax, up), up <= _running(np.fmin, up)
    return Relief(projection, image, box, near, (far - near) / (count - 1), *seen)


def _running(best: np.ufunc, values: Singles) -> Singles:
    """As `best.accumulate`, which goes down one column at a time, and takes twice as long."""
    values, reach = values.copy(), 1
    while reach < len(values):
        values[reach:] = best(values[reach:], values[:-reach])
        reach *= 2
    return values


def _region_coats(regions: Integers) -> Integers:
    return np.where(regions < 0, 0, regions + 2)


def _light(heights: Singles, away: Singles, column_width: float, elevation: float) -> NDArray[np.int32]:
    """How brightly each sample is lit, as a place in the palette. All lengths are in pixels."""
    slope_away = _differences(heights) / (away[1] - away[0])
    # Neighbouring columns have their samples at different distances, which accounts for some of the difference.
    slope_right = (_differences(heights.T).T - slope_away * _differences(away.T).T) / np.float32(column_width)
    length = np.sqrt(1 + slope_away * slope_away + slope_right * slope_right)

    def facing(*way: float) -> Singles:
        right, back, up = (part / math.hypot(*way) for part in way)
        return np.asarray((up - right * slope_right - back * slope_away) / length)

    gleam = np.maximum(facing(_LAMP[0], _LAMP[1] - math.cos(elevation), _LAMP[2] + math.sin(elevation)), 0)
    for _ in range(5):
        gleam *= gleam
    light = 0.36 + 0.44 * facing(*_LAMP) + 0.2 * gleam
    light[np.isnan(light)] = 0.6  # beside a gap
    return (light * (_LIGHTS - 1)).astype(np.int32).clip(0, _LIGHTS - 1)


def _differences(values: Singles) -> Singles:
    """From each row to the next. The last repeats the one before."""
    steps = np.empty_like(values)
    np.subtract(values[1:], values[:-1], out=steps[:-1])
    steps[-1] = steps[-2]
    return steps


def _filled(rows: Singles, colours: NDArray[np.uint32]) -> QImage:
    """Each colour fills its column between two samples' rows. The nearest are written last."""
    rows, columns = np.rint(rows[::-1]), rows.shape[1]
    lengths = np.abs(rows[1:] - rows[:-1]).ravel()
    drawn = np.flatnonzero(lengths > 0)
    lengths = lengths.take(drawn).astype(np.intp)
    firsts = np.minimum(rows[1:], rows[:-1]) * np.float32(columns) + np.arange(columns, dtype=np.float32)
    starts = firsts.take(drawn).astype(np.intp) - (lengths.cumsum() - lengths) * columns
    stretch = np.repeat(np.arange(len(drawn)), lengths)  # for each pixel to be written
    places = starts.take(stretch) + np.arange(0, len(stretch) * columns, columns)
    height = int(np.fmax.reduce(rows, axis=None, initial=0)) + 1
    pixels = np.zeros(height * columns, np.uint32)
    pixels[places] = colours[::-1].take(drawn).take(stretch)
    return QImage(pixels.data, columns, height, QImage.Format.Format_ARGB32_Premultiplied).copy()  # type: ignore[call-overload]


@lru_cache(maxsize=32)
def _palette(dark: bool, inks: tuple[str, ...], lift: float) -> NDArray[np.uint32]:
    """By coat (the top, the underside, each region), height and light. With no lift, it has the flat plot's colours."""
    paper, own, *others = (np.array(Style(dark).colour(ink).getRgb()[:3]) for ink in (PAPER, *inks))
    tone = np.linspace(0, 1, _TONES)[:, None]
    ramp = np.column_stack([np.interp(tone[:, 0], (0, 0.22, 0.55, 1), part) for part in np.transpose(_RAMPS[dark])])
    coats = [ramp, 0.75 * np.array(_UNDERSIDES[dark]) + 0.25 * ramp]
    coats += [paper + (ink - paper) * (0.8 - 0.4 * tone) for ink in others]
    light = np.linspace(0, 1, _LIGHTS)[:, None]
    shadow, gleam = 0.62 * np.clip(1 - light / 0.78, 0, 1) ** 1.15, 0.42 * np.clip((light - 0.76) / 0.24, 0, 1)
    lit = np.array(coats)[:, :, None] * (1 - shadow - gleam) + shadow * _SHADOWS[dark] + gleam * _GLEAMS[dark]
    flat = paper + (own - paper) * (0.03 + 0.33 * (1 - np.sqrt(tone)) ** 1.6)
    rgb = np.rint(lift * lit + (1 - lift) * flat[:, None]).astype(np.uint32)
    return np.asarray(rgb @ np.array([1 << 16, 1 << 8, 1], np.uint32) | np.uint32(255 << 24)).ravel()
