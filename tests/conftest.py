import os

# Before Qt is imported: the tests need no display.
os.environ["QT_QPA_PLATFORM"] = "offscreen"

from hypothesis import settings

settings.register_profile("steplab", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("steplab")
