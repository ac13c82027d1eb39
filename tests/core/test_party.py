"""A member's present state, a party's file, and how deadly an ordeal is for them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hazards_core import Character, InputError, example, ordeal, samples
from hazards_core.engine.clock import FOREVER, Moment
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.mechanics import carrying
from hazards_core.immortal_legacy.party import LegacyParty
from hazards_core.immortal_legacy.quantities import DAY, HOUR, duration
from hazards_core.incarna.party import IncarnaParty
from hazards_core.timeline import rating

FARMER = samples.FARMER
OURS = [samples.ILLNESSES, samples.POISONS, samples.CONCOCTIONS, samples.SYMBIOTES]
LASTING = [
    *(BOOK.events.write(thing) for things in OURS for thing in things.values() if not thing.needs()),
    *(
        {"do": "hazard", "name": name, "lasts": duration(each.usually or HOUR)}
        for name, each in samples.HAZARDS.items()
    ),
    {"do": "start", "what": "starving"},
    {"do": "start", "what": "exposed", "clothed": True, "lasts": "3 hours"},
    {"do": "start", "what": "rowing", "dl": 9, "interval": "1 hour", "skill": "might"},
    {"do": "wound"},
    {"do": "ignite"},
    {"do": "mark", "what": "a curse"},
    {"do": "check", "dl": 6, "step": 1, "repeat": "1 hour", "times": 6, "stop_on": "failure"},
]


@settings(max_examples=300)
@given(st.sampled_from(LASTING), st.sampled_from([0, 1, 3, 30, HOUR, 2 * HOUR + 5, DAY, 3 * DAY]), st.integers(0, 999))
def test_whatever_is_running_goes_on_in_the_next_ordeal_just_as_it_would_have(event, cut, seed):
    tough = replace(samples.CHARACTERS["scholar"], max_hp=60)
    whole = ordeal(tough, duration(cut + 4 * DAY), events=[event], hazards=list(samples.HAZARDS.values()))
    story, first = whole.play(seed), replace(whole, until=cut).play(seed)
    member = Character.read(carrying(tough, whole.rules, first.body, Moment(cut, False, (FOREVER,))).write())
    member = replace(member, dice=story.play.faces[len(first.play.faces) :])
    second = ordeal([member], "4 days").play()
    assert [(note.time + cut, note.text) for note in second.log] == [
        (note.time, note.text) for note in story.log[len(first.log) :]
    ]
    assert (second.body.marks, second.status) == (story.body.marks, story.status)
    assert second.body.hp == story.body.hp or story.body.dead


def test_a_state_can_be_typed_in():
    typed = Character.read(
        FARMER.write()
        | {
            "hp": 9,
            "marks": [{"cause": "Starving", "count": 2}],
            "running": [{"do": "bleeding", "rate": 2}, {"do": "illness", "name": "flu", "dl": 12, "severity": 1}],
        }
    )
    story = ordeal(typed, "3 rounds").then("stop", what="starving").then("cure", name="flu", at="1 round").play()
    assert (story.body.hp, len(story.body.marks), story.body.bouts) == (3, 1, ())


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"marks": [{"cause": "hunger", "count": 6}]}, "would kill"),
        ({"marks": [{"count": 1}]}, "Name the cause"),
        ({"running": [{"do": "drain", "what": "rowing"}]}, "needs a DL"),
        ({"running": [{"do": "poison", "level": 1, "dl": 9, "duration": "1d4 rounds"}]}, "is dice"),
        (
            {
                "running": [
                    {"do": "effects", "name": "x", "effects": [{"effect": "ap", "change": 1, "lasts": "1d4 hours"}]}
                ]
            },
            "time that is left",
        ),
    ],
)
def test_a_state_that_cannot_be_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        ordeal(keys, "1 day")


def test_a_traveller_sets_out_with_their_wounds():
    journey = example("sample-route")
    sitting = journey.sitting()
    sitting.finish()
    again = replace(journey, party=tuple(sitting.members))
    left = [wear.hp(who.max_hp) for who, wear in zip(journey.walkers(), sitting.players[0].state.party, strict=True)]
    assert [each.mean_hp(0) for each in again.odds().arrivals] == left
    assert replace(journey, party=(replace(journey.party[0], real_damage=99),)).odds().arrivals[0].chances["dead"] == 1


@pytest.mark.parametrize("kind", [LegacyParty, IncarnaParty])
def test_a_party_is_a_file_with_a_format(kind, tmp_path):
    party = kind.read({"members": [{"name": "Åsa"}, {"name": "Brom, the Bold"}]})
    party.save(tmp_path / "party.toml")
    assert kind.load(tmp_path / "party.toml") == party
    with pytest.raises(InputError, match="not a format"):
        kind.from_document(party.document() | {"format": 2})


def test_a_namesake_never_takes_a_members_place():
    party = LegacyParty().plus(sample := Character.read(FARMER.write()))
    (farmer,) = party.members
    assert party.plus(sample, farmer) == party.updated(replace(sample, hp=3)) == party
    assert party.updated(changed := replace(farmer, name="Bob", hp=3)).members == (changed,)
    _, *others = party.plus(replace(farmer, hp=3), replace(farmer, id="a friend's")).members
    assert [(each.name, each.id == farmer.id) for each in others] == [("Farmer 2", False), ("Farmer 3", False)]


@pytest.mark.parametrize(("height", "name"), [(20, "Safe"), (60, "Dangerous"), (90, "Deadly")])
def test_an_ordeal_is_rated_by_the_chance_that_anyone_dies(height, name):
    assert rating.rating(ordeal([FARMER], "0 rounds").then("fall", height=height).odds()) == name


def test_a_march_that_knocks_everyone_out_is_not_safe_and_wants_sleep():
    march = ordeal([FARMER], "6 days").then("start", what="marching", lasts="10 hours", repeat="1 day")
    assert rating.rating(march.odds()) == "Risky"
    assert "Let them sleep every night" in [change.words for change in rating.changes(march)]


def test_the_change_that_helps_most_is_the_best_of_those_tried():
    cold = ordeal(FARMER, "1 day").then("fall", height=20).then("start", what="exposed", lasts="6 hours")
    tried = [(change, change.ordeal.odds()) for change in rating.changes(cold)]
    change, chance = rating.best(tried, cold.odds())
    assert (change.words, chance) == ("Cut “6 hours of exposure” to 3 hours", 0)
    assert len(tried) == 3
