"""The end of a chapter: the code before and after, and a plot of what changed."""

from typing import TYPE_CHECKING

from gamelib.checking.judging import latest_code, trial_of
from gamelib.checking.registry import find
from gamelib.checking.summary import Summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from gamelib.checking.listing import Listing

NOT_YET = "# Pass this exercise and run this cell again to see your code here."
COLOURS = {"starter": "#9a9a9a", "yours": "#e08a1e", "model answer": "#3b82c4"}


def before_and_after(exercise_id: str) -> "Listing":
    """An exercise's starter beside your answer, once it has passed."""
    from gamelib.checking.listing import Column, Listing

    exercise, cell = find(exercise_id)
    before = Summary.of(trial_of(exercise, cell, cell.starter).code)
    after = Column("After", NOT_YET)
    if code := latest_code.get(exercise_id):
        after = Column(_caption("After", Summary.of(code)), code.listing)
    return Listing((Column(_caption("Before", before), cell.starter), after))


def plot_measures(*exercise_ids: str) -> None:
    """Plot the complexity and size of each starter, of your answer, and of the model answer."""
    import matplotlib.pyplot as plt

    from gamelib.rendering.plots import use_style

    use_style()
    versions = {find(id_)[1].name: _versions(id_) for id_ in exercise_ids}
    shape = (8, 0.7 + 0.85 * len(versions))
    _, panels = plt.subplots(1, 2, figsize=shape, sharey=True, layout="constrained")
    for panel, measure in zip(panels, ("complexity", "size"), strict=True):
        _draw_bars(panel, measure, list(versions.values()))
        panel.set(title=measure, yticks=range(len(versions)), yticklabels=versions, xticks=[])
        panel.margins(x=0.45)
        panel.spines[["top", "right", "bottom"]].set_visible(False)
    panels[0].invert_yaxis()
    plt.show()


def _draw_bars(panel: "Axes", measure: str, exercises: list[dict[str, Summary]]) -> None:
    for offset, (label, colour) in enumerate(COLOURS.items(), start=-1):
        found = {y: getattr(row[label], measure) for y, row in enumerate(exercises) if label in row}
        bars = panel.barh([y + 0.22 * offset for y in found], [*found.values()], 0.2, color=colour)
        panel.bar_label(bars, [f"{label}: {n}" for n in found.values()], padding=3, fontsize=9)


def _versions(exercise_id: str) -> dict[str, Summary]:
    exercise, cell = find(exercise_id)
    codes = {
        "starter": trial_of(exercise, cell, cell.starter).code,
        "yours": latest_code.get(exercise_id),
        "model answer": trial_of(exercise, cell, cell.model).code if cell.model else None,
    }
    return {label: Summary.of(code) for label, code in codes.items() if code}


def _caption(word: str, summary: Summary) -> str:
    return f"{word}: complexity {summary.complexity}, size {summary.size}"
