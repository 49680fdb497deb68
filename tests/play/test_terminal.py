import re

import pytest

from gamelib.games import FOLDERS


def test_2048_takes_letters_and_asks_again(cli):
    ran = cli("play", "2048", "--seed", 1, typed="x\n\n" + "l\nD\nｒ\nu\n" * 5)
    assert ran.status == 0
    assert ran.out.count("is not a flick") == 2
    assert int(re.search(r"Final score: (\d+)$", ran.out)[1]) > 0


@pytest.mark.parametrize("game", FOLDERS)
def test_every_game_stops_at_the_end_of_input(cli, game):
    ran = cli("play", game, "human", "--seed", 1)
    assert (ran.status, ran.err) == (0, "")
    assert "Final score" in ran.out


def test_ctrl_c_prints_the_final_score(cli, monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    ran = cli("play", "2048")
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "Game stopped. Final score: 0")


@pytest.mark.parametrize("game", FOLDERS)
def test_a_saved_game_replays_to_the_same_end(cli, tmp_path, game):
    players = ["random"] * {"2048": 1, "hatetris": 1, "birdhead": 4}.get(game, 2)
    played = cli("play", game, *players, "--seed", 2, "--save", tmp_path / "game.txt")
    scores = played.out.split("Final score:")[1].splitlines()[0]
    (summary,) = cli("replay", game, tmp_path / "game.txt", "--json").json["games"]
    assert summary["is_over"]
    assert [int(each.split()[-1]) for each in scores.split(",")] == summary["scores"]


def test_a_seed_repeats_the_game(cli):
    first, again, other = (cli("play", "2048", "random", "--seed", n).out for n in (1, 1, 2))
    assert first == again != other


def test_save_never_overwrites_and_says_so_before_the_game(cli, tmp_path):
    (path := tmp_path / "mine.txt").write_text("precious", encoding="utf-8")
    ran = cli("play", "2048", "--save", path)
    assert (ran.status, ran.out, path.read_text(encoding="utf-8")) == (2, "", "precious")
    assert "cannot write" in cli("play", "2048", "--save", tmp_path / "no" / "such.txt").err


@pytest.mark.parametrize(
    ("typed", "table"),
    [
        ("1\n", r"Black \(human\) 2, White \(human\) 2"),
        ("9\n2\nnobody\neasy\n", r"Black \(human\) 2, White \(easy\) 2"),
        ("\n\n", r"Black \(human\) 2, White \(hard\) 2"),
        ("3\n1\nhard\n", r"Black \(random\) \d+, White \(hard\) \d+"),
    ],
)
def test_the_menu_offers_three_modes(cli, typed, table):
    assert re.search(table, cli("play", "reversi", "--seed", 1, typed=typed).out)


def test_the_menu_asks_how_many_play_and_can_be_left(cli):
    assert cli("play", "oldmaid", typed="3\n9\n5\n").out.count("(random)") == 5
    assert cli("play", "oldmaid").status == 0


def test_an_illegal_move_asks_again_and_undo_takes_one_back(cli):
    ran = cli("play", "reversi", "human", "human", typed="undo\na1\nd3\nc3\nundo\nquit\nc3\n")
    assert "no move to take back" in ran.out
    assert ran.out.endswith("Black (human) 4, White (human) 1\n")


def test_a_person_sees_no_other_hand_until_the_end(cli):
    ran = cli(
        "play",
        "oldmaid",
        "human",
        "random",
        "random",
        "--seed",
        1,
        "--watch",
        0,
        typed="undo\n" + "1\n" * 99,
    )
    during = ran.out.rsplit("Seat 0> ", 1)[0]
    assert "has no undo" in during
    assert re.search(r"^Seat 2 +\d+ face down", during, re.MULTILINE)
    assert not re.search(r"^Seat [12]   +\S+[♣♦♥♠]", during, re.MULTILINE)
    assert "Game over." in ran.out


def test_two_people_each_hear_what_they_missed(cli):
    ran = cli("play", "oldmaid", "human", "human", "--seed", 1, typed="1\n" * 99)
    assert re.search(r"Seat 0 took \S+ from you", ran.out)
    assert re.search(r"Seat 1 took \S+ from you", ran.out)


def test_a_computer_that_fails_is_named(cli, tmp_path):
    (path := tmp_path / "bad.py").write_text("def bad(view): return 1 / 0", encoding="utf-8")
    ran = cli("play", "reversi", f"{path}:bad", "hard")
    assert ran.status == 2
    assert ran.err == "gamelib: Black (bad) failed: ZeroDivisionError: division by zero\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ["play", "chess"],
        ["play", "2048", "human", "human"],
        ["play", "2048", "--watch", "nan"],
        ["arena", "reversi"],
        ["arena", "reversi", "human", "hard"],
        ["arena", "reversi", "easy", "hard", "--games", "-1"],
    ],
)
def test_bad_input_is_one_line(cli, arguments):
    ran = cli(*arguments)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
