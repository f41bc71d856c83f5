"""What the lessons that give each class a probability share. Such a lesson supplies scores, and the rest follows.

A `Scorer` takes rows in the problem's working units, and gives their scores before the sigmoid or the softmax: one
column (or a flat array) for two classes, and a column for each class beyond that.

| Module | Holds |
|---|---|
| `settings` | The settings' annotations |
| `problem` | `Problem`: the classes, the working units, and the training and held-out rows |
| `measures` | `Assessment`: loss, accuracy and confusion |
| `lesson` | `ClassifierLesson`, whose docstring says how to write one |
| `plots` | `prediction_plot`, `loss_series` and `accuracy_series`, for a scene |
| `confusion` | `confusion_plot`, whose cells light their points |

`algorithms.logistic` has the sigmoid, the softmax and their losses, for a generator.
"""
