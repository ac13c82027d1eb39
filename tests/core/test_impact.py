"""Variants, and their impact on every hazard."""

import re
from functools import cache

import pytest

from hazards_core import InputError, Variant, audit, example, impact, samples, trial
from hazards_core.analysis.impact import measuring
from hazards_core.engine.values import replace
from hazards_core.games import GAMES
from hazards_core.immortal_legacy.hazards.drain_records import DRAINS

D12 = Variant("A d12", {"check.die": 12}, reason="More luck.")


@cache
def report_on(game="immortal_legacy", **house_rules):
    return impact(Variant("Mine", {key.replace("__", "."): value for key, value in house_rules.items()}, game=game))


def test_a_variant_survives_its_file(tmp_path):
    variant = Variant("Sécheresse", {"starving": {"interval": "36 hours", "dl": 10}}, 'A "slower" end.')
    variant.save(tmp_path / "mine.toml")
    assert Variant.load(tmp_path / "mine.toml") == variant
    assert variant.rows() == [("Hunger: Time between checks", "1 day 12 hours", "book: 1 day")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('format = 2\nkind = "variant"\nname = "x"', "not a format that this version reads"),
        ('format = 1\nkind = "ordeal"', "not a variant"),
        ('format = 1\nkind = "variant"', "name: Give a name"),
        ('format = 1\nkind = "variant"\nname = "x"\nreson = "y"', 'Did you mean "reason"'),
        ('format = 1\nkind = "variant"\nname = "x"\ngame = "incarna"\nhouse_rules.fire.damage = 1', "of Incarna"),
    ],
)
def test_a_bad_file_says_what_is_wrong(text, words):
    with pytest.raises(InputError, match=words):
        Variant.loads(text)


def test_variants_of_two_games_do_not_compare():
    with pytest.raises(InputError, match="Give a variant of Immortal Legacy"):
        impact(D12, against=Variant("Mules", game="incarna"))


def test_every_hazard_meets_every_sample_with_the_largest_change_first():
    report = report_on(check__die=12)
    rows = {row.hazard.lower(): row for row in report.changed + report.untouched}
    assert rows.keys() >= {*DRAINS.values(), *samples.ILLNESSES, *samples.POISONS, *samples.SYMBIOTES, "poppy milk"}
    assert rows.keys() >= samples.HAZARDS.keys()
    assert all(row.shifts.keys() == {who.name for who in samples.CHARACTERS.values()} for row in rows.values())
    assert [row.hazard for row in report.untouched] == ["Fire", "Three bleeding wounds", "Runner's leaf"]
    gaps = [abs(each.after - each.before) for each in report.shifts[:60]]
    assert gaps == pytest.approx(sorted(gaps, reverse=True))
    assert repr(report.shifts[0]) == "Reed adder venom, Scholar. Death after 8 rounds: 100% → 19%"


def test_a_variant_may_roll_other_dice():
    two_dice = Variant.loads(Variant("Bell curve", {"check.die": "2d6"}).dumps())
    report = impact(two_dice)
    assert [(each.before, each.after) for each in report.numbers] == [("d10", "2d6")]
    assert report.shift("Moth cap", "Farmer").after == pytest.approx(15 / 36)  # Vitality +6 fails DL 13 on 2 to 6


def test_a_cell_is_what_its_scenario_gives():
    shift = report_on(check__die=12).shift("Hunger", "Scholar")
    week = replace(example("no-food"), character=samples.CHARACTERS["scholar"]).change(until="7 days")
    assert (shift.what, shift.direction, shift.gap()) == ("Death after 7 days", "gentler", "−21 points")
    assert (shift.before, shift.after) == (week.odds().dead, week.change({"check.die": 12}).odds().dead)


def test_a_hazard_that_kills_nobody_falls_back_to_a_milder_measure():
    report = report_on(check__die=12)
    assert report.shift("Marching", "Farmer").measure.label == "Knock-out"
    assert report.shift("Widow's cordial", "Veteran").measure.label == "Mean HP lost"
    cap = report.shift("Moth cap", "Farmer")  # Vitality +6 fails DL 13 on 1 to 6
    assert (cap.measure.label, cap.before, cap.after) == ("Affliction", pytest.approx(6 / 10), pytest.approx(6 / 12))


