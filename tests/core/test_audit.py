"""An audit must notice an absurd rule for any hazard, in either direction."""

import pytest

from hazards_core import Variant, audit, impact, samples
from hazards_core.analysis.audit import FindingChange, finding_changes
from hazards_core.analysis.goal import promises
from hazards_core.analysis.shift import shifting
from hazards_core.engine.tasks import finish
from hazards_core.games import GAMES
from hazards_core.immortal_legacy.hazards.drain_records import DRAINS
from hazards_core.schema.finding import LOOPHOLE, PROSE
from hazards_core.timeline.choose import Taken

LEGACY, INCARNA = "immortal-legacy", "incarna"
# For each hazard: its chapter or words of its findings, rules that are far too harsh, and rules that are far too mild.
ABSURD = [
    (LEGACY, "a fall", {"fall.damage_per_step": 1000}, {"fall.damage_per_step": 0}),
    (LEGACY, "fire", {"fire.damage": 1000}, {"fire.damage": 0}),
    (LEGACY, "fire", {"fire.growth": 1000}, {"fire.damage": 0, "fire.growth": 0}),
    (LEGACY, "bleeding", {"bleeding.damage": 100}, {"bleeding.damage": 0}),
    (LEGACY, "healer", {"bleeding.staunch_dl": 200}, {"bleeding.staunch_dl": 0}),
    (LEGACY, "thirst", {"dehydrated.interval": "1 round"}, {"dehydrated.dl": -50}),
    (LEGACY, "food", {"starving.interval": "1 round"}, {"starving.grace": "300 days"}),
    *(
        (
            LEGACY,
            cause,
            {f"{what}.interval": "1 round", f"{what}.grace": "0 rounds", f"{what}.dl": 200, **more},
            {f"{what}.interval": "40 days"},
        )
        for what, cause in DRAINS.items()
        for more in [{"breath.calm": "0 rounds"} if what == "suffocating" else {}]
    ),
    (LEGACY, "illness", {"illness.marks_per_severity": 5}, {"illness.marks_per_severity": 0}),
    (LEGACY, "poison", {"poison.damage": [100, 200, 400, 800, 1000]}, {"poison.damage": [0, 0, 0, 0, 0]}),
    # A concoction, a symbiote and a disease have no number but their own DL, so the die is what moves them.
    *((LEGACY, name, {"check.die": 2}, {"check.die": 100}) for name in ("moth cap", "dream mite", "ash pox")),
    (LEGACY, "recovery", {"recovery.marks_per_night": 0}, {"recovery.marks_per_night": 12}),
    (INCARNA, "load", {"band.multiples": [1, 1, 1]}, {"band.multiples": [18, 19, 20]}),
    (INCARNA, "simple exhaustion", {"exhaustion.simple_per_rest": 0}, {"exhaustion.simple_per_rest": 12}),
    (INCARNA, "extreme exhaustion", {"rest.long": 60}, {"rest.long": 1}),
    (INCARNA, "journey", {"provisions.lack_fatigue": 20}, {"provisions.lack_fatigue": 0}),
    (INCARNA, "night watch", {"chi.per_point": 20}, {"chi.per_point": 0}),
]


@pytest.fixture(scope="module")
def by_the_book():
    return {game: audit(game=game).findings for game in (LEGACY, INCARNA)}


@pytest.mark.parametrize(
    ("game", "words", "rules"), [(game, words, each) for game, words, *both in ABSURD for each in both], ids=str
)
def test_an_absurd_rule_makes_a_finding_about_its_hazard_worse(by_the_book, game, words, rules):
    changes = finding_changes(by_the_book[game], audit(rules, game=game).findings)
    worse = [f"{each.after.page}: {each.after.text.lower()}" for each in changes if each.verdict == "worse"]
    assert any(words in each for each in worse)


def flagged(*args, **keys):
    return [each.text for each in audit(*args, **keys).findings if each.flagged]


def test_it_says_which_way_a_rule_is_absurd():
    harsh = "Fire: the median time to death is 1 round. That is far harsher than by the book (5 rounds)."
    assert harsh in flagged({"fire.damage": 1000})
    mild = "One round on fire: mean HP lost is 0 HP. That is far milder than by the book (4 HP)."
    assert mild in flagged({"fire.damage": 0})


def test_poison_levels_in_reverse_are_more_danger_that_hurts_less():
    # Nine in ten fail a check at DL 16, and must fail two.
    words = f"mean HP lost is {0.81 * 8:.2f} HP at level 2, but {0.81 * 16:.2f} HP at level 1."
    assert f"One round of poison at DL 16: {words}" in flagged({"poison.damage": [16, 8, 4, 2, 1]})


