import pytest

from viz.engine.dataset import Needs
from viz.files.tables import choose, read_table


@pytest.fixture
def saved(tmp_path):
    """Write text or bytes to a file, and give its path."""

    def save(content, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def load(saved):
    """The data in the given columns of a file with this content."""

    def chosen(content, *columns, label=None):
        return choose(read_table(saved(content)), Needs(("x",), more=True), columns, label)

    return chosen
