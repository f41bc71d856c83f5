"""Where each plot goes."""

import pytest
from PyQt6.QtCore import QRectF

from tests.setups import first_frames, preset
from viz.canvas.paint.layout import arrange
from viz.runs.plots import plots_of


@pytest.mark.parametrize("height", [484, 518, 560, 590])
def test_the_lead_keeps_the_full_height_as_lines_above_the_plots_come_and_go(height):
    """The plots are about this wide in a 1024×768 window, where a preset's question and an offer each take a line."""
    plots = plots_of(first_frames(preset("pca"), 1))
    lead, *others = arrange(plots, QRectF(0, 0, 690, height), 8)
    assert len(others) == 3 and lead.height() == height
