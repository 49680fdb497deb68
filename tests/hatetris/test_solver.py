"""The beam search, its clock, its network and `gamelib solve hatetris`."""

from itertools import islice

import numpy as np
import pytest
import typer

from gamelib.core import GameError
from gamelib.hatetris import EMPTY, KINDS, Hatetris, Mild, Visits, decode, fast, new_game
from gamelib.hatetris.fast import beam, network, solver, training, tree
from gamelib.hatetris.fast.engine import padded
from gamelib.hatetris.fast.features import FEATURES, MOST_FEATURES, list_features, waste
from gamelib.hatetris.replay.notation import read_replay, write_replay
from gamelib.hatetris.well import is_lost, parse_well


@pytest.fixture(scope="module")
def weights():
    return network.load_network()


def rows(node):
    return tuple(node["well"][:20].tolist())


def test_a_narrow_beam_passes_the_best_game_by_hand_under_the_readable_rules():
    found = fast.beam_search(400)
    end = new_game().apply("".join(decode(write_replay(found))))
    assert end == found.positions[-1]
    assert end.is_over
    assert end.lines > 30
    assert found.notes == ()


def test_the_search_counts_lines_as_the_rules_do_and_repeats(weights, monkeypatch):
    monkeypatch.setattr(beam, "BATCH", 8)
    search = beam.BeamSearch(weights)
    while search.step(40):
        assert len({rows(node) for node in search.tree.beam}) == len(search.tree.tips) <= 40
    replay, path = search.best.replay(), search.best.path
    assert [(each.well, each.lines) for each in replay.positions[: len(path)]] == [
        (rows(node), node["lines"]) for node in path
    ]
    assert fast.beam_search(40) == replay


def test_children_are_the_outcomes_that_are_not_lost(weights):
    well = parse_well("#......... " * 9 + "##......## ####..#### " * 3)
    outcomes = fast.outcomes(well, new_game(well=well).piece.kind)
    children = tree.Tree(well).children(range(1), weights)
    assert sorted(map(rows, children)) == sorted(each for each in outcomes if not is_lost(each))


def test_the_tree_deals_around_a_loop(weights):
    # Whichever well the game began in, here it is about to come back after five pieces.
    well = parse_well("####..####")
    again = min(fast.outcomes(well, Mild().deal(well)[0]))
    games = tree.Tree(again)
    for step in range(4):
        child = games.children(games.tips, weights)[:1].copy()
        child["well"], child["lines"] = padded(well), 2 * (step == 3)
        games.grow(child)
    dealt = KINDS[games.children(games.tips, weights)["kind"][0]]
    assert dealt == Hatetris(Visits({again: 1})).deal(well)[0] != Mild().deal(well)[0]


def test_a_full_tree_narrows_the_beam(weights, monkeypatch):
    monkeypatch.setattr(beam, "MOST_NODES", 1500)
    monkeypatch.setattr(tree, "MOST_NODES", 1500)
    search = beam.BeamSearch(weights)
    while search.step(10_000):
        assert len(search.tree.nodes) <= 1500
    assert search.best.lines == search.best.replay().positions[-1].lines > 10


@pytest.mark.parametrize("slowdown", [1, 10])
def test_it_spends_its_time_and_no_more_on_a_machine_that_slows_down(monkeypatch, slowdown):
    now, children = [0.0], tree.Tree.children

    def timed(games, tips, weights):
        now[0] += len(tips) / 500 * (slowdown if now[0] > 30 else 1)
        return children(games, tips, weights)

    monkeypatch.setattr(tree.Tree, "children", timed)
    for module in solver, beam:
        monkeypatch.setattr(module, "monotonic", lambda: now[0])
    news = list(solver.solving(60))
    lines = [progress.best.lines for progress in news]
    assert 40 < now[0] <= 60
    assert lines == sorted(lines)
    assert max(progress.width for progress in news) > 100


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf"), "5"])
def test_bad_seconds_are_refused(cli, seconds):
    with pytest.raises(GameError, match="above 0"):
        fast.solve(seconds)
    ran = cli("solve", "hatetris", "--seconds", "soon" if seconds == "5" else seconds)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)


def lines_in(text):
    return read_replay(text, enemy=fast.compile_enemy(Hatetris())).positions[-1].lines


