"""Limits, progress, and files that are not there."""

import subprocess
import sys

import pytest

from viz.engine.errors import Cancelled, InputError
from viz.files.tables import limits, read_table

LONG = "x,y\n" + "1.5,2\n3,4.5\n" * 20_000


def test_absent_files_and_folders(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv: there is no such file"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="folder"):
        read_table(tmp_path)
    with pytest.raises(InputError):
        read_table(tmp_path / ("long" * 200))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: "1\n" * 5_002_000, "5,000,000 rows"),
        (lambda: "1," * 2_500 + "1\n", "2,501 columns"),
        (lambda: "12 " * 400_000, "line of more than"),
    ],
    ids=["rows", "columns", "line"],
)
def test_too_large(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        read_table(saved(content()))


@pytest.mark.parametrize(("limit", "most"), [("MAX_ROWS", 40_000), ("MAX_CELLS", 80_000), ("MAX_BYTES", len(LONG))])
def test_a_limit_itself_is_allowed(saved, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    assert len(read_table(saved(LONG))) == 40_000
    monkeypatch.setattr(limits, limit, most - 1)
    with pytest.raises(InputError, match="limit"):
        read_table(saved(LONG))


def test_progress_rises_to_one(saved):
    shares = []
    read_table(saved(LONG), progress=shares.append)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert len(set(shares)) > 10


def test_progress_can_cancel(saved):
    def cancel_half_way(share):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_table(saved(LONG), progress=cancel_half_way)


def test_libraries_wait_until_a_file_needs_them():
    code = "import sys, viz.files.tables; print({'python_calamine', 'charset_normalizer'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
