"""A slice of background work stays a slice, however many ways one step can go."""

import pytest

from hazards_core import ordeal, samples
from hazards_core.engine import run
from hazards_core.engine.effort import BRIEF
from hazards_core.engine.question import SLICE, Question, Solver
from hazards_core.engine.tasks import Task
from hazards_core.engine.values import replace

GIANT = replace(samples.FARMER, max_hp=10_000)


def twice(dice):
    return ordeal(GIANT, "1 round").then("hurt", damage=dice).then("hurt", damage=dice, at="1 round")


@pytest.mark.parametrize("exact", [1, 0])
def test_no_slice_of_a_huge_roll_costs_much_more_than_a_usual_one(exact):
    task, costs = Task(Solver(Question(twice("100d100").setup(), exact=exact), [BRIEF]).work()), []
    while not task.done:
        costs.append(task.step())
    assert task.result.runs
    assert max(costs) < 2 * SLICE


def test_many_states_that_each_go_many_ways_are_followed_in_slices():
    task, costs = Task(Solver(Question(twice("6d100").setup()), [30 * BRIEF]).work()), []
    while not task.done:
        costs.append(task.step())
    assert task.result.end.mean(lambda body: body.hp) == pytest.approx(10_000 - 12 * 50.5)
    assert max(costs) < 2 * SLICE


def test_a_step_that_was_paused_gives_the_same_odds(monkeypatch):
    def mean(pack_after):
        monkeypatch.setattr(run, "PACK_AFTER", pack_after)
        paused = run.Run(twice("3d80").setup())
        while not paused.advance(paused.cost + 50):
            pass
        return paused.history.end.mean(lambda body: body.hp)

    assert mean(0) == pytest.approx(10_000 - 6 * 40.5) == mean(10**9)
