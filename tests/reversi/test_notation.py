"""Every way that people write Reversi games down."""

import pytest

from gamelib.core import GameError, IllegalActionError, Record, UnreadableError
from gamelib.reversi import State, notation, read_games, write_game

OPENING = State().position
PASSING = "---XOX--" + "-" * 56 + " X"
WIPE_OUT = "d3c3b3d2e1d6d7e3f4"
BEFORE_A_PASS = "d3c3b3b2f5a3a1c1"


def games(text):
    return [write_game(record) for record in read_games(text)]


@pytest.mark.parametrize(
    "text",
    [
        "f5d6c3d3",
        "F5 D6 C3 D3",
        "F5 d6 C3 d3",
        "f5, d6, c3, d3",
        "f5; d6; c3; d3;",
        '"f5";"d6";"c3";"d3";4-4',
        "```text\nf5d6c3d3\n```",
        "F-5 D-6 C-3 D-3",
        "f5-d6-c3-d3",
        "F–5\u00a0D–6\u200b Ｃ３\tD3",
        "1. F5 D6 2. C3 D3",
        "1.f5 2.d6 3.c3 4.d3",
        "1.f5d62.c3d3",
        "1. F5 1... D6 2. C3 2... D3",
        "1) f5 d6\n2) c3 d3\n",
        "f5\nd6\nc3\nd3",
        "f5\r\n\r\nd6\r\n\r\nc3\r\n\r\nd3\r\n",
        "f5d6c3d3.",
        '"f5d6c3d3"',
        '[Event "a1; [b2]"]\n[Result "4-4"]\n\n1. F5 D6\n2. C3 D3\n4-4\n',
        "[Event “Club night”] 1. F5 {the usual} D6 2. C3 D3 *",
        "# From the club\nf5d6 ; c4 is quieter\nc3d3 1/2-1/2",
    ],
)
def test_each_spelling_is_the_same_game(text):
    [record] = read_games(text)
    assert (write_game(record), record.notes) == ("f5d6c3d3", ())


@pytest.mark.parametrize(
    "word", ["", "pass", " pass ", " PA ", "PS", "pa", "--", " -- ", " — ", ";PA;"]
)
def test_a_pass_may_be_written_or_left_out(word):
    assert games(f"{BEFORE_A_PASS}{word}e3") == [f"{BEFORE_A_PASS}e3"]


def test_passes_may_close_a_game():
    assert games(f"{WIPE_OUT} pass pass") == [WIPE_OUT]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("f5d6c3\nf5f6e6\nd3c3", ["f5d6c3", "f5f6e6", "d3c3"]),
        ("f5d6\nc4\nf5f6", ["f5d6", "c4", "f5f6"]),
        ("1. f5d6c3\n2. f5f6e6", ["f5d6c3", "f5f6e6"]),
        ("f5d6\nc3\n\nf5f6\ne6f4", ["f5d6c3", "f5f6e6f4"]),
        ("d3c3b3d2\ne1d6d7e3f4\nf5d6\nc3", [WIPE_OUT, "f5d6c3"]),
        ("1. F5 D6\n1. C4 C3", ["f5d6", "c4c3"]),
        ("f5d6 3-3 c4c3 3-3", ["f5d6", "c4c3"]),
        ('[Round "1"]\n[Site ""]\nf5d6\n[Round "2"]\nc4c3', ["f5d6", "c4c3"]),
        (f"{PASSING}; c1:+2;\n{OPENING}\n{PASSING}", [PASSING, OPENING, PASSING]),
        (f"{PASSING} 1. -- c1 2. b1\n\nf5", [f"{PASSING} c1b1", "f5"]),
    ],
)
def test_many_games(text, expected):
    assert games(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        PASSING.lower(),
        f"  {PASSING} ; Black must pass; c1",
        f"{PASSING};c1",
        "---XOX--\n" + "--------\n" * 7 + "X\n",
        " ".join(PASSING),
        PASSING.replace("--", "—"),
    ],
)
def test_each_spelling_is_the_same_position(text):
    assert games(text) == [State.from_position(text).position] == [PASSING]


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("d3c3d3", IllegalActionError, "game 1, move 3 (line 1): cannot play d3: the square is"),
        ("f5d6\nf5f6a1", IllegalActionError, "game 2, move 3 (line 2): cannot play a1: Black"),
        ("d3\nc3\nd3", IllegalActionError, "game 1, move 3 (line 3)"),
        (f"{WIPE_OUT}a1", IllegalActionError, "move 10 (line 1): cannot play a1: the game is over"),
        ("f5 pass", IllegalActionError, "move 2 (line 1): cannot pass: White has a legal move"),
        (f"{BEFORE_A_PASS} PA PA", IllegalActionError, "cannot pass: White"),
        ("f5 i6", UnreadableError, "move 2 (line 1): 'i6' is not a square"),
        ("f5 d60", UnreadableError, "'d60' is not a square"),
        ("f5 hello", UnreadableError, "'hello' is not"),
        ("f5 d", UnreadableError, "'d' is not"),
        (PASSING[1:], UnreadableError, "not 64"),
        (PASSING[:64], UnreadableError, "not 64"),
        (f"{PASSING[1:]}\n{PASSING}", UnreadableError, "not 64"),
        (PASSING[:-1] + "B", UnreadableError, "not 'B'"),
        (PASSING[:-1] + "-", UnreadableError, "ends with the side to move"),
        ("", UnreadableError, "no game"),
        ('[Event "x"]', UnreadableError, "no game"),
    ],
)
def test_a_refusal_says_where_and_why(text, error, message):
    with pytest.raises(error) as refusal:
        read_games(text)
    assert message in str(refusal.value)


def test_a_closing_score_is_compared_with_the_board():
    notes = [read_games(f"{WIPE_OUT} {score}")[0].notes for score in ("13-0", "64-0", "34-30")]
    assert notes == [(), (), ("The record says 34-30; its moves reach 13-0.",)]


def test_a_game_with_no_moves_reads_back():
    record = Record(State(), ())
    assert read_games(write_game(record)) == [record]


def test_too_long_a_text_is_refused_before_it_is_played(monkeypatch):
    monkeypatch.setattr(notation, "MAX_WORDS", 10)
    with pytest.raises(GameError, match="limit of 10"):
        read_games("a1" * 11)


def test_all_the_tournament_games(oracle):
    published = oracle("reversi_games")["games"]
    records = read_games("\n".join(game["moves"] for game in published))
    assert len(records) == 300
    for game, record in zip(published, records, strict=True):
        *states, last = record.states()
        assert [at for at, state in enumerate(states) if state.passed] == game[
            "pass_before_move_index"
        ]
        assert last.is_over
        assert last.position[:64] == game["final_board"]
        assert last.scores() == (game["black"], game["white"])
        assert last.tournament_scores()[0] == game["recorded_black_score"]
        assert write_game(record) == game["moves"]
