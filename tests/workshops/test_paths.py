"""Each workshop can be finished: by its worked path, and by another design, but not by squeezing.

`programs/GAME/other` and `programs/GAME/squeezed` are finished programs of the first phase.
"""

from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

from gamelib.workshops import net
from gamelib.workshops.definition import GO_BACK
from gamelib.workshops.naming import CHANGE, name_edit
from gamelib.workshops.program import MAIN, read_program
from gamelib.workshops.registry import BUILT_IN, find_workshop
from gamelib.workshops.verdict import judge

PROGRAMS = Path(__file__).with_name("programs")
COURSE = Path(__file__).parents[2] / "course"
PATIENT = 120

pytestmark = pytest.mark.parametrize("game", BUILT_IN)


def verdict_on(workshop, program, phase=None):
    return judge(workshop, phase or workshop.phases[0], program, PATIENT)


@cache
def replayed(game):
    """Each step of the path, with its verdict."""
    workshop = find_workshop(game)
    return [(s, verdict_on(workshop, s.program, workshop.phase_of(s.stage))) for s in workshop.path]


def finished(game, design):
    return read_program(PROGRAMS / BUILT_IN[game] / design)


def test_the_starter_prints_what_the_original_prints_and_passes_no_stage(game):
    workshop = find_workshop(game)
    original = {MAIN: workshop.original.read_text(encoding="utf-8")}
    assert workshop.net(workshop.phases[0]).check(original, PATIENT) is None
    verdict = verdict_on(workshop, workshop.starter)
    assert (verdict.fault, verdict.passed) == (None, [])
    assert [m for s in verdict.stages for m in s.measured if m.target in workshop.keep] == []


def test_every_run_is_pinned_to_its_phases_reference_and_the_shortest_comes_first(game):
    workshop = find_workshop(game)
    for phase in workshop.phases:
        runs = workshop.net(phase).runs
        transcripts = [net.play(workshop.reference(phase), run) for run in runs]
        assert [each.digest for each in transcripts] == [run.digest for run in runs]
        assert sorted(transcripts, key=lambda each: len(each.text)) == transcripts


def test_the_first_phase_refactors_and_each_later_one_changes_behaviour(game):
    workshop = find_workshop(game)
    assert [bool(phase.request) for phase in workshop.phases[:2]] == [False, True]
    for earlier, later in pairwise(workshop.phases):
        assert workshop.net(later).check(workshop.reference(earlier), PATIENT)


def test_every_step_is_green_but_for_a_wrong_turn(game):
    colours = [(step.is_wrong_turn, verdict.is_green) for step, verdict in replayed(game)]
    assert [at for at, (wrong, green) in enumerate(colours, 1) if wrong == green] == []
    assert colours.count((True, False)) >= 1
    assert (
        sum(not v.phase.request and s.name != GO_BACK and v.is_green for s, v in replayed(game))
        >= 20
    )


def test_the_path_works_on_each_stage_in_turn_until_it_passes(game):
    workshop = find_workshop(game)
    goals = [stage.id for phase in workshop.phases for stage in phase.goals]
    stages = [step.stage for step in workshop.path]
    assert stages == sorted(stages, key=goals.index)
    for step, verdict in {step.stage: (step, verdict) for step, verdict in replayed(game)}.values():
        so_far = [stage.id for stage in verdict.phase.goals]
        assert set(so_far[: so_far.index(step.stage) + 1]) <= set(verdict.passed)
    assert set(stages) == set(goals)


def test_nine_steps_in_ten_are_named_and_none_wrongly(game):
    workshop = find_workshop(game)
    names, before, phase = [], workshop.starter, workshop.phases[0]
    for number, step in enumerate(workshop.path, 1):
        if not step.is_wrong_turn and step.name != GO_BACK:
            is_change = workshop.phase_of(step.stage) != phase
            names.append(
                (number, step.name, CHANGE if is_change else name_edit(before, step.program))
            )
            before, phase = step.program, workshop.phase_of(step.stage)
    assert all(declared for _, declared, _ in names)
    assert [each for each in names if each[2] not in ("", each[1])] == []
    unnamed = [(number, declared) for number, declared, given in names if not given]
    assert len(unnamed) <= len(names) / 10, unnamed


def test_another_design_passes_every_stage(game):
    verdict = verdict_on(find_workshop(game), finished(game, "other"))
    assert verdict.fault is None
    assert verdict.passed == [stage.id for stage in verdict.phase.goals]


def test_a_squeezed_program_is_green_and_does_not(game):
    verdict = verdict_on(find_workshop(game), finished(game, "squeezed"))
    assert verdict.fault is None
    assert [each.stage.id for each in verdict.stages if each.passed and each.stage.targets] == []


def test_a_hint_cites_only_a_chapter_that_names_its_refactoring(game):
    workshop = find_workshop(game)
    stages = [stage for phase in workshop.phases for stage in phase.stages]
    cited = {
        (target.refactoring.split(", or ")[0], target.chapter)
        for target in [*workshop.keep, *(each for stage in stages for each in stage.targets)]
        if target.chapter is not None
    }
    texts = {int(p.name[:2]): p.read_text("utf-8").lower() for p in COURSE.glob("??_*.ipynb")}
    assert cited
    assert [each for each in cited if each[0].lower() not in texts[each[1]]] == []
