"""What a person sees of a Reversi game."""

from gamelib.core import Label, Step
from gamelib.reversi import Square, State, diagram

D3 = Square.parse("d3")


def test_each_legal_square_can_be_clicked_and_shows_its_count():
    state = State.from_position("-OOX-O-X" + "-" * 56 + " X")
    shown = {
        sprite.command: [shape.text for shape in sprite.shapes if isinstance(shape, Label)]
        for sprite in state.picture().sprites
        if sprite.command
    }
    assert shown == {"a1": ["2"]}
    assert str(state).splitlines()[1].split() == ["1", "2", *"OOX-O-X"]
    assert str(state).endswith("Black to move\na1 flips 2")


def test_the_last_move_drops_in_and_its_discs_flip():
    picture = State().apply(D3).motion([Step(State(), D3)])
    effects = {sprite.key: sprite.effect for sprite in picture.sprites if sprite.effect}
    assert effects == {"disc d3": "appear", "disc d4": "flip"}
    assert "last d3" in [sprite.key for sprite in picture.sprites]
    assert picture.description.startswith("Last move d3. Black: d3 d4 e4 d5. White: e5.")


def test_a_still_picture_has_no_effects():
    assert not any(sprite.effect for sprite in State().apply(D3).picture().sprites)


def test_a_diagram_may_be_a_scrap_of_board():
    picture = diagram([[0, -1, 1]], hints={(0, 0): 1}, marked=[(0, 1)])
    assert picture.description == "Black: c1. White: b1. Hints: a1 (1). Marked: b1."
    assert picture.width > picture.height
