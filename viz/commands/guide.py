"""`steplab guide`: play a guide without the window, and print all that its cards say, with their answers."""

import textwrap
from argparse import Namespace
from pathlib import Path

from viz.commands.progress_line import progress_line
from viz.commands.starter_files import hand_over
from viz.engine.errors import InputError
from viz.files.guides import guide_from, guide_text
from viz.lessons.registry import LESSONS
from viz.runs.guides.library import guide_of, text_of
from viz.runs.guides.quantities import Quantities, written
from viz.runs.guides.rehearsal import rehearsed
from viz.window.startup import require_qt


def run(options: Namespace) -> None:
    path = Path(options.what).expanduser()
    if options.source or options.output:
        hand_over(text_of(options.what), options.output, ".toml")
        return
    built_in = options.what in LESSONS or not (path.suffix or path.exists())
    guide = guide_of(options.what) if built_in else guide_from(guide_text(path), path.name)
    require_qt(display=False)
    print(guide.title)
    faults = []
    for number, card in enumerate(guide.cards, 1):
        try:
            with progress_line():
                worked, script = rehearsed(guide, card)
        except InputError as error:
            faults.append(str(error))
            continue
        print(f"\n{number}. {card.title}")
        if options.names:
            script += [_listed(moment, worked.names[moment]) for moment in ("at", "until")]
        for line in script:
            print(textwrap.fill(line, 100, initial_indent="   ", subsequent_indent="     "))
    if faults:
        raise InputError("\n".join(faults))


def _listed(moment: str, names: Quantities) -> str:
    parts = []
    for name, value in sorted(names.items()):
        if isinstance(value, dict):
            parts.append(f"{name}.({', '.join(value)})")
        elif value is not None and name != "runs":
            parts.append(f"{name} = {textwrap.shorten(written(value), 50, placeholder=' …')}")
    return f"{moment}: {'; '.join(parts)}"
