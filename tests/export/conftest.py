import pytest

from viz.cli import main


@pytest.fixture
def export(qapp, tmp_path):
    """Runs `steplab export`, and gives the file that it wrote."""

    def run(name, *arguments):
        assert main(["export", *map(str, arguments), "--output", str(tmp_path / name)]) == 0
        return tmp_path / name

    return run
