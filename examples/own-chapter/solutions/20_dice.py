"""The exercises of chapter 20. Students get this file's text, so it holds no solution."""

from gamelib.checking import Exercise, Matches, Mistake, complexity, size


def throw(rng, sides):
    return ([rng.randint(1, sides) for _ in range(5)],)


EXERCISES = [
    Exercise(
        "dice.best_pair",
        "One loop for every face",
        same_as_before=[
            Matches(
                "six-sided dice",
                cases=[([1, 2, 3, 4, 5],), ([2, 2, 5, 5, 6],), ([3, 3, 3, 1, 2],)],
                generate=lambda rng: throw(rng, 6),
                mistakes=[Mistake("Both dice of the pair score.", when=lambda y, e: 2 * y == e)],
            )
        ],
        new_rules=[Matches("twenty-sided dice", generate=lambda rng: throw(rng, 20))],
        design=[complexity(5), size(45)],
        hints=["What differs from one `if` to the next?", "Loop over the dice that were thrown."],
    )
]
