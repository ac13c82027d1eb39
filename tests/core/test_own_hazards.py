"""Checks that lead to other events, drains that last, named hazards, the shelf, and a designer's own class."""

from typing import Annotated, ClassVar

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hazards_core import Hazard, InputError, Shelf, dl_for, dumps, loads, nearest, register, samples, scenario
from hazards_core import trial as trial_of
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.track import hurt
from hazards_core.schema.fields import Whole
from hazards_core.timeline.calibration import findings

from .build import do, trial
from .test_packed import agree

BURN = do("hurt", damage=1)
ACID = {"name": "acid", "events": [do("check", skill="guard", dl=12, repeat="1 round", on_failure=[BURN])]}
SURE_TO_FAIL = {"dl": 99, "on_failure": [BURN]}


def meeting(until, *events, hazards=(), **keys):
    return scenario("ordeal", until=until, events=list(events), hazards=list(hazards), **keys)


def times_of(ordeal, words):
    return [note.time for note in ordeal.play(1).log if words in note.text]


def test_quicksand_gets_harder_until_you_are_out():
    sand = do("check", dl=5, repeat="1 round", step=2, stop_on="success", on_failure=[BURN])
    story = meeting("9 rounds", sand, dice=[4, 6, 9, 1]).play()
    assert [note.text.split("DL ")[1] for note in story.log if "DL" in note.text] == [
        "5: failed.",
        "7: failed.",
        "9: passed.",
    ]
    assert (story.body.hp, story.body.tiring, story.body.timers, len(story.play.unused)) == (28, 0, (), 1)


def test_a_hazard_ends_its_checks_and_drains_but_not_what_they_led_to():
    bite = do("check", dl=99, repeat="2 rounds", on_failure=[BURN | {"at": "10 rounds"}])
    pit = {"name": "pit", "events": [bite, do("start", what="starving"), do("tire", at="4 rounds")]}
    ordeal = meeting("1 minute 5 rounds", do("hazard", name="Pit", at="1 round", lasts="4 rounds"), hazards=[pit])
    assert (times_of(ordeal, "DL 99"), times_of(ordeal, "HP falls")) == ([1, 3], [11, 13])
    assert (ordeal.play(1).body.timers, ordeal.play(1).body.tiring) == ((), 0)
    assert "would come after “Pit” has ended" in ordeal.odds().caveats()[0]


@pytest.mark.parametrize(
    ("keys", "hp", "tiring"),
    [
        ({}, 30, 1),
        ({"on_success": [BURN]}, 30, 0),
        ({"on_failure": []}, 30, 0),
        ({"on_failure": [BURN], "failure": "stage"}, 29, 1),
    ],
)
def test_a_failure_costs_a_stage_only_if_nothing_follows_or_it_says_so(keys, hp, tiring):
    body = loads(dumps(meeting("0 rounds", do("check", dl=99, **keys)))).play(1).body
    assert (body.hp, body.tiring) == (hp, tiring)


def test_a_released_check_keeps_its_failure_as_an_input():
    ordeal = trial("0 rounds", do("check", dl=99))
    assert ordeal == trial("0 rounds", do("check", dl=99, failure="stage"))
    assert len(ordeal.change(failure="mark").play(1).body.marks) == 1


@pytest.mark.parametrize("lasts", ["10 hours", "1 day"])
def test_a_drain_that_lasts_and_repeats_is_a_start_and_a_stop_each_time(lasts):
    daily = trial("3 days", do("start", what="marching", lasts=lasts, repeat="1 day", times=2))
    pairs = [
        [
            do("start", what="marching", at=f"{day} days"),
            do("stop", what="marching", at=f"{day} days {lasts}".replace("days 1 day", "days 24 hours")),
        ]
        for day in (0, 1)
    ]
    assert daily.odds().members[0].stage == pytest.approx(trial("3 days", *pairs[0], *pairs[1]).odds().members[0].stage)
    assert max(daily.odds().members[0].stage) > 0


def test_a_drain_of_ones_own_rolls_its_skill_after_a_break_too():
    thin = do("start", what="altitude", skill="vitality", dl=9, interval="1 hour")
    log = trial("3 hours", thin, do("relieve", what="altitude", at="90 minutes")).play(1).log
    assert {note.text.split()[0] for note in log if "rolled" in note.text} == {"Vitality"}


def test_a_hazards_events_keep_its_place_in_the_list():
    drip = {"name": "drip", "events": [do("hurt", damage=5, at="1 round")]}
    meet, heal = do("hazard", name="drip"), do("heal", hp=9, at="1 round")
    ends = [meeting("1 round", *events, hazards=[drip]).play().body.hp for events in ((meet, heal), (heal, meet))]
    assert ends == [30, 25]


def test_two_like_sequels_of_one_instant_both_happen():
    bites = {
        "name": "bites",
        "events": [do("check", dl=99, repeat="1 round", times=2, on_failure=[BURN | {"at": "5 rounds"}])],
    }
    ordeal = meeting("9 rounds", do("hazard", name="bites", repeat="1 round", times=2), hazards=[bites])
    assert ordeal.odds().members[0].hp == {26: 1}


def nested(depth):
    return do("check", dl=9, on_failure=[nested(depth - 1)]) if depth else BURN


def fan(name, then):
    return {"name": name, "events": [do("hazard", name=then)] * 50}


