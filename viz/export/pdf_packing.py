"""Makes Qt's PDF smaller. Qt writes out a letter of a formula, or a marker, each time that it is drawn, and to nine
digits. Here each outline that comes again is kept once, as a form that the pages place."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

Objects = dict[int, bytes]  # what is between "obj" and "endobj", by number

_CONTENTS = re.compile(rb"<<\s*/Type /Page\n[^>]*?/Contents (\d+) 0 R\s*/Resources (\d+) 0 R")
_PLACED = re.compile(rb"/XObject <<([^>]*)>>")
# A path, its first point, and the operator that paints it, which is optional so that no path is searched twice.
_OUTLINE = re.compile(rb"^((\S+ \S+) m\n(?:[-\d. ]*+[mlch]\n)*+)([fBS]\*?\n)?", re.MULTILINE)
_FEWEST_PARTS = 4  # of a path that is longer than the placing of a form
_NUMBER = re.compile(rb"-?[\d.]+")
_PATH = re.compile(rb"^(?:[-\d. ]+ (?:[mlc]|re)\n)+", re.MULTILINE)
_SPARE_DIGITS = re.compile(rb"(?<=\.\d\d)\d+")
_LETTER = re.compile(rb"^(\S+) (\S+) Td <(\w+)> Tj\n", re.MULTILINE)
_COLOUR = re.compile(rb"/CSp (?:cs|CS)\s([\d. ]+) (scn|SCN)\n")
_TIE_BREAK = 1.37e-5  # so that the same outline in two places is rounded alike
_PEN_ROOM = 50
_WIDEST_FORM = 1000  # beyond which %g would lose decimals, and then write an exponent


class _Form(NamedTuple):
    drawing: bytes  # from (0, 0)
    reach: float


def packed(pdf: bytes) -> bytes:
    objects = _objects(pdf)
    pages = [(int(page[1]), int(page[2])) for page in _pages(objects).values()]
    form_of = cache(_form)
    uses = Counter[_Form | None]()
    for contents, _ in pages:
        uses.update(form_of(path, paint) for path, _, paint in _OUTLINE.findall(_unzipped(objects[contents])))
    repeated = (form for form, times in uses.items() if form and times > 1)
    numbers = {form: number for number, form in enumerate(repeated, max(objects) + 1)}

    def place(outline: re.Match[bytes]) -> bytes:
        number = numbers.get(form) if (form := form_of(outline[1], outline[3])) else None
        return b"q 1 0 0 1 %s cm /O%d Do Q\n" % (_SPARE_DIGITS.sub(b"", outline[2]), number) if number else outline[0]

    for contents, _ in pages:
        objects[contents] = _stream(_shortened(_OUTLINE.sub(place, _unzipped(objects[contents]))))
    _add_forms(objects, numbers, [resources for _, resources in pages])
    _share_resources(objects)
    return _file(pdf, objects)


def _form(path: bytes, paint: bytes) -> _Form | None:
    if not paint or path.count(b"\n") < _FEWEST_PARTS:
        return None
    points = np.array(path.translate(None, b"mlch").split(), dtype=float).reshape(-1, 2)
    offsets = (points - points[0] + _TIE_BREAK).round(3) + 0.0
    reach = float(np.ceil(np.abs(offsets).max()))
    return _Form(_NUMBER.sub(b"%g", path) % tuple(offsets.flat) + paint, reach) if reach < _WIDEST_FORM else None


def _shortened(drawing: bytes) -> bytes:
    drawing = _PATH.sub(lambda path: _SPARE_DIGITS.sub(b"", path[0]), drawing)
    drawing = _LETTER.sub(lambda letter: _letter(*letter.groups()), drawing)
    return _COLOUR.sub(lambda colour: _colour(*colour.groups()), drawing)


@lru_cache(maxsize=4096)
def _letter(across: bytes, down: bytes, glyph: bytes) -> bytes:
    """Rounded, not cut: each is placed from the last, so errors that are all one way would add up."""
    return b"%g %g Td<%s>Tj " % (round(float(across), 2), round(float(down), 2), glyph)


@lru_cache(maxsize=256)
def _colour(parts: bytes, operator: bytes) -> bytes:
    rounded = b" ".join(b"%g" % round(float(part), 4) for part in parts.split())
    return rounded + (b" rg\n" if operator == b"scn" else b" RG\n")


def _add_forms(objects: Objects, numbers: Mapping[_Form, int], resources: Iterable[int]) -> None:
    """All pages share one list of the forms and images."""
    names = {b"/O%d %d 0 R" % (number, number) for number in numbers.values()}
    for form, number in numbers.items():
        side = form.reach + _PEN_ROOM
        kind = b"/Subtype/Form/Resources<<>>/BBox[%d %d %d %d]" % (-side, -side, side, side)
        objects[number] = _stream(form.drawing, kind)
    shared = max(objects) + 1
    for number in resources:
        for own in _PLACED.findall(objects[number]):
            names.update(own.strip().splitlines())
        objects[number] = _PLACED.sub(b"/XObject %d 0 R" % shared, objects[number])
    objects[shared] = b"<<%s>>\n" % b"\n".join(sorted(names))


def _share_resources(objects: Objects) -> None:
    """Most pages list the same fonts and colours."""
    first: dict[bytes, int] = {}
    for number, page in _pages(objects).items():
        own = int(page[2])
        if (kept := first.setdefault(objects[own], own)) != own:
            objects[number] = objects[number].replace(b"/Resources %d " % own, b"/Resources %d " % kept)
            del objects[own]


def _pages(objects: Objects) -> dict[int, re.Match[bytes]]:
    return {number: page for number, body in objects.items() if (page := _CONTENTS.match(body))}


def _objects(pdf: bytes) -> Objects:
    """Found from the table at the end, since an image's bytes may spell anything."""
    table = int(pdf[pdf.rindex(b"startxref") :].split()[1])
    starts = sorted(map(int, re.findall(rb"(\d{10}) 00000 n", pdf[table:])))
    parts = (pdf[start:end].partition(b" 0 obj") for start, end in pairwise([*starts, table]))
    return {int(number): body[: body.rindex(b"endobj")].lstrip() for number, _, body in parts}


def _unzipped(stream: bytes) -> bytes:
    return zlib.decompress(stream.partition(b"stream\n")[2])


def _stream(drawing: bytes, kind: bytes = b"") -> bytes:
    zipped = zlib.compress(drawing, 9)
    return b"<<%s/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream\n" % (kind, len(zipped), zipped)


def _file(original: bytes, objects: Objects) -> bytes:
    size = max(objects) + 1
    file, table = bytearray(original[: original.index(b"1 0 obj")]), [b"0000000000 65535 f \n"] * size
    for number, body in objects.items():
        table[number] = b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%sendobj\n" % (number, body)
    trailer = original[original.rindex(b"trailer") : original.rindex(b"startxref")]
    trailer = re.sub(rb"/Size \d+", b"/Size %d" % size, trailer)
    return b"%sxref\n0 %d\n%s%sstartxref\n%d\n%%%%EOF\n" % (file, size, b"".join(table), trailer, len(file))
