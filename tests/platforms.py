"""Marks for tests that some systems cannot run."""

import ctypes
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

WINDOWS = sys.platform == "win32"
WINE = WINDOWS and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")


def _can_link():
    with TemporaryDirectory() as folder:
        try:
            Path(folder, "link").symlink_to(__file__)
        except OSError:
            return False
        return Path(folder, "link").is_symlink()


def not_under_wine(limit):
    return pytest.mark.skipif(WINE, reason=f"Wine's limit: {limit}")


windows_only = pytest.mark.skipif(not WINDOWS, reason="Only Windows does this")
needs_symlinks = pytest.mark.skipif(
    not _can_link(), reason="Wine's limit: it makes no symbolic links, nor does Windows outside Developer Mode"
)
