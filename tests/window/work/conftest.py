import pytest


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "steplab.ini").write_text("[lecture]\noffered=true\n")
    return tmp_path / "steplab"


@pytest.fixture
def painting(no_run_ahead):
    return False
