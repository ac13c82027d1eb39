"""Illness, disease, concoctions and symbiotes."""

import pytest

from hazards_core import example, samples
from hazards_core.immortal_legacy.hazards.effects import action_points
from hazards_core.immortal_legacy.hazards.symbiotes import guests_of
from hazards_core.immortal_legacy.mechanics import ongoing
from hazards_core.immortal_legacy.track import penalty, stage

from .build import do, end, trial

RULES = trial("0 rounds").rules


def flu(**keys):
    return do("illness", **{"name": "flu", "dl": 10, "severity": 2, "caught": True} | keys)


def marks(*args, **keys):
    return len(end(*args, **keys).marks)


def test_illness_gives_a_mark_for_each_level_of_severity():
    assert [marks("0 rounds", flu(caught=False, severity=3), dice=[face]) for face in (3, 4)] == [3, 0]


def test_illness_alone_never_kills():
    both = flu(severity=4), flu(name="scurvy", severity=4)
    assert marks("0 rounds", *both) == 5
    assert end("0 rounds", *both, do("mark")).dead


def test_progression_adds_a_mark_up_to_severity_five():
    assert [marks(f"{days} days", flu(severity=3, progressive="1 day")) for days in (0, 1, 2, 9)] == [3, 4, 5, 5]
    assert [bout.severity for bout in end("9 days", flu(severity=3, progressive="1 day")).bouts] == [5]


def test_fighting_releases_or_adds_a_mark():
    assert [marks("1 day", flu(fightable="1 day"), dice=[face]) for face in (1, 7, 8)] == [3, 2, 1]
    assert not end("9 days", flu(fightable="1 day"), dice=[8, 6]).bouts


def test_a_limited_illness_ends_and_its_marks_linger():
    body = end("2 days", flu(severity=3, limited="2 days", fightable="2 days"))  # the limit comes before the fight
    assert (body.bouts, [mark.lingering for mark in body.marks]) == ((), [True, True])


def test_lingering_marks_count_towards_the_cap():
    assert marks("0 rounds", flu(severity=5), do("cure", name="flu"), flu(name="cold", severity=3)) == 5
    assert marks("0 rounds", flu(), flu(caught=False)) == 2  # meeting it again takes no die


def test_a_cure_needs_lore_once_and_then_craft():
    events = flu(curable={"lore": 12, "craft": 14}), do("brew-cure", name="flu", lore=5, craft=5, repeat="1 day")
    assert end("1 day", *events, dice=[6, 7, 8]).bouts
    assert not end("2 days", *events, dice=[6, 7, 8, 9]).bouts
    assert end("0 rounds", flu(), events[1]).bouts


def test_a_treatment_lifts_the_penalty_for_a_while():
    events = (
        flu(severity=3, treatable={"lore": 1, "craft": 1, "marks": 2, "duration": "6 hours"}),
        do("treat", name="flu", lore=0, craft=0),
    )
    assert [penalty(end(until, *events, dice=[5, 5]), RULES) for until in ("5 hours", "6 hours")] == [2, 6]


def test_surgery_ends_an_operable_illness():
    operation = do("operate", name="flu", modifier=5, kit=True)
    assert [bool(end("0 rounds", flu(operable=3), operation, dice=[face]).bouts) for face in (5, 6)] == [True, False]


def test_a_disease_spreads_only_in_its_own_ways():
    pox = flu(caught=False, transmission=["fluids"])
    assert (marks("0 rounds", pox | {"via": "air"}), marks("0 rounds", pox | {"via": "fluids"}, dice=[1])) == (0, 2)


def test_outlasting_a_disease_gives_immunity_for_its_time():
    first = flu(severity=1, limited="1 day", immunity="10 days")
    assert not end("10 days", first, flu(caught=False, at="10 days")).bouts
    assert end("11 days", first, flu(caught=False, at="11 days"), dice=[1]).bouts
    assert end("2 days", first, do("cure", name="flu"), flu(caught=False, at="2 days"), dice=[1]).bouts


