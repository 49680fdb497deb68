"""A program of several files, run from a notebook's cell."""

from gamelib.workshops.net import play
from gamelib.workshops.transcripts import Run


def run_files(files: dict[str, str]) -> None:
    """Run `main.py` beside the other files. Print its output, and any error that ends it."""
    result = play(files, Run(seed=0))
    print(result.text, end="")
    if result.ending:
        print("The program", result.ending.partition(" from ")[0])
    if result.ending and result.spot:
        print(f"at {result.spot.place}: {result.spot.text}")
