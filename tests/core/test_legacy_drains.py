import re

import pytest

from hazards_core import example
from hazards_core.immortal_legacy.hazards.drains import lift_dl
from hazards_core.immortal_legacy.quantities import DAY, HOUR, MINUTE

from .build import do, end, trial

STARVE = do("start", what="starving")


def checks(until, *events, **keys):
    """The time and DL of each check, for someone who passes them all."""
    log = trial(until, *events, **{"stamina": 50} | keys).play(seed=1).log
    return [(note.time, int(found[1])) for note in log if (found := re.search(r"against DL (\d+)", note.text))]


@pytest.mark.parametrize(
    ("what", "grace", "interval", "dl", "step", "lethal"),
    [
        ("starving", DAY, DAY, 10, 1, True),
        ("dehydrated", DAY, 12 * HOUR, 20, 1, True),
        ("exposed", 0, HOUR, 15, 1, True),
        ("suffocating", 4 * MINUTE, 1, 15, 1, True),
        ("awake", DAY, 12 * HOUR, 10, 1, False),
        ("marching", 8 * HOUR, HOUR, 15, 1, False),
        ("jogging", 4 * HOUR, HOUR, 18, 2, False),
        ("sprinting", MINUTE, 1, 15, 1, False),
        ("ritual", 8 * HOUR, HOUR, 10, 1, False),
        ("carrying", 1, 1, 15, 1, False),
    ],
)
def test_each_drain_keeps_the_chapters_schedule(what, grace, interval, dl, step, lethal):
    start = do("start", what=what)
    assert checks(f"{grace + 3 * interval} rounds", start) == [
        (grace + made * interval, dl + made * step) for made in range(3)
    ]
    body = end(f"{grace + 1} rounds", start, dice=[1])
    assert (len(body.marks), body.tiring) == ((1, 0) if lethal else (0, 1))


def test_drains_keep_their_own_clocks_and_share_the_track():
    thirst = do("start", what="dehydrated")
    assert checks("49 hours", thirst, STARVE) == [(DAY, 20), (DAY, 10), (36 * HOUR, 21), (2 * DAY, 22), (2 * DAY, 11)]
    assert len(end("25 hours", thirst, STARVE, dice=[1, 5]).marks) == 2  # 5 would pass but for thirst's mark


def test_the_first_check_comes_just_after_the_limit():
    assert [len(checks(until, STARVE)) for until in ("1 day", "2 days")] == [0, 1]
    assert checks("3 days", STARVE, rules={"rulings.first_check": "after-interval"}) == [(2 * DAY, 10)]


def test_relief_releases_one_of_its_own_marks():
    body = end("3 days", STARVE, do("mark", what="curse"), do("stop", what="starving", at="3 days"), dice=[1, 1])
    assert sorted(mark.lingering for mark in body.marks) == [False, True]
    assert len(end("0 rounds", do("mark", what="curse"), STARVE, do("stop", what="starving")).marks) == 1


def test_a_later_bout_starts_afresh_or_resumes():
    events = STARVE, do("relieve", what="starving", at="3 days")
    assert checks("5 days", *events)[-1] == (4 * DAY, 10)
    assert checks("5 days", *events, rules={"rulings.relief": "dl-resumes"})[-1] == (4 * DAY, 12)


def test_labor_brings_its_own_numbers():
    digging = do("start", what="digging", dl=8, step=3, interval="30 min", grace="2 hours")
    rest = do("relieve", what="digging", at="3 hours")
    assert checks("5.5 hours", digging, rest) == [(2 * HOUR, 8), (150 * MINUTE, 11), (5 * HOUR, 8)]
    del digging["step"]
    assert [dl for _, dl in checks("3.25 hours", digging)] == [8, 9, 10]
    assert trial("1 day", digging | {"lethal": True}).odds().members[0].causes == {"digging": 1}


def test_lifting_takes_ten_points_a_body_weight():
    assert [lift_dl(times, trial("0 rounds").rules) for times in (1, 2, 3)] == [10, 20, 30]


def test_collapse_ends_exertion():
    march = do("start", what="marching")
    assert not end("1 day", march, do("hurt", damage=30)).timers
    assert not end("1 day", march, do("sleep", at="1 hour")).timers
    assert end("0 rounds", STARVE, do("hurt", damage=30)).timers


def test_exposure_has_no_grace():
    assert checks("1 round", do("start", what="exposed")) == [(0, 15)]


def test_a_coat_put_on_changes_only_the_bonus():
    events = do("start", what="exposed"), do("start", what="exposed", bonus=4, at="30 min")
    assert checks("2 hours", *events) == [(0, 15), (HOUR, 16)]
    assert not end("2 hours", *events, dice=[9, 6]).marks
    assert not end("3 hours", *events, do("relieve", what="exposed", at="2 hours"), dice=[9, 6, 5]).marks


def test_breath_is_held_by_endurance():
    assert checks("5 min", do("start", what="suffocating", strenuous=True), endurance=7)[0] == (7 * MINUTE // 2, 15)
    assert checks("8 min", do("start", what="suffocating"), endurance=7)[0] == (7 * MINUTE, 15)


def test_staying_awake_regains_nothing():
    assert trial("5 days", do("start", what="awake"), hp=10).odds().members[0].hp == pytest.approx({10: 1})


@pytest.mark.parametrize(
    ("what", "ranks", "day"), [("starving", 2, 9), ("starving", 16, 22), ("dehydrated", 2, 4), ("dehydrated", 16, 7)]
)
def test_the_day_on_which_death_becomes_likelier_than_not(what, ranks, day):
    death = trial("30 days", do("start", what=what), stamina=ranks).odds().members[0].time_of_death()
    assert day - 1 < death / DAY <= day


def test_clothing_is_one_rule_number():
    assert trial("1 round", do("start", what="exposed", clothed=True)).checks_ahead(1)[0].chance == pytest.approx(0.6)
    dressed = trial("6 hours", do("start", what="exposed", clothed=True), rules={"clothing.bonus": 8})
    assert dressed.odds().as_json() == trial("6 hours", do("start", what="exposed", bonus=8)).odds().as_json()
    assert "+ 14 =" in example("lost-in-the-snow").change({"clothing.bonus": 8}).rolled(10).play().log[2].text


def test_the_checks_ahead_are_those_that_play_asks_for():
    cold = trial("6 hours", do("start", what="exposed"), do("relieve", what="exposed", at="3 hours"))
    assert [check.dl for check in cold.checks_ahead(12)] == [15, 16, 17, 15, 16, 17]
    assert [check.time for check in cold.checks_ahead(12)] == [
        note.time for note in cold.play(0).log if "rolled" in note.text
    ]
    assert [float(check.chance) for check in cold.rolled(1).checks_ahead(1)] == [0]
