"""A night's beginning and end, and doses that overlap."""

import pytest

from hazards_core import ordeal
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.hazards.sleep import night_counts, night_of
from hazards_core.immortal_legacy.mechanics import ongoing
from hazards_core.immortal_legacy.quantities import HOUR

from .build import do, end, trial

MARCH = do("start", what="marching")


def said(until, *events, **keys):
    return [note.text for note in trial(until, *events, **keys).play().log if note.rule.startswith("sleep.")]


def carried(first):
    sitting = first.sitting()
    sitting.wait(first.until)
    return Character.read(sitting.members[0].write())


def test_a_night_ends_only_the_exertion_that_began_before_it():
    morning = do("sleep", at="1 hour")
    assert not end("2 hours", MARCH, morning).drains
    assert end("2 hours", MARCH | {"at": "1 hour"}, morning).drains
    assert not end("2 hours", MARCH | {"at": "1 hour"}, morning, rules={"rulings.night_ends": "all"}).drains


@pytest.mark.parametrize("keys", [{}, {"next_check": "1 hour"}])
def test_a_night_ends_the_exertion_that_someone_brings_with_them(keys):
    assert not end("0 rounds", do("sleep"), running=[do("drain", what="marching", **keys)]).drains


def test_a_night_too_soon_after_the_last_does_not_count():
    assert end("1 day", do("sleep"), do("sleep", at="16 hours"), hp=10).hp == 22
    early = do("sleep"), do("tire"), MARCH | {"at": "14 hours"}, do("sleep", at="15 hours")
    body = end("1 day", *early, hp=10)
    assert (body.hp, body.tiring, body.timers) == (16, 1, ())
    assert said("1 day", *early)[-1] == "This night does not count: it ends only 15 hours after the last one that did."


@pytest.mark.parametrize(("repeat", "hp"), [("8 hours", 19), ("16 hours", 19), ("1 day", 13)])
def test_a_run_of_nights_counts_as_its_nights_would_one_by_one(repeat, hp):
    nights, nap = do("sleep", repeat=repeat), do("sleep", at="35 hours")
    assert end("39 hours", nights, nap, hp=1).hp == hp
    assert f"only {11 if repeat == '1 day' else 3} hours after" in said("39 hours", nights, nap, hp=1)[-1]


def test_with_no_gap_every_night_counts_and_leaves_no_trace():
    body = end("0 rounds", do("sleep"), do("sleep"), hp=10, rules={"recovery.night_gap": "0 rounds"})
    assert (body.hp, body.timers) == (22, ())


def test_the_last_night_is_carried_and_is_no_hurt():
    first = trial("10 hours", do("sleep"), hp=10)
    member, body = carried(first), first.play().body
    assert (member.afflictions, ongoing(body, first.until), first.odds().unfinished) == ([], [], 0)
    assert (night_counts(body), night_counts(end("16 hours", do("sleep")))) == (False, True)
    assert [ordeal([member], "1 day").then("sleep", at=at).play().body.hp for at in ("5 hours", "6 hours")] == [16, 22]


def test_a_night_is_resumed_or_given_up():
    down, again = do("lie-down"), do("lie-down", at="3 hours")
    body = end("3 hours", MARCH, down, again, hp=10)
    assert (body.drains, night_of(body).first) == ((), 8 * HOUR)
    assert ongoing(body, 3 * HOUR) == ["asleep, 5 hours until morning"]
    assert said("2 days", down, again, hp=10)[1:] == [
        "The same night goes on, with 5 hours left.",
        "A night's sleep heals 6 HP.",
    ]
    assert end("1 day", down, do("get-up", at="7 hours"), hp=10).hp == 10
    marching = end("9 hours", down, MARCH | {"at": "2 hours"}, hp=10)
    assert (marching.hp, len(marching.drains)) == (10, 1)
    assert said("2 hours", down, MARCH | {"at": "2 hours"})[-1].startswith("The night is given up for marching")


def test_a_march_that_starts_in_the_morning_does_not_spoil_the_night():
    body = end("9 hours", MARCH | {"at": "8 hours"}, do("lie-down"), hp=10)
    assert (body.hp, len(body.drains)) == (16, 1)


def test_a_night_is_carried_with_its_carer():
    member = carried(trial("3 hours", do("lie-down", care=8), hp=10))
    assert ordeal([member.write() | {"dice": [5]}], "5 hours").play().body.hp == 19


AIRLESS = [{"effect": "drain", "what": "suffocating", "lasts": lasts} for lasts in ("1 hour", "2 rounds")]
DOSES = [do("paralytic", conditions=["suffocating"], duration=lasts) for lasts in ("1 hour", "2 rounds")]


@pytest.mark.parametrize(
    "events",
    [
        DOSES,
        [DOSES[0] | {"effects": AIRLESS[1:]}],
        [do("symbiote", name="leech", dl=99, effects=AIRLESS)],
        [do("illness", name="croup", dl=9, severity=1, caught=True, effects=AIRLESS)],
    ],
)
def test_an_effect_that_ends_does_not_end_another_like_it(events):
    assert trial("10 minutes", *events).odds().dead == 1
    assert ordeal([carried(trial("0 rounds", *events, stamina=20))], "10 minutes").odds().dead == 1


def test_doses_taken_together_are_two_things():
    assert len(carried(trial("0 rounds", *DOSES)).running) == 3  # and the lack of air


def test_a_mark_that_names_a_drain_ends_with_it():
    assert end("0 rounds", do("mark", what="starving"), do("stop", what="starving")).marks == ()


@pytest.mark.parametrize(
    ("spells", "rules", "checks"),
    [
        ([(0, 3), (2, 4)], {}, 6),
        ([(0, 6), (2, 1)], {}, 6),
        ([(0, 3), (2, 4)], {"rulings.spells": "first"}, 3),
        ([(0, 9), (1, None), (2, 2)], {}, 3),
        ([(0, 3), (1, None), (2, 4)], {}, 5),
    ],
)
def test_spells_that_overlap_end_with_the_last(spells, rules, checks):
    """Each has its first hour and its length. One with no length is shelter."""
    events = [
        do("start" if hours else "stop", what="exposed", at=f"{at} hours", lasts=hours and f"{hours} hours")
        for at, hours in spells
    ]
    story = trial("12 hours", *events, rules=rules, stamina=50).play(1)
    assert sum(bool(note.roll) for note in story.log) == checks
