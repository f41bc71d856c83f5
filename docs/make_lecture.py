"""Writes resources/lecture.steplab, the ready lecture. Run it after changing a preset that it uses."""

from pathlib import Path

from viz.engine.ensemble import Ensemble
from viz.engine.frame import LAST_PHASE, Position
from viz.files.demos import Demo, DemoView, Lecture
from viz.runs.presets import preset_named
from viz.runs.replay import save_lecture
from viz.runs.setups import timeline_of

END = 10**6


def demo(lesson: str, preset: str, title: str, speed: float, *stops: int | tuple[int, int]) -> Demo:
    """A stop is an iteration and a phase of it, or the end of an iteration. With none, the clicker takes each step."""
    chosen = preset_named(lesson, preset)
    runs, places = Ensemble([timeline_of(setup) for setup in chosen.setups]), set()
    for stop in stops:
        runs.go_to(Position(stop, LAST_PHASE) if isinstance(stop, int) else Position(*stop))
        places.add(runs.position)
    note = f"Ask: {chosen.question}\nWatch: {chosen.watch}\nAnswer: {chosen.answer}"
    return Demo(
        chosen.setups,
        title,
        note,
        stops=tuple(sorted(places)),
        speed=speed,
        view=DemoView(chosen.axis, cameras=chosen.cameras),
    )


def lecture() -> Lecture:
    demos = (
        demo("inner-product", "lab", "The inner product measures agreement", 2),
        demo("moments", "lab", "More samples, a better mean", 15, (2, 2), (10, 3), (40, 2), END),
        demo("gaussian", "lab", "Likely data means small squared error", 15, (1, 1), (1, 2), 1, END),
        demo("perceptron", "lab", "The perceptron learns from its mistakes", 15, (1, 1), 1, (2, 2), (3, 2), 3, 24, END),
        demo("gradient-descent", "lab", "Gradient descent walks downhill", 30, (1, 1), (1, 2), 1, 10, 60),
        demo("gradient-descent", "learning-rates", "Too small, right, too bold", 15, 1, 10, 39),
        demo("gradient-descent", "tipping-point", "Drag η through its tipping point", 30),
        demo("sgd", "lab", "Stochastic descent: one point at a time", 60, (2, 1), 2, (3, 2), 20, 200),
        demo("landscapes", "map", "The start decides which minimum", 15, (1, 1), 1, 10, END),
        demo("landscapes", "noise", "Noise escapes a shallow dip", 120, 30, 100, 300),
        demo("multiple-regression", "houses", "A plane through the points", 15, (1, 2), (1, 3), 1, 5, END),
        demo("basis-regression", "overfitting", "Basis functions, and overfitting", 4, 1, 3, 5, END),
        demo("cross-validation", "which-degree", "Cross-validation picks a degree", 15, (1, 1), (1, 3), 5, 20, END),
        demo("cross-validation", "bias-variance", "Bias and variance", 30, 20, 40, 80, END),
        demo("logistic-regression", "lab", "Logistic regression: every point pulls", 15, (1, 2), (1, 4), 1, 10, 200),
        demo("network", "xor", "Backpropagation solves XOR", 200, (1, 2), (1, 4), (1, 5), 1, 100, 400),
        demo("network", "spiral", "Three layers learn a spiral", 1000, 100, 300, 1000),
        demo("kmeans", "lab", "k-means: assign, move, repeat", 2, 0, (1, 1), 1, (2, 1), 2, END),
        demo("mixture", "stretched", "A mixture finds what k-means cannot", 4, (1, 1), 1, 5, END),
        demo("pca", "tilted", "PCA finds the axis of most variance", 8, (0, 1), 0, (1, 1), 1, END),
        demo("factor-analysis", "noisy-column", "Factor analysis sets the noise aside", 30, (1, 1), 1, 10, END),
        demo("bayes-rule", "rare-condition", "Bayes' rule and a rare condition", 2),
        demo("bayes-filter", "corridor", "A robot works out where it is", 8, (1, 1), (1, 3), 1, (4, 3), (12, 3)),
    )
    return Lecture(demos, "Machine learning, one step at a time")


if __name__ == "__main__":
    save_lecture(Path(__file__).parents[1] / "resources" / "lecture.steplab", lecture())