def test_a_modest_change_raises_no_new_concern(by_the_book):
    after = audit({"fire.damage": 5, "poison.damage": [1, 2, 4, 7, 14], "marching.dl": 14})
    assert [
        each.after.text for each in finding_changes(by_the_book[LEGACY], after.findings) if each.how == "added"
    ] == []


@pytest.mark.parametrize("interval", ["1 day", "3 days", "6 days"])
def test_the_promises_about_food_and_water_are_the_goals(interval):
    rules = {"starving.interval": interval}
    found = {each.subject: each for each in audit(rules).findings if each.topic == PROSE}
    for goal in promises(character=samples.FARMER):
        finding, verdict = found[f"{goal.name}: Farmer"], goal.check(rules)
        assert (finding.flagged, finding.severity) == (not verdict.met, verdict.miss)
    assert found["Most of a month without food: Farmer"].flagged == (interval != "3 days")


def test_the_fewest_drinks_are_those_of_the_best_play(by_the_book):
    (finding,) = (each for each in by_the_book[LEGACY] if each.subject == "fewest: dehydrated")
    odds = finding.scenario.odds().members[0]
    assert {sum(each.count for each in body.each(Taken)) for body in odds.end} == {3}
    assert "through 7 days on 3 drinks" in finding.text
    assert not finding.scenario.change({"events.2.options.1.most": 2}).odds().members[0].lives.certain


def test_fate_that_buys_off_a_hazard_is_a_loophole():
    texts = flagged({"fate.start": 5, "fate.before": 50})
    assert "Exposure: with Fate well spent, the chance of living after 10 hours is 100% in place of 0%." in " ".join(
        texts
    )
    assert "well spent" not in " ".join(flagged())


def test_relief_before_any_check_only_repeats_the_rule():
    findings = audit({"rulings.first_check": "after-interval", "recovery.marks_on_relief": 0}).findings
    assert [each.text for each in findings if each.topic == LOOPHOLE and "never leaves" in each.text] == []


def test_a_finding_is_better_or_worse_only_as_a_concern(by_the_book):
    calm = by_the_book[LEGACY][0]._replace(flagged=False, severity=1)
    bad, worse = (calm._replace(flagged=True, severity=severity) for severity in (2, 3))
    pairs = [(calm, bad), (None, bad), (bad, worse), (worse, bad), (bad, None), (bad, bad), (None, calm)]
    assert [FindingChange(*pair).verdict for pair in pairs] == ["worse"] * 3 + ["better"] * 2 + [""] * 2


def test_slower_hunger_keeps_its_promise_and_widens_the_loophole():
    report = impact(Variant("Slow hunger", {"starving.interval": "3 days"}))
    assert report.worse[0].after.text.startswith("Eat once every 4 days")
    assert report.worse[0].was.startswith("Eat once every 2 days")
    assert [each.after.subject for each in report.better] == ["Most of a month without food: Farmer"]
    assert report.audit_sentence().startswith(f"Audit findings: {len(report.worse)} got worse and 1 got better.")
    assert report.sentence().endswith("A typical case: median 8 days before, and 22 days now.")
    first = report.to_pandas().iloc[0]
    assert first[["typical", "typical_before", "typical_after"]].tolist() == ["median", "8 days", "22 days"]


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        (LEGACY, {"knockout.stages": 4}),
        (LEGACY, {"rulings.poison_first_round": "automatic", "fall.soft": 20, "breath.calm": "5 rounds"}),
        (LEGACY, {"body.hp_by_size": [20] * 17}),
        (INCARNA, {"band.dire_speed": 10, "rest.hours": 2, "chi.per_point": 2}),
    ],
    ids=str,
)
def test_skipping_what_reads_no_changed_number_changes_no_figure(game, rules):
    after = Variant("x", rules, game=game).overlay
    for matchup in list(GAMES[game].hazards([(), after]))[::5]:
        quick, whole = (finish(shifting(matchup, (), after, small)) for small in (True, False))
        assert (quick.measure.name, quick.afters) == (whole.measure.name, pytest.approx(whole.afters))


@pytest.mark.parametrize(
    ("rules", "found"),
    [
        ({"flood.target": 2}, "Grit +1 can never fail the first"),
        ({"flood.target": 20}, "Grit +1 can never pass a check against a flood, not even the first (target 20)."),
        ({"harm.fatal": 1}, "A wound: the median time to death is"),
    ],
)
def test_a_game_with_no_audit_of_its_own_gets_one(delve, rules, found):
    assert flagged(game="delve") == []
    assert found in " ".join(flagged(rules, game="delve"))


def test_a_hazard_that_kills_more_is_never_called_milder():
    texts = [each.text for each in audit({"knockout.fatal_marks": 1}).findings]
    assert [text for text in texts if text.startswith("Ash pox") and "milder" in text] == []
    assert any(text.startswith("Lack of air") and text.endswith("(6 rounds from the first check).") for text in texts)
