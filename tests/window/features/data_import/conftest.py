import pytest


@pytest.fixture
def painting(no_run_ahead):
    return False
