"""The panel and the stepper, as far as the HTML that they send. tests/browser has the rest."""

import asyncio
import shutil
from itertools import count
from pathlib import Path

import pytest

from gamelib import GameError, stepper, workshop
from gamelib.workshops.definition import PathStep
from gamelib.workshops.history import Kind, SavedStep
from gamelib.workshops.panel import pictures, waiting
from gamelib.workshops.panel.stepper import Stepper
from gamelib.workshops.registry import find_workshop
from gamelib.workshops.status import KEPT_BACK
from gamelib.workshops.watching import POLL_SECONDS

DICE = Path(__file__).parents[2] / "examples" / "own-workshop" / "dice"
STARTER = (DICE / "original.py").read_text(encoding="utf-8")
BROKEN = STARTER.replace("t + a + b", "t + a")
MARKUP = "<img src=x onerror=alert(1)>"
PATIENCE = 60

DRAWS = """
from dataclasses import replace
from gamelib.core.picture import text_picture
WORKSHOP = replace(WORKSHOP, draw=lambda lines, index: text_picture(f"board of {lines[index]}"))
"""
ASKS_FOR_TESTS = """
from dataclasses import replace
PHASE = replace(WORKSHOP.phases[0], stages=[Stage("net", "A net of your own", coverage=90)])
WORKSHOP = replace(WORKSHOP, phases=[PHASE, WORKSHOP.phases[1]])
"""
WEAK_TEST = """
import main

def test_no_throws(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: "n")
    main.main()
    assert "Final score: 0" in capsys.readouterr().out
"""


class View:
    """Does what the panel's script does."""

    def __init__(self, panel):
        self.panel, self.tickets = panel, count()
        self.messages, self.parts, self.seen = [], {}, None
        panel.send = self._receive
        self.click("start")

    def click(self, *action):
        self.request(action=list(action))
        return self.parts

    def request(self, **request):
        self.panel.receive({"view": 1, "ticket": next(self.tickets), **request})

    def wait(self):
        async def until_answered():
            before = len(self.answers)
            self.request(seen=self.seen)
            while len(self.answers) == before:
                await asyncio.sleep(POLL_SECONDS / 4)

        asyncio.run(asyncio.wait_for(until_answered(), PATIENCE))
        return self.parts

    def save(self, text, name="main.py"):
        Path("workshop-dice", name).write_text(text, encoding="utf-8")
        return self.wait()

    @property
    def answers(self):
        return [message for message in self.messages if "checking" not in message]

    def _receive(self, message):
        self.messages.append(message)
        self.parts, self.seen = message.get("parts", self.parts), message.get("version", self.seen)


@pytest.fixture(autouse=True)
def beside_the_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def view():
    return opened(DICE)


def opened(game):
    view = View(workshop(game))
    view.wait()
    return view


def dice_with(addition):
    folder = Path(shutil.copytree(DICE, "changed"))
    with (folder / "workshop.py").open("a", encoding="utf-8") as file:
        file.write(addition)
    return folder


@pytest.mark.parametrize("show", [workshop, stepper])
def test_a_notebook_run_by_a_program_writes_nothing_and_keeps_the_same_picture(show, tmp_path):
    first, second = (show(DICE)._repr_mimebundle_()[0] for _ in range(2))
    assert first["text/plain"] == second["text/plain"]
    assert first["image/png"] == second["image/png"]
    assert not list(tmp_path.iterdir())


def test_a_save_is_announced_and_then_answered(view):
    assert "Green: step 0" in view.parts["verdict"]
    view.messages.clear()
    assert "Red: step 1" in view.save(BROKEN)["verdict"]
    assert ["checking" in message for message in view.messages] == [True, False]


def test_an_idle_view_is_answered_without_a_page_when_its_wait_is_up(view, monkeypatch):
    monkeypatch.setattr(waiting, "LONGEST_WAIT", 3 * POLL_SECONDS)
    view.wait()
    assert list(view.messages[-1]) == ["ticket"]


def test_polling_stops_when_the_view_goes(view):
    async def leave_and_save():
        view.request(seen=view.seen)
        view.request()
        Path("workshop-dice/main.py").write_text(BROKEN, encoding="utf-8")
        await asyncio.sleep(5 * POLL_SECONDS)

    view.messages.clear()
    asyncio.run(leave_and_save())
    assert not view.messages
    assert len(list(Path("workshop-dice/.workshop").glob("*.json"))) == 1


def test_a_red_step_shows_both_outputs_both_boards_and_the_command():
    fault = opened(dice_with(DRAWS)).save(BROKEN)["fault"]
    assert "▶ 3" in fault
    assert "board of Total: 7" in fault
    assert "board of Total: 2" in fault
    assert f"{Path('workshop-dice').resolve()} --run 2" in fault


def test_going_back_sends_the_editors_the_restored_text(view):
    view.save(BROKEN)
    assert "Back to step 0" in view.click("back")["verdict"]
    assert view.messages[-1]["files"] == {"main.py": STARTER}
    assert view.messages[-1]["folder"] == "workshop-dice"
    assert "Red: step 3" in view.click("restore", "1")["verdict"]


