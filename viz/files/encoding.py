"""Bytes to text, for every file that a person may have saved."""

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch


def decoded(raw: bytes) -> "CharsetMatch | None":
    import charset_normalizer

    # Tables and code are not prose, and scoring them as prose rejects a column of € and garbles one of −1.5.
    # With that scoring off, the first of these encodings that fits all the bytes wins.
    return charset_normalizer.from_bytes(
        raw, cp_isolation=["utf_8", "utf_16", "cp1252"], steps=1, chunk_size=1, threshold=math.inf
    ).best()