def test_one_contact_is_one_vitality_check():
    village = example("ash-pox-in-the-village")
    assert village.catching() == pytest.approx(0.5)
    assert village.change(vitality=4).catching() == pytest.approx(0.3)
    assert village.with_input("mixing", "food").odds().total_cases == (village.sick,) * 3
    # Two people, one contact a day: the first day's cases are a single check.
    pair = village.change(sick=1, people=2, until="1 day").odds()
    assert pair.cases[-1].mean() - 1 == pytest.approx(0.5, abs=0.12)


def test_an_outbreak_accounts_for_everyone():
    village = example("ash-pox-in-the-village").change({"immune": 50, "until": "200 days"})
    odds = village.odds()
    assert odds.ill.min() == 0 == odds.ill[-1].max()
    assert odds.cases.max() <= village.people - village.immune
    assert odds.dead[-1].sum() / odds.cases[-1].sum() == pytest.approx(odds.fatality, abs=0.01)
    assert odds.as_json() == village.odds().as_json() != village.change(seed=2).odds().as_json()
    brief = village.with_input("illness.immune_for_life", False).change(until="200 days")
    assert brief.odds().total_cases.median > village.people


def test_a_check_evades_the_harm_and_keeps_the_good():
    leaf = do("stimulant", stages=0, ap=2, dl=12, effects=[{"effect": "condition", "name": "rattled"}])
    assert [ongoing(end("0 rounds", leaf, dice=[face]), 0) for face in (5, 6)] == [["+2 AP", "rattled"], ["+2 AP"]]


def test_a_remedy_lifts_penalties_and_pauses_progression():
    events = flu(progressive="1 day"), do("mark"), do("remedy", marks=5, duration="36 hours")
    during, after = end("1 day", *events), end("2 days", *events)
    assert (stage(during, RULES), penalty(during, RULES)) == (3, 2)
    assert (stage(after, RULES), penalty(after, RULES)) == (4, 8)
    assert penalty(end("0 rounds", flu(), do("remedy", name="gout")), RULES) == 4


def course(*hours):
    return [do("medication", name="flu", doses=3, every="8 hours", at=f"{hour} hours") for hour in hours]


def test_medication_cures_at_its_last_dose():
    assert [bool(end(until, flu(), *course(0, 8, 16)).bouts) for until in ("15 hours", "16 hours")] == [True, False]
    assert end("1 day", flu(), *course(0, 0, 0)).bouts


def test_a_missed_dose_restarts_the_course():
    assert end("2 days", flu(), *course(0, 8, 24, 32)).bouts
    assert not end("2 days", flu(), *course(0, 8, 24, 32, 40)).bouts
    for gap, cured in ((49, False), (50, True), (150, True), (151, False)):
        doses = (do("medication", name="flu", doses=2, every="100 rounds", at=f"{at} rounds") for at in (0, gap))
        assert (not end("1 hour", flu(), *doses).bouts) == cured


def test_a_stimulant_lifts_tiring_stages_only():
    body = end("0 rounds", do("mark"), do("tire"), do("stimulant", stages=3, ap=1))
    assert (stage(body, RULES), penalty(body, RULES), action_points(body, RULES)) == (2, 2, 7)


def test_a_sedative_holds_through_sleep_and_never_kills():
    events = do("sedative", stages=10, ap=2, duration="1 day"), do("sleep", at="8 hours")
    held = end("9 hours", *events)
    assert (stage(held, RULES), action_points(held, RULES), held.dead) == (5, 4, False)
    assert stage(end("1 day", *events), RULES) == 0


def test_a_paralytic_can_suffocate_with_no_grace():
    dart = do("paralytic", conditions=["suffocating"], duration="3 rounds")
    assert [mark.lingering for mark in end("1 hour", dart, dice=[1, 1, 1]).marks] == [True, True]
    # Someone already under water goes on drowning when it wears off.
    assert trial("1 hour", do("start", what="suffocating"), dart).odds().dead.certain


def test_a_psychoactive_imposes_its_conditions():
    cap = do("psychoactive", conditions=["Confused", "mindless"], duration="1 hour")
    assert [ongoing(end(until, cap), 0) for until in ("59 min", "1 hour")] == [["confused", "mindless"], []]


def test_effects_end_with_their_source():
    pox = flu(
        effects=[
            {"effect": "damage", "amount": 2, "every": "1 day"},
            {"effect": "skill", "skill": "guard", "change": -1, "lasts": "1 hour"},
        ]
    )
    assert len(end("2 hours", pox).effects) == 1
    body = end("9 days", pox, do("cure", name="flu", at="3 days"))
    assert (body.hp, body.effects, body.timers) == (24, (), ())


