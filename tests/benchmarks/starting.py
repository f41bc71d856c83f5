"""Whole processes, from launch."""

import subprocess
import sys
from statistics import median
from time import perf_counter

BARE = """
import os, pyqtgraph as pg
class Plot(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        os._exit(0)
app = pg.mkQApp()
plot = Plot()
plot.plot([1, 2, 3])
plot.show()
app.exec()
"""
OURS = """
import os, sys, tempfile
os.environ["XDG_DATA_HOME"] = os.path.join(tempfile.gettempdir(), "steplab-benchmark")  # not the real work
from viz.cli import main
def stop_after_first_plot(event, arguments):
    canvas = getattr(sys.modules.get("viz.canvas.widget.canvas"), "PlotCanvas", None)
    if event == "import" and canvas and "paintEvent" not in vars(canvas):
        paint = canvas.paintEvent
        canvas.paintEvent = lambda *given: (paint(*given), os._exit(0))
sys.addaudithook(stop_after_first_plot)
main([])
"""
TRACE = "from viz.cli import main; main(['trace', 'kmeans', '--last'])"


def against(code, baseline):
    times = {code: [], baseline: []}
    for _ in range(11):
        for each, taken in times.items():
            began = perf_counter()
            subprocess.run([sys.executable, "-c", each], check=True, stdout=subprocess.DEVNULL)
            taken.append(perf_counter() - began)
    own, base = (1000 * median(taken) for taken in times.values())
    return f"{own / base:.2f}× ({own:.0f} against {base:.0f} ms)"


def measure():
    return [
        ("Start to first plot", "At most 1.75× a bare pyqtgraph window", against(OURS, BARE)),
        ("`trace --last` on a small input", "At most 2× `import numpy`", against(TRACE, "import numpy")),
    ]
