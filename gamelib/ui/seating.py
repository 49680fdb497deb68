"""Who sits at a board, and who else could."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count

from gamelib.core import Player
from gamelib.core.kit import Kit
from gamelib.tournament.lineup import build, seat
from gamelib.ui.scene import Json


class Seating:
    """The seat chooser's menu: the game's registry, and every player that was passed in."""

    def __init__(self, kit: Kit, given: Sequence[object]) -> None:
        self._kit = kit
        self.choices: dict[str, object] = {spec: spec for spec in (*kit.players, *kit.lineup)}
        built = [build(kit, each) for each in given]
        labels = {id(one): self._offer(each, one) for each, one in zip(given, built, strict=True)}
        self.players = seat(kit, built)
        self.chosen = [
            labels.get(id(player)) or kit.lineup[place] for place, player in enumerate(self.players)
        ]

    def choose(self, labels: Sequence[str]) -> None:
        """Seat these choices from the menu."""
        self.players = seat(self._kit, [self.choices[label] for label in labels])
        self.chosen = list(labels)

    def _offer(self, given: object, player: Player) -> str:
        """Put a player on the menu, under a label that no other has."""
        name = given if isinstance(given, str) else str(player.name)
        labels = (f"{name} ({number})" if number > 1 else name for number in count(1))
        return next(label for label in labels if self.choices.setdefault(label, given) == given)

    def menu(self) -> Json:
        """All that the chooser shows."""
        return {
            "choices": list(self.choices),
            "chosen": self.chosen,
            "counts": list(self._kit.seats),
            "names": self._seat_names,
        }

    @cached_property
    def _seat_names(self) -> list[str]:
        most = self._kit.seats[-1]
        fullest = self._kit.start(most)
        return [str(fullest.seat_name(place)) for place in range(most)]
