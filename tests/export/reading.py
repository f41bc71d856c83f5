"""Exported files, read back by other code than wrote them."""

import io
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence


def pixels(image):
    return np.asarray(Image.fromqimage(image).convert("RGB"), dtype=int)


def _poppler(*command):
    if not shutil.which(command[0]):
        pytest.skip("reading a PDF needs poppler-utils")
    done = subprocess.run(list(map(str, command)), capture_output=True, check=True)
    assert not done.stderr
    return done.stdout


def pdf_pages(path):
    """The text of each page, with no white space."""
    return [squeezed(page) for page in _poppler("pdftotext", "-raw", path, "-").decode().split("\f")[:-1]]


def pdf_layout(path, page):
    return _poppler("pdftotext", "-layout", "-f", page, "-l", page, path, "-").decode()


def pdf_pixels(path, size):
    drawn = _poppler("pdftoppm", "-scale-to-x", size[0], "-scale-to-y", size[1], path)
    return np.asarray(Image.open(io.BytesIO(drawn)), dtype=int)


def svg_text(path):
    return [element.text for element in ElementTree.parse(path).findall(".//{*}text")]


def squeezed(text):
    return "".join(text.split())


def gif_frames(path):
    """Each frame's pixels and milliseconds."""
    with Image.open(path) as gif:
        return [(np.asarray(each.convert("RGB")), each.info["duration"]) for each in ImageSequence.Iterator(gif)]