def test_the_command_finds_a_game_however_short_the_time(cli):
    ran = cli("solve", "hatetris", "--seconds", 0.01, "--json")
    assert ran.status == 0
    assert ran.json["lines"] == lines_in(ran.json["replay"]) > 3
    assert cli("solve", "hatetris", "--seconds", 0.01).out.endswith(f"\n{ran.json['replay']}\n")
    assert fast.solve(0.001).positions[-1].lines == ran.json["lines"]


@pytest.mark.parametrize("pieces", [0, 30])
def test_ctrl_c_prints_the_best_so_far(cli, monkeypatch, pieces):
    solving = solver.solving

    def interrupted(*arguments):
        yield from islice(solving(*arguments), pieces)
        raise KeyboardInterrupt

    monkeypatch.setattr(solver, "solving", interrupted)
    monkeypatch.setattr("gamelib.cli.solve_hatetris.LOG_SECONDS", -1)
    ran = cli("solve", "hatetris", "--seconds", 600, "--json")
    assert ran.status == 130
    assert ran.json["lines"] == lines_in(ran.json["replay"])
    assert (ran.json["lines"] > 0) == ("Best: " in ran.err) == (pieces > 0)


@pytest.mark.parametrize(
    ("drawing", "spoilt"),
    [
        ("", 0),
        ("##......## ####..####", 0),
        ("####..#### ####.##### ##......##", 2),
        (".##....##.", 0.5),
        ("#####.....", 0.4),
    ],
)
def test_waste(drawing, spoilt):
    assert waste(padded(parse_well(drawing))) == pytest.approx(spoilt)


def test_features_stay_within_the_network():
    rng, features = np.random.default_rng(0), np.zeros(2 * MOST_FEATURES, np.int64)
    for height in rng.integers(17, size=500):
        well = rng.integers(1023, size=height) & rng.choice([1023, 0b1111001111])
        count = list_features(padded(well.tolist()), features)
        assert count <= MOST_FEATURES
        assert 0 <= features[:count].min() <= features[:count].max() < FEATURES


def test_a_guess_is_the_arithmetic_that_numpy_does(weights):
    workspace = tree.new_workspace()
    count = list_features(padded(parse_well("##......## ####..####")), workspace.features)
    first = weights[workspace.features[:count]].sum(axis=0)
    second = first.clip(0) @ weights[network.SECOND : network.BIAS] + weights[network.BIAS]
    total = second.clip(0) @ weights[network.OUTPUT] + first @ weights[network.SHORTCUT]
    guess = network.guess(weights, workspace.features, count, workspace.layers)
    assert guess == pytest.approx(total * network.LINES_PER_UNIT, abs=1e-3)


def test_training_learns_repeats_and_feeds_the_command(cli, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(training, "TERMS", [training.TERMS[0]._replace(lessons=25)])
    for name in "ab":
        training.main(tmp_path / name)
    capsys.readouterr()
    trained = network.load_network(tmp_path / "a")
    assert np.array_equal(trained, network.load_network(tmp_path / "b"))
    promises = [
        tree.Tree(well).children(range(1), trained)["promise"].mean()
        for well in (EMPTY, parse_well("####.##### " * 12))
    ]
    assert promises[0] > promises[1] + 5
    ran = cli("solve", "hatetris", "--seconds", 0.01, "--network", tmp_path / "a", "--json")
    assert ran.json["replay"] == write_replay(fast.beam_search(solver.FIRST_WIDTH, trained))
    with pytest.raises(typer.BadParameter, match="new file"):
        training.main(tmp_path / "a")


@pytest.mark.parametrize("content", [b"", b"hello", b"PK\x03\x04 cut short", b"\x80\x04N."])
def test_a_file_that_is_no_network_is_refused(cli, tmp_path, content):
    (tmp_path / "x").write_bytes(content)
    ran = cli("solve", "hatetris", "--network", tmp_path / "x")
    assert ran.status == 2
    assert "is not a HATETRIS network" in ran.err


@pytest.mark.parametrize(
    ("version", "shape", "fault"), [(2, network.SHAPE, "this gamelib reads"), (1, 3, "finite")]
)
def test_a_network_of_another_version_or_shape_is_refused(tmp_path, version, shape, fault):
    np.savez(tmp_path / "x.npz", format=network.FORMAT, version=version, weights=np.zeros(shape))
    with pytest.raises(GameError, match=fault):
        network.load_network(tmp_path / "x.npz")


def test_weights_of_another_shape_never_reach_compiled_code():
    with pytest.raises(GameError, match="weights"):
        fast.beam_search(1, np.zeros((3, 3)))
