import pytest

from hazards_core import InputError
from hazards_core.immortal_legacy.hazards.effects import action_points
from hazards_core.immortal_legacy.track import penalty, stage, status

from .build import do, end, trial

RULES = trial("0 rounds").rules
HUNGER = do("mark", what="hunger")


def test_meeting_the_dl_passes():
    assert end("0 rounds", do("check", dl=12), dice=[6]).tiring == 0
    assert end("0 rounds", do("check", dl=12), dice=[5]).tiring == 1
    assert trial("0 rounds", do("check", dl=16)).odds().members[0].stage[0] == pytest.approx(1 / 10)


def test_the_dls_that_suit_anyone_up_to_a_record_holder():
    assert trial("0 rounds").rules.check.benchmarks == (5, 10, 20, 30)


def test_size_sets_hp():
    by_size = [1, 3, 5, 10, 20, 25, 30, 35, 40, 55, 75, 100, 200, 350, 675, 1250, 2500]
    assert [end("0 rounds", size=size).hp for size in range(-6, 11)] == by_size


def test_open_ended_criticals_add_or_subtract_one_die():
    assert end("0 rounds", do("check", dl=17), dice=[10]).tiring == 1
    rules = {"rulings.criticals": "open-ended"}
    assert end("0 rounds", do("check", dl=26), dice=[10, 10], rules=rules).tiring == 0
    assert end("0 rounds", do("check", dl=7), dice=[1, 1], rules=rules).tiring == 1
    assert trial("0 rounds", do("check", dl=22), rules=rules).odds().members[0].stage[0] == pytest.approx(0.05)
    # A typed 10 with no second die leaves that die to chance.
    assert trial("0 rounds", do("check", dl=22), dice=[10], rules=rules).odds().members[0].stage[0] == pytest.approx(
        0.5
    )


def test_each_stage_costs_two_and_the_fifth_knocks_out():
    rules = trial("0 rounds").rules
    bodies = [end("0 rounds", do("tire", stages=stages)) for stages in (1, 2, 3, 4, 5, 9)]
    assert [penalty(body, rules) for body in bodies] == [2, 4, 6, 8, 10, 10]
    assert [status(body, rules) for body in bodies] == ["conscious"] * 4 + ["unconscious"] * 2


def test_stage_five_can_fail_outright():
    check = do("check", dl=5, failure="mark")
    assert not end("0 rounds", check, dice=[10], stages=5).marks
    assert end("0 rounds", check, dice=[10], stages=5, rules={"rulings.stage_five": "fails"}).marks


def test_sleep_leaves_a_mark_whose_cause_goes_on():
    assert len(end("0 rounds", HUNGER, HUNGER, do("sleep")).marks) == 2


def test_only_the_sixth_mark_kills():
    assert status(end("0 rounds", *[HUNGER] * 5, do("tire", stages=5)), RULES) == "unconscious"
    assert end("0 rounds", *[HUNGER] * 6).cause == "hunger"


def test_a_mark_on_a_full_track_takes_over_a_tiring_stage():
    body = end("0 rounds", do("tire", stages=5), HUNGER)
    assert (body.tiring, len(body.marks), stage(body, RULES)) == (4, 1, 5)


def test_zero_hp_is_a_coma_and_less_is_death():
    assert [status(end("0 rounds", do("hurt", damage=damage)), RULES) for damage in (29, 30, 31)] == [
        "conscious",
        "unconscious",
        "dead",
    ]


def test_the_unconscious_cannot_help_themselves():
    events = do("ignite"), do("tire", stages=5)
    assert end("1 minute", *events, do("extinguish", unaided=True)).dead
    assert end("1 minute", *events, do("extinguish")).hp == 30


def test_sleep_clears_tiring_stages_and_heals():
    body = end("0 rounds", do("sleep"), hp=0, stages=3)
    assert (body.tiring, body.hp) == (0, 6)
    assert end("0 rounds", do("sleep"), hp=28).hp == 30


