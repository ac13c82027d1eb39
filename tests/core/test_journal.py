"""What has happened stays happened."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hazards_core import InputError, dumps, example, loads, ordeal, samples
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.quantities import DAY, HOUR
from hazards_core.schema.rulebook import recording
from hazards_core.timeline import sitting as sittings
from hazards_core.timeline.journal import redo, undo
from hazards_core.timeline.replay import LATELY

FARMER, VETERAN, SCHOLAR = (samples.CHARACTERS[name] for name in ("farmer", "veteran", "scholar"))
VENOM = {"name": "venom", "level": 2, "dl": 14, "duration": "6 rounds"}
ORDEALS = ["lost-in-the-snow", "shipwrecked", "the-burning-tower", "the-poisoned-feast", "across-the-salt-flats"]
ACTS = [
    {"do": "fall", "height": "35 ft"},
    {"do": "poison", **VENOM, "duration": "1d4 rounds"},
    {"do": "antidote"},
    {"do": "wound"},
    {"do": "staunch", "modifier": 6},
    {"do": "start", "what": "exposed", "lasts": "2 hours"},
    {"do": "relieve", "what": "starving"},
    {"do": "hurt", "damage": "1d6"},
    {"do": "sleep"},
]


def with_dice(scenario, dice):
    party = tuple(replace(member, dice=own) for member, own in zip(scenario.party, dice, strict=False))
    return replace(scenario, party=party, dice=() if party else dice[0])


def past(sitting, entries):
    """All that a journal's first entries have brought about."""
    lines = [line for line in sitting.log if line.entry < entries]
    return sitting.entries[:entries], lines


def press(sitting, random):
    if sitting.due:
        sitting.roll(who=random.choice(sitting.due).name, random=random)
    elif not sitting.is_over:
        sitting.go_on()


def edit(scenario, random):
    """Any one number changed, or a member or an event added, removed or moved."""
    key = random.choice(["party", "events" if hasattr(scenario, "events") else "legs", None, None])
    if key and (items := list(getattr(scenario, key))):
        item = items.pop(random.randrange(len(items)))
        if random.random() < 0.6:
            item = replace(item, name="Newcomer") if key == "party" else item
            items.insert(random.randrange(len(items) + 1), item)
        return type(scenario).read(replace(scenario, **{key: tuple(items)}).write())
    path, _, field, value = random.choice([each for each in scenario.inputs() if type(each.value) is int])
    return scenario.with_input(
        path, max(field.low, min(field.high, value + random.choice([-3, 2]) * field.grain(value)))
    )


@given(st.sampled_from([*ORDEALS, "sample-route", "the-high-pass"]), st.integers(0, 10**6))
def test_no_edit_changes_a_journals_past(name, seed):
    random, scenario = Random(seed), example(name)
    for _ in range(6):
        sitting = scenario.sitting()
        for _ in range(random.randrange(1, 6)):
            living = [player.name for player in sitting.players if not player.state.finished]
            if name in ORDEALS and living and random.random() < 0.25:
                sitting.act(BOOK.inner_events.read(random.choice(ACTS)), random.choice(living))
            else:
                press(sitting, random)
        scenario, entries = sitting.scenario, len(sitting.scenario.journal)
        try:
            scenario = edit(scenario, random)
        except InputError:
            continue
        LATELY.clear()
        reopened = loads(dumps(scenario)).sitting()
        assert past(reopened, entries) == past(sitting, entries)
        assert reopened.differs is None
        assert reopened.now >= sitting.now


@given(st.sampled_from(ORDEALS), st.integers(0, 10**6))
def test_a_files_dice_tell_the_same_story_in_a_journal(name, seed):
    scenario = example(name)
    stories = [scenario.play(seed, member) for member in range(len(scenario.members))]
    sitting = with_dice(scenario, [story.play.faces for story in stories]).sitting()
    for place, (story, player) in enumerate(zip(stories, sitting.players, strict=True)):
        assert (sitting.notes_of(place), player.state) == (story.log, story.body)


