"""What a journey asks of its players, and what it draws while they answer."""

import re
from random import Random

import pytest

from hazards_core import example, scenario
from workbook.incarna import scenes
from workbook.ui.links import link

from .reader import Reader

PAIR = [{"name": "Ana", "max_hp": 30}, {"name": "Bo", "max_hp": 30}]


def walking(party=PAIR, **keys):
    return Reader(link("journey", scenario("journey", party=party, **keys))).unfold("table").act("go_on")


def cold(damage, **leg):
    return [{"checks": [{"dc": 15, "damage": damage, "type": "cold"}], **leg}]


def faces(reader):
    """Each button's number, and the total that it sends."""
    sent = [button[3] for button in reader.form.buttons if button[0] == "die" and button[3:]]
    return dict(zip(map(int, re.findall(r'aria-label="I rolled (\d+)"', reader.html)), sent, strict=True))


def prompt(reader):
    return " ".join(re.sub("<[^>]*>", "", re.search('<div class="hz-asked">(.*?)</p>', reader.html, re.S)[1]).split())


def test_a_player_taps_the_face_and_the_journal_keeps_the_damage():
    reader = walking(legs=cold("d4/2")).roll(2)
    assert (faces(reader), prompt(reader)) == ({1: 1, 2: 1, 3: 2, 4: 2}, "Ana, Damage d4/2")
    assert "d4/2 comes to 1. ruling Ana takes 1 cold" in reader.roll(faces(reader)[2]).text
    assert reader.page.document()["journal"][-1]["die"] == 1


def test_the_page_adds_the_constant():
    reader = walking(legs=cold("2d6+1")).roll(2)
    assert faces(reader) == {shown: shown + 1 for shown in range(2, 13)}
    assert "Tap what the 2d6 show" in reader.text


def test_a_d100_is_typed_and_not_tapped():
    reader = walking(legs=[{"encounters": [{"what": "avalanche", "chance": 25, "dc": 12, "damage": 3}]}])
    assert not faces(reader)
    assert "rolled 20 against 25%" in reader.set("total", "20").act("total", "", 0).text


def test_the_prompt_says_whose_roll_it_is_and_that_it_has_disadvantage():
    reader = walking([{"name": "Ana", "exhaustion": 1}, {"name": "Bo"}], legs=cold(1))
    assert re.fullmatch(r"Ana, .* with disadvantage: the worse of two rolls \(the first die\)", prompt(reader))
    assert prompt(reader.roll(18)).endswith("the worse of two rolls (the second die)")
    assert re.fullmatch(r"Bo, .* against DC 15", prompt(reader.roll(19)))


def test_the_heading_and_the_roll_count_the_same_day():
    reader = walking(legs=[{"rests": 3}, *cold(1, rests=2, to="Ridge")]).act("go_on")
    assert "To Ridge, day 1 of 2" in reader.text
    assert "on day 1" in prompt(reader)
    assert "To Ridge, day 2 of 2" in reader.roll(19, 19).text
    assert "on day 2" in prompt(reader)


@pytest.mark.parametrize("press", [("my_party",), ("member", "Ana")])
def test_our_story_goes_when_the_travellers_are_the_readers_and_their_own_stays(press):
    store = {"party:incarna": {"format": 1, "kind": "party", "game": "incarna", "members": PAIR}}
    reader = Reader("journey", store)
    assert "travellers are ours" in reader.text
    assert "travellers are ours" not in reader.act(*press).text
    assert "We go north" in reader.set("scenario.about", "We go north.").act(*press).text


def test_the_picture_has_a_blow_as_soon_as_the_working_does():
    reader = walking(legs=[{"encounters": [{"what": "avalanche", "chance": 100, "dc": 30, "damage": "d6"}]}])
    reader.act("die", "", 0, 50).roll(2, 5)
    facts = reader.page.scene().facts
    assert ("Ana takes 5" in reader.text, prompt(reader)) == (True, "Bo, Damage d6")
    assert ([each.hp for each in facts["party"]], facts["legs"][0].hp) == ([25, 30], 5)
    assert [card.hp for card in reader.page.play_view()["cards"]] == [25, 30]


@pytest.mark.parametrize("name", ["sample-route", "snowed-in", "the-high-pass"])
@pytest.mark.parametrize("seed", range(3))
def test_after_every_roll_the_picture_is_the_state_of_the_latest_line(name, seed):
    sitting, random = example(name).sitting(), Random(seed)
    walkers = sitting.plan.walkers()
    while not sitting.is_over:
        sitting.roll(random=random) if sitting.due else sitting.go_on()
        state = [line.state for line in sitting.log if line.rule][-1]
        drawn = [(each.hp, each.look == "dead") for each in scenes.route_in_play(sitting).facts["party"]]
        assert drawn == [(wear.hp(who.max_hp), wear.dead) for who, wear in zip(walkers, state.party, strict=True)]
    for line in (line for line in sitting.log if line.rule == "journey.rest" and "hp" in line.facts):
        (who,) = (who for who in walkers if who.name == line.facts["who"])
        assert line.state.party[who.place].hp(who.max_hp) == line.facts["hp"]


def test_a_traveller_who_is_sure_to_die_is_not_drawn_walking():
    legs = [{"lacking": ["warmth", "hydration"], "rests": 5}]
    odds = scenario("journey", party=[{"name": "Ana", "max_hp": 2}, PAIR[1]], legs=legs).odds()
    assert [[each.look for each in scenes.route(odds, step).facts["party"]] for step in (0, 1)] == [
        ["conscious", "conscious"],
        ["dead", "conscious"],
    ]


@pytest.mark.parametrize("seed", range(3))
def test_the_well_is_the_state_at_each_step(seed):
    chi = example("a-night-watch")
    play = chi.play(seed)
    for step in range(len(chi.steps) + 1):
        well, pool = scenes.well(chi, play, step).facts["vessels"]
        assert (well[2], pool[2], well[3] + pool[3]) == (play.at(step).well, play.at(step).pool, play.at(step).usable)
