"""Comparing an old function with a new one, on inputs that Hypothesis makes up."""

import inspect
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, get_type_hints

from hypothesis import Phase, configuration, find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

from gamelib.checking.calls import agree, exhibit, same, show, show_call
from gamelib.checking.cases import Case
from gamelib.checking.inputs import Strategy, boundaries, strategy_for
from gamelib.core import GameError
from gamelib.running.calls import run
from gamelib.running.isolation import run_isolated
from gamelib.running.seeding import seeded

Function = Callable[..., Any]


@dataclass(frozen=True, repr=False)
class Comparison:
    """What `compare` found."""

    same: bool
    text: str

    def __bool__(self) -> bool:
        return self.same

    def __repr__(self) -> str:
        return self.text


def compare(
    old: Function, new: Function, *arguments: Any, tries: int = 300, seconds: float = 20
) -> Comparison:
    """Call both functions on made-up inputs, and show the smallest on which they differ.

    Give an example of each argument, or its type, or a Hypothesis strategy for it. With none,
    annotations are used. Results, errors, printing and changes to arguments are all compared.
    """
    if not (callable(old) and callable(new)):
        raise GameError("compare needs two functions: pass their names, without calling them")
    hints = arguments or _annotations(old, new)
    marks = [boundaries(hint, old, new) for hint in hints]
    inputs = st.tuples(*map(_strategy, hints, marks))
    pair = _Pair(old, new, marks)
    with TemporaryDirectory() as scratch:
        verdicts, stop = run_isolated(partial(pair.search, inputs, tries, scratch), seconds)
    return verdicts[-1] if verdicts else Comparison(False, f"No verdict: one of the two {stop}.")


def _strategy(hint: Any, marks: list[int]) -> Strategy:
    return strategy_for(hint) | st.sampled_from(marks) if marks else strategy_for(hint)


def _annotations(old: Function, new: Function) -> list[Any]:
    for function in new, old:
        hints, parameters = get_type_hints(function), inspect.signature(function).parameters
        required = [name for name, each in parameters.items() if each.default is each.empty]
        if all(name in hints for name in required):
            return [hints[name] for name in required]
    raise GameError("compare needs an example of each argument, as in compare(old, new, [2, 0, 4])")


class _Pair:
    def __init__(self, old: Function, new: Function, marks: list[list[int]]) -> None:
        self.old, self.new, self.marks = old, new, marks
        self.name = getattr(old, "__name__", "f").replace("<lambda>", "f")
        self.answered = False

    def search(self, inputs: Strategy, tries: int, scratch: str) -> Iterator[Comparison]:
        configuration.set_hypothesis_home_dir(scratch)  # Else it litters the learner's folder.
        try:
            # An input that the old code cannot handle says less, so it is looked at second.
            found = self._smallest(inputs, tries, errors_count=False)
            found = found or self._smallest(inputs, tries, errors_count=True)
        finally:
            configuration.set_hypothesis_home_dir(None)
        if found:
            yield Comparison(False, found)
        elif self.answered:
            yield Comparison(True, "No difference found.")
        else:
            yield Comparison(False, "No verdict: both raise on every input. Give a closer example.")

    def _smallest(self, inputs: Strategy, tries: int, *, errors_count: bool) -> str:
        difference = partial(self._difference, errors_count=errors_count)
        limits = settings(max_examples=tries, database=None, phases=[Phase.generate, Phase.shrink])
        try:
            case = find(inputs, lambda c: bool(difference(c)), settings=limits, random=Random(0))
        except NoSuchExample:
            return ""
        # Shrinking goes by small steps, so it cannot get from one boundary to a lower one.
        for at, marks in enumerate(self.marks):
            lower = [(*case[:at], n, *case[at + 1 :]) for n in marks if abs(n) < abs(case[at])]
            case = next(filter(difference, lower), case)
        return f"They differ on {show_call(self.name, case)}\n{difference(case)}"

    def _difference(self, case: Case, *, errors_count: bool) -> str:
        olds, news = deepcopy(case), deepcopy(case)
        with seeded(0):
            old = run(self.old, *olds)
        with seeded(0):
            new = run(self.new, *news)
        if old.error is None:
            self.answered = True
        elif not errors_count:
            return ""
        if not run(agree, new, old).value:
            return f"old  {exhibit('', old).text}\nnew  {exhibit('', new).text}"
        if old.printed != new.printed:
            return f"old  prints {show(old.printed)}\nnew  prints {show(new.printed)}"
        if not same(news, olds) and show(news) != show(olds):
            return f"old  leaves its arguments as {show(olds)}\nnew  leaves them as {show(news)}"
        return ""
