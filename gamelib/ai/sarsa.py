"""Sarsa(λ): learn what actions are worth from nothing but how things turn out.

A feature is a short fact about an action, such as "keeps an 11". Each feature has a weight,
and an action is worth the sum of its features' weights. After every choice the player compares
what it expected a moment ago with what it expects now, and shifts the weights by the surprise.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Any

from gamelib.core import GameError, Player, View

__all__ = ["Sarsa", "Study"]

Features = Callable[[Any, Any], Sequence[str]]
"""From a view and one of its actions, to the facts that hold."""


@dataclass(frozen=True)
class Study:
    """How a player learns. Each setting is a share, from 0 to 1."""

    rate: float = 0.05
    """How much of a surprise is put right at once (alpha)."""
    memory: float = 0.7
    """How much of the credit passes on to the choice before (lambda)."""
    curiosity: float = 0.05
    """How often a random action is tried in place of the best (epsilon)."""

    def __post_init__(self) -> None:
        for name, share in vars(self).items():
            if not 0 <= share <= 1:
                raise GameError(f"{name} must be from 0 to 1, not {share}")


class Sarsa(Player):
    """Takes the action that its weights value most. While it has a `study`, it also learns."""

    name = "sarsa"

    def __init__(
        self,
        features: Features,
        weights: Mapping[str, float] | None = None,
        study: Study | None = None,
    ) -> None:
        self.features, self.weights, self.study = features, dict(weights or {}), study
        self._choices: list[Sequence[str]] = []

    def worth(self, facts: Sequence[str]) -> float:
        """The reward to expect from an action of which these `facts` hold."""
        # Unlike `sum`, this rounds alike in every version of Python, so training repeats.
        return fsum([self.weights.get(fact, 0.0) for fact in facts])

    def select(self, view: View[Any]) -> Any:
        facts = {action: self.features(view, action) for action in view.actions()}
        action = max(facts, key=lambda action: self.worth(facts[action]))
        if self.study:
            if self.rng.random() < self.study.curiosity:
                action = self.rng.choice(view.actions())
            self._correct(self.worth(facts[action]), self.study)
            self._choices.append(facts[action])
        return action

    def learn(self, result: float, /) -> None:
        if self.study:
            self._correct(self.reward(result), self.study)
        self._choices.clear()

    def reward(self, result: float) -> float:
        """What a result is worth. A game in which less is better overrides this."""
        return result

    def _correct(self, better_estimate: float, study: Study) -> None:
        """Move the latest choice's worth towards `better_estimate`, and earlier ones less."""
        if not self._choices:
            return
        step = study.rate * (better_estimate - self.worth(self._choices[-1]))
        for facts in reversed(self._choices):
            for fact in facts:
                self.weights[fact] = self.weights.get(fact, 0.0) + step / len(facts)
            step *= study.memory
