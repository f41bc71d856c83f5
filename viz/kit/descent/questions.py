"""What can be predicted of a descent's update."""

from algorithms.arrays import Floats
from viz.engine.numbers import short, vector
from viz.kit.descent.descent import Descent
from viz.kit.working.phrases import change
from viz.kit.working.questions import ClickOnPlot, MultipleChoice


def where_it_lands(
    descent: Descent, old: Floats, new: Floats, names: tuple[str, str], where: str = " on the error surface"
) -> ClickOnPlot | None:
    """For two weights, unless the step is too short to show in the working."""
    if vector(old) == vector(new):
        return None
    why = f"The step is −η times the {_followed(descent)}: {vector(new - old)}, which lands on {vector(new)}."
    prompt = f"Click where ({', '.join(names)}) will land{where}."
    return ClickOnPlot(prompt, "surface", tuple(old.tolist()), tuple(new.tolist()), why, coordinates=names)


def raised_or_lowered(descent: Descent, name: str, old: float, along: float, new: float) -> MultipleChoice | None:
    """For one weight, unless the step is too short to show in the working."""
    if short(old) == short(new):
        return None
    prompt = f"The {_followed(descent)} for {name} is {short(along)}. What will the update do to {name}?"
    why = f"A step goes against the {_followed(descent)}, so {name} {change(old, new)}{descent.objective.units}."
    return MultipleChoice(prompt, ("Raise it", "Lower it"), int(new < old), why)


def _followed(descent: Descent) -> str:
    return "direction" if descent.optimiser else "gradient"
