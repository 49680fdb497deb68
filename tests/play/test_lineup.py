import re
from functools import partial
from pathlib import Path
from random import Random
from typing import Literal

import pytest

from gamelib.core import GameError, Match, Player
from gamelib.games import find_kit
from gamelib.tournament.lineup import build, seat
from tests.play.toys import Nim, Perfect, kit


class Tunable(Perfect):
    def __init__(
        self,
        depth: int = 1,
        noise: "float" = 0,
        fast: bool = True,
        style: Literal["bold", "shy"] = "bold",
        weights: Path | None = None,
        time_limit=3,
        evaluate=len,
    ):
        if depth < 1:
            raise ValueError("depth must be positive")
        self.settings = locals()


KIT = kit(tunable=Tunable, deep=partial(Tunable, depth=9))


@pytest.mark.parametrize(
    ("spec", "setting", "value"),
    [
        ("tunable:depth=4", "depth", 4),
        (" Tunable: Depth = 4 , ", "depth", 4),
        ("tunable:depth=2,noise=1", "noise", 1.0),
        ("tunable:fast=no", "fast", False),
        ("tunable:style=shy", "style", "shy"),
        (r"tunable:weights=C:\my\w.py", "weights", Path(r"C:\my\w.py")),
        ("tunable:weights=None", "weights", None),
        ("tunable:time-limit=5", "time_limit", 5),
        ("deep", "depth", 9),
        ("deep:depth=2", "depth", 2),
    ],
)
def test_settings_take_their_type_from_the_factory(spec, setting, value):
    got = build(KIT, spec).settings[setting]
    assert (got, type(got)) == (value, type(value))


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("clever", "no player 'clever'; choose from human, random"),
        ("", "no player ''"),
        ("tunable:deep=1", "no setting 'deep'; its settings are depth, noise"),
        ("random:depth=1", "it has none"),
        ("tunable:depth", "needs a value"),
        ("tunable:depth=1.5", "depth must be a whole number, not '1.5'"),
        ("tunable:noise=nan", "must be a number"),
        ("tunable:fast=maybe", "yes or no"),
        ("tunable:style=odd", "bold or shy"),
        ("tunable:depth=1,depth=2", "set twice"),
        ("tunable:depth=0", "depth must be positive"),
        ("tunable:evaluate=x", "only be set from Python"),
        ("mine.py", "say which player"),
        (r"C:\nowhere\mine.py:Mine", r"cannot read C:\nowhere\mine.py"),
        (42, "this int has none"),
        (Player, "abstract"),
    ],
)
def test_a_bad_player_is_explained(player, message):
    with pytest.raises(GameError, match=re.escape(message)):
        build(KIT, player)


@pytest.mark.parametrize(
    ("named", "seated"),
    [
        ([], ["human", "Perfect"]),
        (["human"], ["human", "Perfect"]),
        (["random"], ["human", "random"]),
        (["random", "human"], ["random", "human"]),
        ([Perfect, Perfect()], ["Perfect", "Perfect"]),
    ],
)
def test_the_lineup_fills_empty_seats(named, seated):
    assert [player.name for player in seat(KIT, named)] == seated


def test_the_size_of_the_table():
    assert [len(seat(find_kit("oldmaid"), ["random"] * n)) for n in (0, 1, 2, 8)] == [4, 4, 2, 8]
    with pytest.raises(GameError, match="takes 2 players, not 3"):
        seat(KIT, ["random"] * 3)


def test_anything_with_select_can_play_and_learn():
    class Duck:
        def __init__(self):
            self.rng, self.heard = Random(), []

        def select(self, view):
            return self.rng.choice(view.actions())

        def learn(self, result):
            self.heard.append(result)

    def timid(view):
        return 1

    duck = Duck()
    first = Match(Nim(60), seat(KIT, [duck, timid]), seed=1)
    first.advance()
    again = Match(Nim(60), seat(KIT, [Duck, timid]), seed=1)
    again.advance()
    assert again.record == first.record
    assert duck.heard == [again.state.scores()[0]]
    assert [player.name for player in again.players] == ["Duck", "timid"]


SOURCE = """\
from __future__ import annotations
from dataclasses import dataclass

@dataclass
class Mine:  # été
    take: int = 1
    def select(self, view):
        return self.take

ready = Mine(2)

def make(take=2):
    return Mine(take)

if __name__ == "__main__":
    raise SystemExit("only when run as a script")
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "takes"), [("Mine", 1), ("Mine:take=2", 2), ("ready", 2), ("make", 2)]
)
def test_a_player_from_a_file(tmp_path, encoding, name, takes):
    path = tmp_path / "my プレイヤー.py"
    path.write_text(SOURCE, encoding=encoding, newline="\r\n")
    assert build(KIT, f"{path}:{name}").select(Nim()) == takes


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def (", "SyntaxError"),
        ("1 / 0", "ZeroDivisionError"),
        ("raise SystemExit(3)", "tried to exit"),
        ("", "defines nothing called Mine"),
        ("Mine = 'random'", "this str has none"),
    ],
)
def test_a_broken_file_is_explained(tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    with pytest.raises(GameError, match=message):
        build(KIT, f"{tmp_path / 'mine.py'}:Mine")
