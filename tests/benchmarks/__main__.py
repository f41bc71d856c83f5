"""Measures every speed target and prints a table. It needs a display of at least 2880×1720; see docs/performance.md.

Name parts to run only those. Each part has a process of its own, so that none warms or clutters another.
"""

import json
import os
import subprocess
import sys
import tempfile

PARTS = (
    "points",
    "frames",
    "frames:2",
    "surface",
    "turning",
    "turning:2",
    "pointing",
    "latency",
    "storm",
    "lloyd",
    "em",
    "rates",
    "network",
    "seeking",
    "memory",
    "starting",
    "commands",
    "tables",
    "film",
    "scaling",
)
_CHILD = "import importlib, json; print(json.dumps(importlib.import_module('tests.benchmarks.{}').measure()))"


def main():
    print("| Work | Target | Measured |\n|---|---|---|")
    for part in sys.argv[1:] or PARTS:
        module, _, pixel_ratio = part.partition(":")
        with tempfile.TemporaryDirectory() as home:
            settings = {"QT_SCALE_FACTOR": pixel_ratio or "1", "XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
            settings |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
            command = [sys.executable, "-c", _CHILD.format(module)]
            child = subprocess.run(command, env=os.environ | settings, stdout=subprocess.PIPE, text=True, check=True)
        for row in json.loads(child.stdout.splitlines()[-1]):
            print(f"| {' | '.join(row)} |", flush=True)


main()
