"""Resident memory of the whole app."""

import psutil

from tests.benchmarks.rig import CORE, Rig, long_run, wait, wait_until


def megabytes():
    return psutil.Process().memory_info().rss / 1e6


def measure():
    rig, growth = Rig(), []
    rig.open(long_run("sgd", 10_000))
    wait(0.3)
    before = megabytes()
    rig.race()
    for steps in (10, 20, 40):
        wait_until(lambda steps=steps: rig.player.snapshot.frame.step >= steps * 10**6, 300)
        growth.append(f"{megabytes() - before:.0f}")
    peak = 0
    for lesson in CORE:
        rig.open(long_run(lesson, 1_000_000))
        rig.race()
        for _ in range(150):
            wait(0.02)
            peak = max(peak, megabytes())
    rig.window.close()
    return [
        ("Memory, the four lessons in turn at 1M points", "Under 400 MB", f"{peak:.0f} MB at most"),
        (
            "Memory added by 10M, 20M and 40M steps of sgd",
            "Under 100 MB at 10M, levelling off",
            ", ".join(growth) + " MB",
        ),
    ]
