"""The pictures of multiple regression: the data with the fit, the weights, and the error over time."""

from dataclasses import replace

from viz.engine.frame import Frame
from viz.kit.plots.series import Scene, Series
from viz.lessons.multiple_regression.data_plots import best_name, data_plot
from viz.lessons.multiple_regression.model import MultipleRegression
from viz.lessons.multiple_regression.weight_plots import weight_plot


def draw(frame: Frame[MultipleRegression]) -> Scene:
    lesson, problem = frame.program, frame.program.problem
    best = problem.error(problem.best(lesson.first_fit)), best_name(lesson)
    errors = Series("error", "Error", symbol="E", best=best, log=lesson.descent.noisy)
    if problem.held_count:
        errors = Series("training_mean", "Error per point", symbol="MSE", held_out="held_out_mean", stands_for="error")
    return [data_plot(frame), replace(weight_plot(frame), lead=problem.inputs == 1), errors]