@pytest.mark.parametrize(
    ("events", "hazards", "message"),
    [
        ([do("hazard", name="acd")], [ACID], 'Did you mean "acid"'),
        ([], [ACID, ACID | {"name": "Acid"}], "hazards.2.name: Two hazards"),
        ([], [fan("a", "a")], "would lead to itself"),
        (
            [],
            [fan("a", "b"), {"name": "b", "events": [do("check", dl=1, on_success=[do("hazard", name="A")])]}],
            "itself",
        ),
        ([], [fan("a", "b"), fan("b", "c"), fan("c", "acid"), ACID], "more than 200 events"),
        ([nested(7)], [], "6 deep"),
        ([do("check", dl=1, step=1)], [], 'step: This needs "repeat"'),
        ([do("check", dl=1, on_failure=[BURN | {"who": "Al"}])], [], '"who" is not a known key'),
        ([do("check", dl=1, on_failure=[do("cure", name="flu")])], [], "No event brings any illness"),
        ([do("start", what="starving", skill="might")], [], "skill: The rules settle this"),
        ([do("start", what="exposed", lasts="2 days", repeat="1 day")], [], "still be going"),
    ],
)
def test_what_cannot_work_is_refused(events, hazards, message):
    with pytest.raises(InputError, match=message):
        meeting("1 day", *events, hazards=hazards)


def test_one_step_with_too_many_ways_gives_an_estimate():
    blows = [do("hurt", damage="d10")] * 8
    assert not meeting("0 rounds", do("check", dl=99, on_failure=blows), character={"max_hp": 99}).odds().exact


@given(
    st.sampled_from(list(samples.HAZARDS.values())),
    st.sampled_from(list(samples.CHARACTERS.values())),
    st.integers(0, 99),
)
def test_the_runners_agree_on_our_sample_hazards_and_their_files(hazard, who, seed):
    ordeal = trial_of(hazard, who)
    assert ordeal.play(seed).body in agree(ordeal.setup()).end
    assert loads(dumps(ordeal)) == ordeal


def test_each_sample_hazard_is_a_real_but_not_certain_danger_to_the_farmer():
    assert len(samples.HAZARDS) == 6
    assert all(0.05 < trial_of(each).odds().dead < 0.95 for each in samples.HAZARDS.values())


def test_the_nearest_hazards_give_the_chances_that_they_claim():
    neighbours = nearest(trial_of(samples.HAZARDS["acid mist"]), most=20)
    assert [each.words for each in neighbours[:2]] == ["A fall of 60 ft", "8 days of hunger"]
    assert [each.ordeal.odds().dead for each in neighbours] == pytest.approx([each.chance for each in neighbours])


@pytest.mark.parametrize("wanted", [0, 0.1, 0.5, 1])
def test_the_dl_for_a_risk_is_the_best_of_all(wanted):
    ordeal, path = trial_of(samples.HAZARDS["quicksand"]), "hazards.1.events.1.dl"
    best = min(abs(ordeal.with_input(path, dl).odds().dead - wanted) for dl in range(40))
    assert abs(dl_for(ordeal, path, wanted)[1] - wanted) == pytest.approx(best)


def test_a_shelf_never_overwrites_and_a_renamed_hazard_is_still_found(tmp_path):
    mine, theirs = Hazard.read(ACID), Hazard.read({"name": "Acid", "events": [BURN]})
    vat = Hazard.read({"name": "vat", "events": [do("check", dl=9, on_failure=[do("hazard", name="acid")])]})
    adder = samples.POISONS["reed adder venom"]
    Shelf().plus(theirs, vat, replace(adder, at=5)).save(tmp_path / "shelf.toml")
    brought = Shelf.load(tmp_path / "shelf.toml")
    shelf = Shelf().plus(mine, replace(adder, dl=1), brought)
    assert list(shelf.things) == ["acid", "Acid 2", "vat", "reed adder venom", "reed adder venom 2"]
    assert (shelf.things["acid"], shelf.things["vat"].names()) == (mine, ["Acid 2"])
    assert shelf.plus(brought) == shelf
    with pytest.raises(InputError, match="“vat” uses"):
        shelf.without("acid 2")


def test_the_audit_of_a_shelf_finds_a_check_that_cannot_be_passed():
    shelf = Shelf().plus(Hazard.read({"name": "doom", "events": [do("check", **SURE_TO_FAIL)]}))
    assert next(findings(shelf)).text == "Your “doom”: Stamina +6 can never pass its check at DL 99."


@pytest.fixture
def wither():
    @register
    class Wither(Event):
        do: ClassVar[str] = "wither"
        percent: Annotated[int, Whole("Share", 1, 100)]

        def happen(self, body, table):
            return hurt(body, table, body.hp * self.percent // 100, "withering")

    yield Wither
    del BOOK.events.records["wither"], BOOK.events.choice.options["wither"], BOOK.events.choice._names["wither"]


def test_a_registered_event_works_in_files_and_hazards(wither):
    curse = Hazard.read({"name": "curse", "events": [do("check", dl=99, on_failure=[do("wither", percent=50)])]})
    assert loads(dumps(trial_of(curse))).odds().members[0].hp == {15: 1}
    assert curse.rule() == "Roll Stamina against DL 99. On a failure, wither (share 50)."
    with pytest.raises(InputError, match="workbook's own"):
        register(type(wither)("Fall", (wither,), {"do": "fall"}))


@pytest.mark.parametrize("name", samples.HAZARDS)
def test_a_neighbour_is_really_near(name):
    ordeal = trial_of(samples.HAZARDS[name])
    own = float(ordeal.odds().dead)
    for each in nearest(ordeal, most=20):
        assert abs(each.chance - own) < 0.1001
        assert 0.5 <= each.chance / own <= 2
