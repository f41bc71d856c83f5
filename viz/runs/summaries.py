"""A stored version of a lesson, in a line."""

from collections.abc import Mapping, Sequence

from viz.engine.dataset import Dataset
from viz.engine.numbers import counted, short
from viz.engine.setup import Synthetic
from viz.files.demos import Demo
from viz.runs.naming import run_names, telling_traits, traits_of
from viz.runs.sources import title_of


def summary_of(demo: Demo) -> str:
    setup, parts = demo.setups[0], []
    if setup.data is not None:
        parts.append(setup.data.name if isinstance(setup.data, Dataset) else title_of(setup.data.name))
    if setup.code:
        parts.append(setup.code.name)
    if len(demo.setups) > 1:
        parts.append(f"{len(demo.setups)} runs")
    if setup.edits:
        parts.append(counted(len(setup.edits), "change"))
    iteration = demo.position.iteration
    parts.append(f"at iteration {iteration:,}" if iteration else "at the start")
    return _storable(", ".join(parts))


def details_of(demo: Demo) -> dict[str, str]:
    """What its summary leaves out."""
    setup, data = demo.setups[0], demo.setups[0].data
    details = traits_of(setup)
    if isinstance(data, Synthetic):
        details["data size"] = counted(data.n, "point")
        details["data noise"] = f"noise = {short(data.noise)}"
        details["data seed"] = f"data seed {data.data_seed}"
        details["data line"] = ", ".join(f"{name} = {short(value)}" for name, value in data.chosen_line().items())
    elif data is not None:
        more = "…" if len(data.columns) > 4 else ""
        details["data columns"] = f"columns {' · '.join(data.columns[:4])}{more}"
        if isinstance(data, Dataset):
            details["data size"] = counted(len(data), "point")
    if setup.code:
        details["code length"] = f"{counted(len(setup.code.text.splitlines()), 'line')} of code"
    if len(demo.setups) > 1:
        details["pinned runs"] = f"beside {' and '.join(run_names(demo.setups)[1:])}"
    return {name: _storable(words) for name, words in details.items()}


def told_apart(versions: Sequence[tuple[str, Mapping[str, str]]]) -> list[str]:
    """Each summary, with the details in which it differs from the others that read the same."""
    alike: dict[str, list[dict[str, str]]] = {}
    for summary, details in versions:
        alike.setdefault(summary, []).append(dict(details))
    telling = {summary: telling_traits(group) for summary, group in alike.items()}
    return [
        ", ".join([summary, *(details[name] for name in telling[summary] if details.get(name))])
        for summary, details in versions
    ]


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()
