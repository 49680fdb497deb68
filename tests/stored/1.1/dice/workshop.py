"""A small workshop of a teacher's own."""

from pathlib import Path

from gamelib.workshops import Phase, Stage, Workshop, targets

HERE = Path(__file__).parent

WORKSHOP = Workshop(
    name="dice",
    title="Dice",
    folder=HERE,
    original=HERE / "original.py",
    phases=[
        Phase(
            "refactor",
            "Refactor",
            stages=[
                Stage("names", "Names that say what they hold", [targets.poor_names()]),
                Stage(
                    "rule",
                    "One rule for every double",
                    [targets.complexity(9), targets.size(90)],
                    hints=["What is each double worth, in terms of its two dice?"],
                ),
            ],
        ),
        Phase("triple", "A change of rule", request="A double now scores three times, not twice."),
    ],
)
