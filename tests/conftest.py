import gc
import os

# Before Qt is imported: the tests need no display.
os.environ["QT_QPA_PLATFORM"] = "offscreen"
# Before numpy is, as the command does: idle BLAS threads spin. The second is for scikit-learn.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
# Or each of the many child processes would compile the package anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

import pytest
from hypothesis import settings

gc.set_threshold(50_000)  # as the command does
settings.register_profile("steplab", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("steplab")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk every module and test


@pytest.fixture(autouse=True, scope="session")
def _qt_from_the_start(qapp):
    """So that no test depends on whether an earlier one has started Qt."""