def test_doses_follow_the_rules_so_that_a_slower_drain_is_seen_to_its_end():
    shift = report_on(starving__interval="10 days").shift("Hunger", "Veteran")
    assert (shift.before, shift.after) == (1, 0)
    assert shift.afters[-1] > 0.9


def test_a_number_that_no_plain_hazard_reads_gets_a_case_or_a_caveat():
    report = report_on(illness__surgery_dl=12, fire__partly_ap=2)
    assert [repr(row.largest) for row in report.changed] == ["Surgery. Affliction: 50% → 20%"]
    assert report.measurements.caveats == [
        "“Fire: AP to put out when partly aflame” changes no outcome in any case that we tried."
    ]


def test_findings_are_added_removed_or_only_changed():
    report = report_on(starving__dl=20)
    assert "Stamina +6 can never pass a check against hunger, not even the first (DL 20)." in [
        each.finding.text for each in report.added
    ]
    assert "Most of a month without food: Farmer" in [each.finding.subject for each in report.reworded]
    assert all(re.search("[Hh]unger|food|to eat", each.finding.text) for each in report.measurements.findings)
    back = impact(Variant("The book again"), against=report.variant)
    assert [each.finding for each in back.removed] == [each.finding for each in report.added]


def test_a_rule_has_its_old_and_new_wording():
    (rule,) = report_on(starving__dl=20).rules
    old, new = ([words for words, differs in runs if differs] for runs in rule.marked())
    assert (rule.name, old, new) == ("Hunger", ["10,"], ["20,"])


def test_extra_hazards_join_the_table_and_never_replace_the_books():
    extra = {"A fall": example("a-fall"), "Party": example("across-the-salt-flats"), "Pack": example("a-fighters-pack")}
    report = impact(Variant("Hard ground", {"fall.damage_per_step": 6}), extra=extra)
    assert {row.hazard for row in report.changed} >= {"A fall", "A fall (yours)"}
    assert report.shift("A fall (yours)", "Farmer").before == pytest.approx(0.45)
    assert report.shift("Party").size == 0
    assert "Pack" not in report.columns()["hazard"]


def test_incarna_has_its_loads_and_journeys():
    mules = report_on("incarna", band__multiples=(1, 3, 4))
    assert repr(mules.shifts[0]) == "A growing load, Pedlar. Speed with 10 ENC: 5 ft → 15 ft"
    assert mules.shifts[0].direction == "gentler"
    route = report_on("incarna", check__die=12).shift("The game's sample route (alone)", "Clerk")
    assert (route.figures(), route.direction) == (("82%", "54%"), "harsher")


def test_it_shows_itself_and_goes_to_pandas():
    report = impact(Variant("<i>Mules</i>", {"band.multiples": [1, 3, 4]}, game="incarna"))
    assert "<i>" not in report._repr_html_()
    frame = report.to_pandas()
    assert frame.iloc[0][["hazard", "before", "after", "change"]].tolist() == ["A growing load", 5, 15, 10]
    assert len(frame) == 8 * 3


def test_progress_only_rises():
    progress = list(measuring(GAMES["incarna"], (), Variant("x", {"care.dc": 15}, game="incarna").overlay))
    assert len(progress) > 100
    assert progress == pytest.approx(sorted(progress))


@pytest.mark.parametrize("name", ["acid mist", "sleeper wasps", "thin air"])
def test_a_workshop_hazards_dose_is_how_long_it_lasts(name):
    shift = report_on(check__die=12).shift(name.capitalize(), "Farmer")
    assert shift.what.startswith("Death from ")
    trials = [trial(replace(samples.HAZARDS[name], usually=lasts)) for lasts in shift.axis.values]
    assert list(shift.befores) == pytest.approx([each.odds().dead for each in trials])
    assert shift.scenario.until == trials[shift.at].until


def test_the_audit_quotes_the_times_of_the_table():
    shift = report_on(check__die=12).shift("Hunger", "Farmer")
    table = {shift.axis.show(time): str(dead) for time, dead in zip(shift.axis.values, shift.befores, strict=True)}
    assert [table[f"{days} days"] for days in (7, 8, 9)] == ["16%", "46%", "72%"]
    text = " ".join(each.text for each in audit().findings)
    assert (
        "against hunger, after just over 7 days, takes the chance of death from 16% to 46%, a jump of 30 points."
        in text
    )
    assert "After 9 days of hunger the chance of death is 72%." in text
