"""An MP4 that slide programs and browsers play: H.264, 4:2:0, at a constant frame rate."""

from collections.abc import Iterable
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from viz.export.formats import Size

_BT709 = 1  # in all of FFmpeg's colour tables
ENCODING = {"preset": "superfast", "crf": "20", "tune": "zerolatency"}


def write_mp4(path: Path, shots: Iterable[tuple[NDArray[np.uint32], int]], ticks_per_second: int, size: Size) -> None:
    """Each shot is its pixels and how many ticks it lasts. H.264 needs even sides, so an odd one loses a pixel."""
    width, height = (side - side % 2 for side in size)
    with av.open(str(path), "w", format="mp4", options={"movflags": "+faststart"}) as film:
        stream = film.add_stream("libx264", ticks_per_second, ENCODING)
        assert isinstance(stream, av.VideoStream)
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = width, height, "yuv420p"
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        converter, now = VideoReformatter(), 0
        for pixels, ticks in shots:
            channels = np.ascontiguousarray(pixels[:height, :width]).view(np.uint8).reshape(height, width, 4)
            frame = av.VideoFrame.from_numpy_buffer(channels, "bgra")
            # av 14.0.0 knows a colour space only by its name, which every version takes.
            frame = converter.reformat(frame, format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG")  # type: ignore[arg-type]
            for tick in range(now, now + ticks):
                frame.pts = tick
                film.mux(stream.encode(frame))
            now += ticks
        film.mux(stream.encode())
