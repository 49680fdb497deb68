from gamelib import measure
from gamelib.checking import registry, session
from gamelib.exercises import use


def test_a_helper_from_use_is_measured_without_use_itself():
    helper = measure(use("2048.slide_row"))
    whole = measure(session.model(registry.find("2048.move_left")[1]))
    assert whole.complexity == helper.complexity + 1
    assert helper.size < whole.size < helper.size + 20