def test_sleep_releases_one_mark_in_all_or_one_per_cause():
    flu = do("illness", name="flu", dl=1, severity=2, caught=True)
    events = flu, HUNGER, HUNGER, do("cure", name="flu"), do("stop", what="starving"), do("sleep")
    assert [mark.illness for mark in end("0 rounds", *events).marks] == [False]
    assert not end("0 rounds", *events, rules={"rulings.sleep": "one-per-cause"}).marks


def test_overnight_care_heals_a_point_for_each_point_over():
    assert end("0 rounds", do("sleep", care=5, kit=True), dice=[4], hp=1).hp == 1 + 6 + 3


def test_a_fate_point_rerolls_or_adds():
    for dice, dl in ((["1 reroll", 6], 12), (["1 after"], 12), (["1 before"], 17)):
        body = end("0 rounds", do("check", dl=dl), dice=dice)
        assert (body.tiring, body.fate) == (0, 2)
        assert trial("0 rounds", do("check", dl=dl), dice=dice).odds().members[0].end == {body: 1}
        assert end("0 rounds", do("check", dl=dl + 1), dice=dice).tiring == 1
    assert end("0 rounds", fate=5).fate == 5
    with pytest.raises(InputError, match="Nobody holds that much Fate"):
        trial("0 rounds", fate=6)
    with pytest.raises(InputError, match="no Fate point left"):
        trial("0 rounds", do("check", dl=12), dice=["1 after"], fate=0).odds()


@pytest.mark.parametrize(
    ("plan", "passing", "spending"), [("reroll", 0.51, 0.7), ("after", 0.8, 0.5), ("before", 1, 1)]
)
def test_a_fate_plan_spends_only_where_it_could_help(plan, passing, spending):
    member = trial("0 rounds", do("check", dl=14), spend_fate=plan).odds().members[0]
    assert member.stage[0] == pytest.approx(passing)
    assert member.end.chance(lambda body: body.fate == 2) == pytest.approx(spending)
    for dl in (2, 60):
        assert {body.fate for body in trial("0 rounds", do("check", dl=dl), spend_fate=plan).odds().members[0].end} == {
            3
        }


def test_events_come_after_damage_and_before_drain_checks():
    assert end("1 round", do("ignite"), do("extinguish", at="1 round")).hp == 26
    assert not end("3 days", do("start", what="starving"), do("stop", what="starving", at="1 day")).marks


def test_a_party_rolls_apart_and_events_can_name_who():
    ordeal = trial("0 rounds").read(
        {
            "until": "0 rounds",
            "party": [{"name": name, "max_hp": 1, "stages": 4} for name in "ABCDE"],
            "events": [do("check", dl=0, bonus=4), do("hurt", damage=5, who="e")],
        }
    )
    odds = ordeal.odds()
    assert [float(member.statuses()["conscious"]) for member in odds.members] == pytest.approx([0.7] * 4 + [0])
    assert odds.dead.certain
    assert ordeal.with_input("events.2.damage", 0).odds().conscious == pytest.approx(0.7**5)


def test_causes_of_death_and_nights_to_recover():
    member = trial("9 days", do("fall", height=60), do("start", what="starving")).odds().members[0]
    assert member.causes["a fall"] == pytest.approx(0.45)
    assert sum(member.causes.values()) + sum(member.nights.values()) == pytest.approx(1)
    assert trial("0 rounds", *[HUNGER] * 4, hp=20).odds().members[0].nights == {3: 1}
    assert trial("0 rounds", HUNGER, hp=5).odds().members[0].nights == {5: 1}
    assert trial("0 rounds", hp=5, endurance=0, vitality=0).odds().members[0].nights == {None: 1}


def test_a_round_has_its_seconds_and_its_ap():
    minute = trial("60 seconds")
    assert (minute.until, action_points(minute.play().body, minute.rules)) == (12, 6)
