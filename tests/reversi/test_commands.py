"""Reversi at the command line."""


def test_a_person_sees_hints_and_is_told_of_a_pass(cli):
    moves = "d3 c3 d3 b3 b2 f5 a3 a1 c1 e3".replace(" ", "\n")
    ran = cli("play", "reversi", "human", "human", typed=moves)
    assert "d3 flips 1, c4 flips 1, f5 flips 1, e6 flips 1" in ran.out
    assert "the square is occupied" in ran.out + ran.err
    assert "Black has no move and passes. White to move" in ran.out


def test_a_computer_s_pass_is_announced(cli):
    ran = cli("play", "reversi", "hard", "easy", "--seed", 0)
    assert "passes, having no move" in ran.out


def test_replay_reads_a_file_of_many_games(cli, tmp_path):
    path = tmp_path / "club night.pgn"
    text = '[Round "1"]\r\n1. D3 C3 2. B3 D2 3. E1 D6 4. D7 E3 5. F4 64-0\r\n\r\n[Round "2"]\r\nF5'
    path.write_bytes(text.encode("utf-16"))
    games = cli("replay", "reversi", path, "--json").json["games"]
    facts = [(game["is_over"], game["black"], game["white"]) for game in games]
    assert facts == [(True, 13, 0), (False, 4, 1)]


def test_replay_takes_a_position_that_begins_with_dashes(cli):
    [game] = cli("replay", "reversi", "---XOX--" + "-" * 56 + " X", "--json").json["games"]
    assert (game["black"], game["white"]) == (2, 1)


def test_replay_refuses_an_illegal_move(cli):
    ran = cli("replay", "reversi", "d3c3d3")
    assert ran.status == 2
    assert "move 3 (line 1): cannot play d3: the square is occupied" in ran.err
