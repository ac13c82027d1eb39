"""Encumbrance, exhaustion and Chi."""

import pytest

from hazards_core import InputError
from hazards_core.incarna.book import BOOK
from hazards_core.incarna.rules.exhaustion import effects

from .build import do, incarna


def burden(*items, **character):
    return incarna("load", character=character, items=list(items)).odds().burden


def test_capacity_is_size_plus_strength_plus_features():
    assert burden(strength_modifier=2, capacity_bonus=1).capacity == 6
    assert burden(size_factor=5, four_legs=True).capacity == 7
    assert burden(size_factor=6, four_legs=True).capacity == 9
    assert BOOK.values.capacity.four_legs == 50  # no bearer is large enough to tell this from 51
    assert [burden(regimen=regimen).capacity for regimen in ("conditioning", "all")] == [4, 5]
    assert burden(size_factor=1, strength_modifier=-4).capacity == 1


@pytest.mark.parametrize(
    ("item", "enc"),
    [
        ({"hands": 2}, 2),
        ({"hands": 2, "enc": 5, "count": 3}, 15),
        ({"hands": 1, "use": "wielded"}, 0),
        ({"hands": 2, "use": "wielded"}, 1),
        ({"enc": 0, "use": "wielded"}, 0),
        ({"hands": 1, "use": "held", "size_factor": 5}, 3),
        ({"hands": 1, "use": "held", "size_factor": 1}, 1),
        ({"hands": 1, "size_factor": 5}, 1),
        ({"hands": 1, "unmet_minimums": 2}, 3),
        ({"name": "ring"}, 0),
    ],
)
def test_an_items_enc(item, enc):
    assert burden(item).load == enc


def test_armor_familiarity_cancels_armor():
    plate = {"armor": "heavy", "use": "worn"}
    assert [burden(plate, armor_familiarity=known).load for known in ([], ["medium"], ["heavy"])] == [9, 9, 0]
    assert burden(plate | {"use": "packed"}, armor_familiarity=["heavy"]).load == 9
    assert burden({"armor": "medium", "use": "worn"}).load == 6


def test_a_load_equal_to_a_limit_stays_in_the_lighter_band():
    assert [burden({"enc": enc}).band for enc in (3, 4, 6, 7, 9, 10)] == [0, 1, 1, 2, 2, 3]
    assert [each.can_be_unfettered for each in (burden(), burden({"enc": 1}), burden(senses_impeded=True))] == [
        True,
        False,
        False,
    ]


def test_each_band_has_its_penalties():
    bands = [burden({"enc": enc}) for enc in (0, 4, 7, 10)]
    assert [(each.exhaustion, each.speed) for each in bands] == [(0, 30), (1, 25), (2, 15), (3, 5)]
    assert bands[2].disadvantages == ("Initiative", "Stalking")
    assert burden({"enc": 7}, speed=100).speed == 50


def test_speed_is_never_halved_twice():
    assert [burden({"enc": 7}, speed=35, exhaustion=more).speed for more in (0, 1, 3)] == [17, 17, 0]
    assert burden({"enc": 4}, exhaustion=1).speed == 15


def test_what_to_drop_reaches_the_next_band():
    items = {"name": "anvil", "enc": 5}, {"name": "pot", "enc": 1, "count": 2}
    assert [(item.name, number) for item, number in burden(*items).to_drop()] == [("pot", 1)]
    assert [(item.name, number) for item, number in burden(*items, strength_modifier=1).to_drop()] == [("anvil", 1)]
    assert [item.name for item, _ in burden({"name": "coat", "use": "worn", "size_factor": 2}).to_drop()] == ["coat"]


def test_icore_gives_only_the_band():
    answer = incarna("load", variant="iCore", capacity=2, items=[{"enc": 5}]).odds().as_json()
    assert answer["condition"] == "direly encumbered"
    assert "speed" not in answer
    with pytest.raises(InputError, match="Type yours"):
        incarna("load", variant="icore")


def recovery(*steps, **measures):
    return incarna("exhaustion", measures_now=measures, steps=list(steps)).odds()


def test_exhaustion_effects_pile_up():
    answers = [recovery(simple=level) for level in range(6)]
    assert [len(effects(each.level, each.rules)) for each in answers] == [0, 1, 2, 3, 4, 5]
    assert [each.speed for each in answers] == [30, 30, 15, 15, 15, 0]
    assert [each.max_hp for each in answers] == [20, 20, 20, 20, 10, 10]
    assert not any(each.dead for each in answers)
    assert recovery(do("gain", measures=2), do("long-rest"), simple=4).dead


def test_simple_exhaustion_goes_first():
    answer = recovery(simple=2, extreme=2)
    assert [(each.measures.simple, each.measures.extreme) for each in answer.moments] == [(2, 2), (0, 1), (0, 0)]
    assert (answer.short_rests, answer.hours) == (2 * 7, 112)
    assert [recovery(simple=simple, extreme=extreme).hours for simple, extreme in ((2, 1), (2, 0))] == [56, 16]
    brief = incarna("exhaustion", measures_now={"simple": 4, "extreme": 1}, house_rules={"rest.long": 3}).odds()
    assert brief.sentence().endswith("It takes 1 Short Rest and 1 Long Rest to rest it off.")
    assert recovery(do("long-rest"), simple=3, extreme=2).level == 1


@pytest.mark.parametrize("others", range(4))
def test_exhaustion_from_a_load_slows_as_the_load_does(others):
    for from_load, enc in ((0, 0), (1, 4), (2, 7), (3, 10)):
        assert recovery(simple=others, from_load=from_load).speed == burden({"enc": enc}, exhaustion=others).speed
    assert [recovery(from_load=measures).speed for measures in (1, 3)] == [25, 5]


def test_non_lethal_exhaustion_never_kills():
    assert recovery(simple=3, non_lethal=4, from_load=3).level == 5
    assert recovery(do("long-rest"), from_load=2).level == 2
    assert recovery(do("drop-load"), from_load=2).level == 0


def chi(*steps, dice=(), **adept):
    return incarna("chi", character={"aptitude": 2, "pool": 2} | adept, steps=list(steps), dice=list(dice))


def test_the_well_is_spent_first_and_only_it_refills():
    play = chi(do("demonstrate", points=5), do("short-rest"), do("long-rest")).play()
    assert [(now.well, now.pool) for _, now in play.states] == [(4, 2), (0, 1), (1, 1), (4, 1)]


def test_meditation_helps_the_next_short_rest():
    steps = do("demonstrate", points=4), do("meditate"), do("short-rest"), do("short-rest")
    assert chi(*steps, sanity_modifier=5, constitution_modifier=1).odds().usable == pytest.approx({4: 0.4, 5: 0.6})


def test_augmenting_needs_meditation_and_a_sense():
    assert chi(do("augment", points=3), enhanced_sense=True).odds().usable == {3: 1}
    for adept in ({}, {"enhanced_sense": True, "meditation": False}):
        with pytest.raises(InputError, match="needs Meditation and an Enhanced Sense"):
            chi(do("augment"), **adept)


def test_running_short_of_chi_is_an_answer():
    odds = chi(do("demonstrate", points=4), do("demonstrate", points=3)).odds()
    assert (odds.runs_short.certain, odds.usable) == (True, {2: 1})
    gamble = chi(do("demonstrate", points=6), do("meditate"), do("short-rest"), do("demonstrate", points=2))
    assert gamble.odds().runs_short == pytest.approx(0.45)


def test_corruption_locks_chi():
    now = chi(do("corruption", amount=3), do("demonstrate", points=2)).play().state
    assert (now.well, now.pool, now.usable) == (3, 1, 1)