def guest(*effects, **keys):
    return do("symbiote", **{"name": "grub", "dl": 12, "effects": list(effects)} | keys)


def test_a_symbiote_helps_and_harms():
    grub = guest({"effect": "skill", "skill": "stamina", "change": 5}, {"effect": "damage", "every": "1 hour"})
    hosted = end("3 hours", grub, do("check", dl=12), dice=[5, 1])
    assert (hosted.hp, hosted.tiring) == (27, 0)
    assert end("3 hours", grub, dice=[6]).hp == 30


def test_a_symbiote_drains_resources():
    assert trial("10 days", guest({"effect": "drain", "what": "dehydrated"})).odds().members[0].causes == {
        "thirst": 0.5
    }
    assert end("1 day", guest({"effect": "damage", "of": "mp", "amount": 2, "every": "6 hours"}), dice=[1]).mp_lost == 8
    bringer = guest(
        {"effect": "illness", "illness": {"name": "rot", "dl": 20, "severity": 1}},
        {"effect": "poison", "poison": {"level": 2, "dl": 20, "duration": "1 round"}},
    )
    body = end("1 round", bringer, dice=[1, 1, 1, 1])
    assert (len(body.marks), body.hp) == (1, 28)


def test_a_symbiote_leaves_at_its_lifespan_or_when_its_host_is_spent():
    feeding = {"effect": "damage", "amount": 10, "every": "1 hour"}
    assert end("1 day", guest(feeding, lifespan="2 hours"), dice=[1]).hp == 10
    assert end("1 day", guest(feeding, leaves_spent_host=True), dice=[1]).hp == 0
    assert end("1 day", guest(feeding), do("expel", name="grub", at="1 hour"), dice=[1]).hp == 20
    assert end("1 day", guest(feeding), dice=[1]).cause == "grub"


def test_a_solitary_symbiote_will_not_share():
    def names(*guests, dice):
        return [each.symbiote.name for each in guests_of(end("0 rounds", *guests, dice=dice))]

    assert names(guest(), guest(name="mite"), dice=[1, 1]) == ["grub", "mite"]
    assert names(guest(), guest(name="eel", solitary=True), guest(name="mite"), dice=[1, 1]) == ["eel"]


def test_stat_lines_use_the_books_notation():
    assert "progressive every 3 days; fightable every day" in samples.ILLNESSES["marsh fever"].stat_line(RULES)
    assert "Continual Damage [4 HP per round] for 10 rounds" in samples.POISONS["reed adder venom"].stat_line(RULES)
    assert len({dose.do for dose in samples.CONCOCTIONS.values()}) == 7


def test_villagers_start_whole():
    village = example("ash-pox-in-the-village")
    hurt = village.with_input("character.hp", 5).with_input("character.stages", 3).odds()
    assert hurt.as_json() == village.odds().as_json()
    assert "Everyone starts whole" in " ".join(hurt.caveats())


def parasite(what, **keys):
    return do("symbiote", name="eel", dl=99, effects=[{"effect": "drain", "what": what}], **keys)


def test_a_held_drain_outlasts_relief_and_sleep():
    alone = trial("12 days", parasite("starving")).odds().dead
    assert alone > 0.99
    for help in (do("stop", what="starving"), do("relieve", what="starving"), do("sleep")):
        helped = trial("12 days", parasite("starving"), help | {"at": "1 day", "repeat": "1 day"})
        assert helped.odds().dead == pytest.approx(alone)
    robbed = end("1 day", parasite("awake"), do("tire", stages=2), do("sleep", at="1 day"), dice=[1], hp=9)
    assert (robbed.tiring, robbed.hp) == (2, 9)


def test_a_held_drain_outlasts_a_collapse_and_ends_with_its_source():
    sedative = do("sedative", stages=5, duration="1 hour")
    assert end("25 hours", parasite("awake"), sedative, dice=[1, 1]).tiring == 1
    events = do("start", what="starving"), parasite("starving", lifespan="20 hours"), do("stop", what="starving")
    assert end("9 days", *events, dice=[1]).timers == ()
