import io

import main
import pytest
from codec import Recorder
from pieces import Piece
from well import Well


@pytest.mark.parametrize(("keys", "text"), [("DDDRUD", "\u0a39\u0507"), ("LRLRLR", "e\u029b1")])
def test_a_replay(keys, text):
    recorder = Recorder()
    for key in keys:
        recorder.press(key)
    assert recorder.text() == text


def test_a_full_row_goes():
    well = Well({(x, 19) for x in range(6)} | {(0, 18)})
    assert well.locked(Piece("I", 6, 18)) == ({(0, 19)}, 1)


def test_a_piece_slides_under_an_overhang():
    assert Piece("O", 0, 17) in Well({(0, 17), (1, 17)}).spots("O")


def test_the_end_of_input_quits(monkeypatch, capsys):
    monkeypatch.setattr(main.Enemy, "deal", lambda enemy, well: Piece.new("S"))
    monkeypatch.setattr("sys.stdin", io.StringIO("ux\n"))
    main.main()
    assert capsys.readouterr().out.count("@@") == 8


def test_a_piece_over_the_bar_ends_the_game(monkeypatch, capsys):
    game = main.Game()
    game.well = Well((x, y) for x in range(1, 10) for y in range(4, 20))
    monkeypatch.setattr("builtins.input", lambda prompt: "")
    game.play()
    assert "[]" in capsys.readouterr().out.splitlines()[-17]
