"""`steplab list`: the lessons, with their presets and settings, and the data sets."""

import json
from argparse import Namespace
from typing import Any

from viz.files.bundled import BUNDLED
from viz.lessons.registry import LESSONS, lesson_named
from viz.runs.presets import presets_of
from viz.runs.ready_lectures import READY_LECTURES
from viz.runs.sources import SYNTHETIC


def run(options: Namespace) -> None:
    lessons: list[dict[str, Any]] = [
        {
            "name": name,
            "title": entry.title,
            "about": entry.about,
            "presets": list(presets_of(name)),
            "parameters": [parameter.describe() for parameter in lesson_named(name).parameters],
        }
        for name, entry in LESSONS.items()
    ]
    data = [{"name": name, "title": recipe.title, "kind": "synthetic"} for name, recipe in SYNTHETIC.items()]
    data += [
        {"name": name, "title": real.title, "kind": "real", "credit": real.credit} for name, real in BUNDLED.items()
    ]
    if options.format == "json":
        lessons = [lesson | _teaching(lesson["name"]) for lesson in lessons]
        print(json.dumps({"lessons": lessons, "data": data}, indent=1))
        return
    for lesson in lessons:
        print(f"{lesson['name']}: {lesson['title']}\n  {'presets':<13}{', '.join(lesson['presets'])}")
        for parameter in lesson["parameters"]:
            choices = f" One of: {', '.join(parameter['options'])}." if "options" in parameter else ""
            default = "auto" if parameter["default"] is None else json.dumps(parameter["default"]).strip('"')
            print(f"  {parameter['name']:<13}{parameter['help']}{choices} Default: {default}.")
        print()
    print(f"Ready lectures: {', '.join(READY_LECTURES)}\n")
    print("Data sets (the synthetic ones take n, noise and data_seed, and the lines true_m and true_c)")
    for entry in data:
        print(f"  {entry['name']:<13}{entry['title']} ({entry['kind']})")


def _teaching(lesson: str) -> dict[str, Any]:
    from viz.runs.guides.library import card_titles
    from viz.runs.guides.terms import terms_of

    terms: dict[str, str] = {}
    for term in terms_of(lesson).values():
        terms.setdefault(term.names[0], term.meaning)
    return {"terms": terms, "guide": card_titles(lesson), "plots": _plot_keys(lesson)}


def _plot_keys(lesson: str) -> list[str] | None:
    """Those of its first preset. Scenes need Qt's libraries, though no display; without them, it is None."""
    try:
        from viz.runs.plots import plots_of
    except ImportError:
        return None
    from viz.runs.setups import timeline_of

    first = next(iter(presets_of(lesson).values())).setups[0]
    return [plot.key for plot in plots_of([timeline_of(first).frame(0)])]