@given(st.sampled_from(ORDEALS), st.integers(0, 10**6), st.integers(0, 12))
def test_the_odds_from_a_journal_are_those_after_its_dice(name, seed, rolls):
    scenario = example(name)
    members = range(len(scenario.members))
    rolled = with_dice(scenario, [scenario.play(seed, member).play.faces[: rolls + member] for member in members])
    for ours, theirs in zip(rolled.sitting().scenario.odds().members, rolled.odds().members, strict=True):
        for time in (scenario.until // 2, scenario.until):
            assert ours.endings(time) == pytest.approx(theirs.endings(time))


def test_an_antidote_in_mid_play_is_given_now():
    sitting = ordeal(FARMER, "1 minute").then("poison", **VENOM).sitting()
    sitting.roll(1)
    sitting.go_on()
    sitting.roll(1)
    before = list(sitting.log)
    sitting.act("antidote")
    assert sitting.log[: len(before)] == before
    assert dict(sitting.scenario.odds().members[0].hp) == {28: 1}


def test_rolls_that_are_due_together_go_in_any_order():
    ends = []
    for order in (["Farmer", "Scholar"], ["Scholar", "Farmer"]):
        sitting = ordeal([FARMER, SCHOLAR], "1 minute").then("check", dl=9).sitting()
        assert [player.name for player in sitting.due] == ["Farmer", "Scholar"]
        for name in order:
            sitting.roll({"Farmer": 3, "Scholar": 6}[name], name)
        ends.append([member.stages for member in sitting.members])
    assert ends == [[0, 1], [0, 1]]


def test_a_roll_needs_no_die_unless_it_or_fate_could_go_either_way():
    party = [VETERAN, replace(SCHOLAR, fate=0), replace(SCHOLAR, name="Lucky")]
    sitting = ordeal(party, "1 minute").then("check", dl=15).sitting()
    assert [player.name for player in sitting.due] == ["Lucky"]
    said = [line.text for line in sitting.log if line.rule == "check.roll"]
    assert said == ["Stamina cannot fail, so it needs no roll.", "Stamina cannot pass, so it needs no roll."]


def test_time_stops_for_harm_that_needs_no_roll():
    sitting = ordeal(FARMER, "1 hour").then("ignite").sitting()
    sitting.go_on()
    assert (sitting.now, sitting.members[0].hp) == (1, 26)


def test_a_score_or_a_rule_applies_from_now():
    sitting = ordeal(FARMER, "9 days").then("start", what="starving").sitting()
    sitting.go_on()
    sitting.roll(3)
    later = sitting.scenario.change({"stamina": 5, "starving.dl": 12, "starving.interval": "2 days"}).sitting()
    assert len(later.members[0].marks) == 1
    later.go_on()
    request = later.due[0].asking.request
    assert (later.now, request.modifier, request.target) == (3 * DAY, 9 - 2, 13)


def test_a_step_that_is_half_rolled_keeps_the_scores_that_it_began_with():
    sitting = ordeal(FARMER, "0 rounds").then("fall", height="50 ft").sitting()
    sitting.roll(4)
    edited = sitting.scenario.change(agility=40)
    assert dict(edited.odds().members[0].hp) == pytest.approx(dict(sitting.scenario.odds().members[0].hp))
    later = edited.sitting()
    for each in (sitting, later):
        each.roll(5)
    assert later.members[0].hp == sitting.members[0].hp < 30


def test_fate_can_be_spent_on_a_roll_after_others_have_rolled():
    sitting = ordeal([FARMER, SCHOLAR], "1 minute").then("check", dl=9).sitting()
    sitting.roll(1, "Farmer")
    sitting.roll(1, "Scholar")
    sitting.spend_fate("after", "Farmer")
    assert [(each.stages, each.fate) for each in sitting.members] == [(0, 2), (1, None)]
    with pytest.raises(InputError, match="No Fate point"):
        sitting.spend_fate("reroll", "Farmer")


def test_undo_and_redo_go_any_distance():
    sitting, random, journals = example("across-the-salt-flats").sitting(), Random(1), [()]
    for _ in range(30):
        press(sitting, random)
        journals.append(sitting.scenario.journal)
    journal, undone = journals[-1], ()
    for earlier in reversed(journals[:-1]):
        journal, undone = undo(journal, undone)
        assert journal == earlier
    for later in journals[1:]:
        journal, undone = redo(journal, undone)
        assert journal == later


def test_what_is_refused_changes_nothing():
    sitting = ordeal(replace(FARMER, fate=0), "1 minute").then("check", dl=9).sitting()
    before = list(sitting.log)
    with pytest.raises(InputError, match="no Fate point"):
        sitting.roll(5, tag="before")
    with pytest.raises(InputError, match="11"):
        sitting.roll(11)
    assert (sitting.log, len(sitting.due), sitting.scenario.journal) == (before, 1, ())


def test_a_journal_that_was_tampered_with_says_so():
    sitting = ordeal(FARMER, "1 minute").then("check", dl=9).sitting()
    sitting.roll(1)
    text = dumps(sitting.scenario)
    assert "its dice now give something else" in loads(text.replace("die = 1", "die = 9")).odds().caveats()[-1]
    with pytest.raises(InputError, match="Entry 2 cannot be played"):
        loads(text.replace("die = 1", "die = 99"))


def test_a_full_journal_takes_no_more_but_still_opens(monkeypatch):
    monkeypatch.setattr(sittings, "MOST_ENTRIES", 5)
    sitting = example("lost-in-the-snow").sitting()
    with pytest.raises(InputError, match="journal is full"):
        sitting.finish(Random(1))
    assert loads(dumps(sitting.scenario.change(stamina=4))).sitting().now == sitting.now


def test_a_shared_stock_runs_out():
    fed = ordeal([VETERAN, FARMER], "6 days", rations=5).then("relieve", what="starving", repeat="1 day")
    first, second = (fed.play(0, member).log for member in (0, 1))
    assert [[note.time for note in log if note.rule == "stock.shared"] for log in (first, second)] == [
        [3 * DAY],
        [2 * DAY],
    ]
    as_typed = ordeal(FARMER, "6 days").then("relieve", what="starving", repeat="1 day", times=2)
    assert fed.odds().members[1].statuses() == pytest.approx(as_typed.odds().statuses())


def test_in_play_the_dead_leave_their_share_and_a_meal_needs_enough_for_all():
    fed = ordeal([VETERAN, FARMER], "4 days", rations=6).then("relieve", what="starving", repeat="1 day")
    sitting = fed.sitting()
    sitting.act("hurt", "Veteran", damage=99)
    sitting.wait(3 * DAY + HOUR)
    assert sitting.stock == {"rations": 1}
    sitting.act("relieve", what="starving")
    with pytest.raises(InputError, match="0 shares left"):
        sitting.act("relieve", what="starving")


def test_a_journey_has_the_same_story_a_die_at_a_time():
    journey = example("the-high-pass")
    sitting, whole = journey.sitting(), journey.play(5)
    faces = iter(whole.faces)
    while not sitting.is_over:
        sitting.roll(next(faces).value) if sitting.due else sitting.go_on()
    assert [line.text for line in sitting.log] == [note.text for note in whole.log]
    assert sitting.players[0].state == whole.state


@pytest.mark.parametrize("rolls", range(0, 8))
def test_a_journeys_odds_from_here_average_over_its_next_roll(rolls):
    sitting, random = example("sample-route").sitting(), Random(rolls)
    while sitting.players[0].rolls < rolls or not sitting.due or sitting.players[0].begun:
        assert not sitting.is_over
        press(sitting, random)

    def mean_hp(sitting):
        if not sitting.players[0].begun:
            return sum(each.hp.mean() for each in sitting.scenario.odds().arrivals)
        return over_the_next_roll(sitting)

    def over_the_next_roll(sitting):
        total = 0
        for face, chance in sitting.due[0].asking.request.dice.odds.items():
            after = sitting.copy()
            after.roll(face)
            total += chance * mean_hp(after)
        return total

    assert over_the_next_roll(sitting) == pytest.approx(mean_hp(sitting))


def test_a_pack_changes_hands_in_one_step_and_counts_from_now():
    journey = example("the-high-pass")
    giver = next(place for place, each in enumerate(journey.party) if each.pack)
    taker = (giver + 1) % len(journey.party)
    sitting = journey.sitting()
    sitting.go_on()
    sitting.roll_all(Random(2))
    handed, dropped = (sitting.scenario.with_pack_handed(giver, to) for to in (taker, None))
    assert handed.party[giver].pack == dropped.party[giver].pack == ()
    assert len(handed.party[taker].pack) == len(journey.party[taker].pack) + len(journey.party[giver].pack)
    assert dropped.sitting().log[: len(sitting.log)] == sitting.log


def test_a_kept_replay_hides_no_reading_of_the_rules():
    sitting = example("lost-in-the-snow").sitting()
    sitting.roll_all()
    readings = []
    for _ in range(2):
        with recording() as read:
            sitting.scenario.sitting()
        readings.append(read)
    assert readings[0] == readings[1] != set()