def test_a_learners_text_stays_text(view):
    view.save(STARTER.replace('"Total:"', repr(MARKUP)))
    view.click("play")
    view.click("type", "y")
    parts = view.click("type", MARKUP)
    assert "&lt;img" in parts["fault"]
    assert "&lt;img" in parts["screen"]
    assert "<img" not in "".join(parts.values())


def test_play_shows_the_game_up_to_its_next_question_and_keeps_its_luck(view):
    def screen(*action):
        return view.click(*action)["screen"].partition(">")[2].partition("</pre>")[0]

    assert screen("play") == "Throw? "
    first = screen("type", "y")
    assert first.startswith("Throw? y\nYou threw")
    assert screen("type", "y").startswith(first)
    assert "The program has ended." in view.click("type", "n")["screen"]
    assert not view.click("stop")["screen"]


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("while True: print(1)", "still printing"),
        ("1 / 0", "ZeroDivisionError"),
        ("def (", "SyntaxError"),
    ],
)
def test_play_says_how_a_program_failed(view, program, words):
    view.save(program)
    assert words in view.click("play")["screen"]


def test_what_next_links_a_chapter_that_is_there(view):
    assert "See chapter 2." in view.parts["advice"]
    Path("02_lists_of_numbers.ipynb").touch()
    assert 'data-notebook="02_lists_of_numbers.ipynb"' in view.click("start")["advice"]


def test_a_change_is_not_yet_made_and_then_has_a_cost(view):
    parts = view.click("next")
    assert "Not yet" in parts["verdict"]
    assert "three times" in parts["stages"]
    changed = find_workshop(str(DICE)).path[-1].program["main.py"]
    assert "In the starter it costs <b>6 lines in 6 places" in view.save(changed)["stages"]


def test_the_stage_that_is_being_worked_on_stays_open_over_a_red_step(view):
    view.click("join", "rule")
    stages = view.save(BROKEN)["stages"]
    assert 'data-id="stage rule rule" open' in stages
    assert stages.count(" open>") == 1


def test_the_place_of_a_hand_in_outlasts_the_next_poll(view):
    view.click("join", "rule")
    view.click("hand-in")
    assert "workshop-dice.workshop.json" in view.wait()["message"]
    assert Path("workshop-dice.workshop.json").exists()


def test_a_stage_that_asks_for_tests_keeps_the_nets_details_back_and_offers_mutants():
    view = opened(dice_with(ASKS_FOR_TESTS + DRAWS))
    parts = view.save(BROKEN)
    assert KEPT_BACK.partition("'")[0] in parts["fault"]
    assert "Total: 7" not in "".join(parts.values())
    assert "no test takes" in view.save(WEAK_TEST, "test_main.py")["tests"]
    assert "They still pass with" in view.click("mutants")["tests"]


def test_a_refusal_is_one_line_and_the_panel_lives_on(view):
    assert "This is the last green step already" in view.click("back")["message"]
    parts = view.save(BROKEN)
    assert "Red" in parts["verdict"]
    assert not parts["message"]


def test_a_folder_that_cannot_be_made_is_one_line_until_it_can():
    Path("workshop-dice").touch()
    view = View(workshop(DICE))
    assert "is a file, not a folder" in view.parts["message"]
    Path("workshop-dice").unlink()
    assert "Green" in view.click("hand-in")["verdict"]


@pytest.mark.parametrize("steps", [1, 3, 200])
def test_the_plot_stays_inside_its_picture_and_crosses_each_red_step(steps):
    history = [
        SavedStep("dice", "refactor", Kind.SAVE, at % 3 != 1, "", {}, {"size": steps - 1 - at})
        for at in range(steps)
    ]
    picture = pictures.plot(history)
    lines = [shape for shape in picture.sprites[0].shapes if hasattr(shape, "points")]
    crosses = [line for line in lines if line.stroke == pictures.RED]
    assert picture.description == f"size {steps - 1} → 0"
    assert len(crosses) == 2 * sum(not step.is_green for step in history)
    points = [point for line in lines for point in line.points]
    assert all(0 <= x <= picture.width and 0 <= y <= picture.height for x, y in points)


def test_the_stepper_starts_a_stage_where_the_last_one_ended():
    reply = stepper(DICE, "rule", steps=2).answer({"step": 0})
    assert reply["count"] == 2
    assert "Red: A Wrong Turn" in reply["parts"]["heading"]
    assert "<del>-             if first == 1 and second == 1:</del>" in reply["parts"]["edit"]
    assert "of the output differs" in reply["parts"]["fault"]
    assert "→" in reply["parts"]["measures"]


def test_the_stepper_shows_any_steps_as_text():
    steps = [PathStep("own", MARKUP, MARKUP, {"main.py": f"print({MARKUP!r}"})]
    parts = Stepper(find_workshop(str(DICE)), {}, steps).answer({"step": 0})["parts"]
    assert all("&lt;img" in parts[name] for name in ("heading", "edit", "program"))
    assert "<img" not in "".join(parts.values())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "no workshop 'chess'"),
        ([2049], "no workshop '2049'"),
        ([DICE, "nope"], "no stage 'nope'"),
        ([DICE, "rule", 0], "1 or more"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, cause):
    with pytest.raises(GameError, match=cause):
        stepper(*arguments)
