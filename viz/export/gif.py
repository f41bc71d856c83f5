"""A GIF written frame by frame. Pillow's `save` would hold every frame in memory, and choose colours for each.

One palette serves the whole film, so nothing shimmers, and a frame stores only the pixels that changed.
"""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

_UNCHANGED = 0  # the transparent entry
_RGB = np.uint32(0xFFFFFF)
_MOST_CANDIDATES = 6000

Colours = NDArray[np.uint32]


def write_gif(
    path: Path, shots: Iterable[tuple[Colours, int]], ticks_per_second: int, samples: Iterable[Colours]
) -> None:
    """Each shot is its pixels and how many ticks it lasts. The palette is made from `samples`."""
    palette, previous = _Palette(samples), None
    with path.open("wb") as out:
        for pixels, ticks in shots:
            changed = np.ones(pixels.shape, bool) if previous is None else pixels != previous
            changed[0, 0] |= not changed.any()  # a frame cannot be empty
            rows, columns = (np.flatnonzero(changed.any(axis=axis)) for axis in (1, 0))
            box = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
            entries = np.full(changed[box].shape, _UNCHANGED, np.uint8)
            entries[changed[box]] = palette.entries(pixels[box][changed[box]])
            image = Image.fromarray(entries)
            if previous is None:
                image.putpalette(palette.as_bytes())
                out.writelines(GifImagePlugin.getheader(image, info={"loop": 0, "optimize": False})[0])
            corner, duration = (int(columns[0]), int(rows[0])), 1000 * ticks // ticks_per_second
            chunks = GifImagePlugin.getdata(image, corner, duration=duration, transparency=_UNCHANGED, disposal=1)
            out.writelines(chunks)
            previous = pixels
        out.write(b";")


class _Palette:
    def __init__(self, samples: Iterable[Colours]) -> None:
        found = [np.unique(pixels[::2] & _RGB, return_counts=True) for pixels in samples]
        colours, places = np.unique(np.concatenate([colours for colours, _ in found]), return_inverse=True)
        counts = np.bincount(places, np.concatenate([counts for _, counts in found]))
        common = np.argsort(-counts, kind="stable")[:_MOST_CANDIDATES]
        candidates, weights = _channels(colours[common]), counts[common]
        # Take in turn the colour that is worst served so far. Flat areas weigh most, so they come out exact.
        chosen, errors = [], np.full(len(candidates), 1e6, np.float32)
        for _ in range(255):
            chosen.append(candidates[np.argmax(errors * weights)])
            errors = np.minimum(errors, np.square(candidates - chosen[-1]).sum(axis=1))
        self._colours = np.array(chosen)
        self._entry_of = np.zeros(1 << 24, np.uint8)  # filled in as colours turn up

    def as_bytes(self) -> bytes:
        return np.vstack([self._colours[:1], self._colours]).astype(np.uint8).tobytes()

    def entries(self, pixels: Colours) -> NDArray[np.uint8]:
        colours = pixels & _RGB
        entries = self._entry_of.take(colours)
        if entries.all():
            return entries
        new = np.unique(colours[entries == 0])
        for some in np.array_split(new, len(new) // 4096 + 1):
            distances = np.square(self._colours).sum(axis=1) - 2 * _channels(some) @ self._colours.T
            self._entry_of[some] = distances.argmin(axis=1) + 1
        return self._entry_of.take(colours)


def _channels(colours: Colours) -> NDArray[np.float32]:
    return (colours[:, None] >> np.array([16, 8, 0], np.uint32) & 0xFF).astype(np.float32)
