"""A scheduler keeps what is still asked for, puts the odds first, and stops when told to."""

import pytest

from hazards_core import InputError
from hazards_core.engine.scheduler import Scheduler
from hazards_core.engine.tasks import Progress

from .build import heavy


def search():
    for best in (1, 2, 3):
        yield Progress(best / 4, best)
    return 4


def ask(tasks, key="search", work=search):
    with tasks.asking():
        return tasks.task(key, work, at_once=False)


def test_a_task_has_its_result_so_far_and_keeps_it_when_cancelled():
    tasks = Scheduler()
    assert ask(tasks).result is None
    assert tasks.step() and tasks.step()
    tasks.cancel()
    assert (ask(tasks).result, tasks.progress, tasks.busy) == (2, 0.5, False)
    tasks.resume()
    assert tasks.step() and ask(tasks).result == 3
    assert tasks.advance() and (ask(tasks).result, tasks.busy) == (4, False)


def test_a_task_that_is_no_longer_asked_for_is_dropped():
    tasks = Scheduler()
    first, second = ask(tasks), ask(tasks, "another")
    assert tasks.all() == [second]
    assert ask(tasks) is not first


def test_a_second_answer_never_delays_the_odds():
    tasks = Scheduler(hurries=True)
    with tasks.asking():
        second = tasks.task("second", search, at_once=False)
        assert not heavy("poisoned-wyrm").odds().exact
    while tasks.refining:
        tasks.step()
    assert (second.progress, tasks.busy) == (0, True)


def test_a_failure_reaches_whoever_asks_each_time():
    def failing():
        yield 0
        raise InputError("No.")

    tasks = Scheduler()
    ask(tasks, work=failing)
    assert tasks.advance() and not tasks.busy
    for _ in range(2):
        with pytest.raises(InputError, match="No"):
            ask(tasks, work=failing)
