"""What "Beside fifth edition" says and draws is what each game's own ordeal gives."""

import re

import pytest

from hazards_core import Variant, scenario
from hazards_core.engine.chance import Chance
from workbook.pages.beside import HAZARDS, LEGACY, SRD, BesideModel, BesidePage, verdict

from .reader import Reader
from .test_scenes import drawn

NAMES = ("Immortal Legacy", "fifth edition")
GENTLE = {"immortal_legacy": {"knockout.fatal_marks": 9, "fall.damage_per_step": 1, "fire.growth": 0}}
HARSH = {"srd": {"exhaustion.fatal": 2, "fall.sides": 12, "burning.sides": 12}}


def stops(key):
    return range(0, HAZARDS[key].top + 1, HAZARDS[key].step)


def by_itself(key, side, who, amount):
    """The chance from an ordeal of just that length, written as a file would be."""
    hazard = HAZARDS[key]
    event, seconds = hazard.games[side.game]["event"], amount * hazard.seconds
    until = f"{seconds // {LEGACY: 5, SRD: 6}[side.game]} rounds" if hazard.seconds else "2 minutes"
    events = [event if hazard.seconds else event | {"height": f"{amount} ft"}]
    keys = {"game": side.game, "character": side.person(who).write(), "house_rules": dict(side.house_rules)}
    odds = scenario("ordeal", until=until, events=events, **keys).odds()
    return odds.ever_knocked_out if key == "travel" else odds.dead


@pytest.mark.parametrize("key", HAZARDS)
def test_each_line_is_that_games_own_ordeal(key):
    view = BesideModel(hazard=key, variant={"game": SRD, "name": "Harsh", "house_rules": HARSH["srd"]}).context
    lines = iter(view["chart"].series)
    for side in view["sides"]:
        for who in ("ordinary", "hero"):
            values = next(lines).values[::4]
            assert values == pytest.approx([by_itself(key, side, who, amount) for amount in stops(key)[::4]])
    assert len({(line.dashes, line.width) for line in view["chart"].series}) == 6, "they differ without colour"


@pytest.mark.parametrize("rules", [{}, GENTLE | HARSH], ids=["book", "house rules"])
@pytest.mark.parametrize("key", HAZARDS)
def test_the_words_agree_with_the_chart_at_every_stop(key, rules):
    page = BesideModel(hazard=key, **rules)
    for place, amount in enumerate(stops(key)):
        page.set(key, amount)
        page.finish_work()
        view = page.context
        ordinary, hero, their_ordinary, their_hero = (line.values[place] for line in view["chart"].series)
        said = re.search(r" is (.*) in Imm.*? and (.*) in fifth.*hero's is (.*) and (.*)\.", view["headline"])
        assert said.groups() == tuple(map(str, (ordinary, their_ordinary, hero, their_hero)))
        assert view["chart"].marker[1] == view["chart"].labels[place]
        claims = dict.fromkeys(("an ordinary person", "a hero"))
        for game, whom in re.findall(rf"({'|'.join(NAMES)}) (?:is harsher )?on ([a-z ]+)", view["verdict"]):
            claims |= dict.fromkeys(claims if whom == "both" else [whom], game)
        for game, (ours, theirs) in zip(claims.values(), ((ordinary, their_ordinary), (hero, their_hero)), strict=True):
            lead = ours - theirs
            assert {NAMES[0]: lead >= 0.02, NAMES[1]: lead <= -0.02, None: abs(lead) < 0.02}[game]


@pytest.mark.parametrize("key", HAZARDS)
def test_the_reason_has_no_number_of_its_own(key):
    for game in HAZARDS[key].games.values():
        assert not re.search(r"\d", re.sub(r"1d\{|\b0 (HP|is)", "", game["why"]))
    book, changed = (BesideModel(hazard=key, **rules).context["why"] for rules in ({}, HARSH))
    assert book != changed
    assert "{" not in book


def test_a_slight_gap_is_about_alike():
    sides, (sure, near, far) = BesideModel().context["sides"], (Chance(1, certain=True), Chance(0.993), Chance(0.9))
    odds = [{"ordinary": far, "hero": sure}, {"ordinary": sure, "hero": near}]
    assert verdict(sides, odds).endswith("harsher on an ordinary person, and they come out about alike for a hero.")
    assert BesideModel(hazard="thirst", thirst=6).context["verdict"] == "Here the two games come out about alike."


def test_the_headline_verdict_and_note_tell_of_a_third_line():
    reader = Reader("falling").set("house_rules.fall.damage_per_step", 4).visit("beside")
    reader.act("variant", "immortal-legacy/in force")
    assert reader.headline.endswith("Under your house rules, Immortal Legacy gives 24% and, for a hero, 0%.")
    assert "Immortal Legacy is gentler on an ordinary person, and about the same for a hero." in reader.text
    assert re.search(r"with these changes\. Falling: [^:]* is 4 \(the book has \d+\)\.", reader.text)


def test_a_table_of_falls_takes_the_place_of_the_steps():
    reader = Reader("house-rules").act("preset", "immortal_legacy.fall.table", "triangular").visit("beside")
    assert "a table of your own sets the damage" in reader.text
    assert ("A table of your own" in reader.text, "Hit the ground" in reader.text) == (True, False)


@pytest.mark.parametrize("key", HAZARDS)
def test_the_scene_draws_how_each_telling_ends(key):
    reader = Reader("beside").set("hazard", key)
    for amount in stops(key)[::5]:
        words = " | ".join(drawn(reader.set(key, amount).wait()))
        stories = [story for pair in reader.page.context["stories"] for story in pair.values()]
        assert re.findall(r'class="figure (\w+)', reader.html) == [story.status for story in stories]
        for name, story in zip(("Farmer", "Veteran", "Villager", "Hero"), stories, strict=True):
            assert f"{name} | {'Dead' if story.body.dead else f'HP {story.body.hp}'} |" in words
        assert reader.html.count('class="flame"') == sum(key == "fire" and not story.body.dead for story in stories)


def test_a_hidden_line_is_owned_up_to():
    said = {key: re.findall(r">([\w ]+): both people", Reader("beside").set("hazard", key).html) for key in HAZARDS}
    hidden = {"fire": ["Immortal Legacy"], "hunger": ["Fifth edition"], "thirst": ["Fifth edition"]}
    assert {key: games for key, games in said.items() if games} == hidden


def test_each_game_gets_its_own_whole_rounds():
    assert "whole rounds that fit: 7 and 5." in Reader("beside").set("hazard", "fire").set("fire", 35).text


def test_a_kept_variant_is_a_third_line_for_someone_who_does_not_keep_it():
    reader = Reader("variants").upload(Variant("<b>Soft", {"fall.sides": 1}, game=SRD).dumps()).act("save")
    other = Reader(reader.visit("beside").act("variant", "srd/Yours: <b>Soft").link)
    name, ordinary, hero = other.page.context["rows"][2]
    assert (name, ordinary, hero) == ("<b>Soft", pytest.approx(1 - 0.595125), 0)
    assert "<b>Soft" not in other.html
    assert len(other.act("reset", "variant").page.context["chart"].series) == 4


def test_house_rules_move_their_game_or_are_a_third_line_beside_the_book():
    book = Reader("beside").page.context["rows"]
    reader = Reader("falling").set("house_rules.fall.damage_per_step", 4).visit("beside")
    assert "is 24% in Immortal Legacy with house rules" in reader.headline
    assert "each 5 ft deals 4" in reader.text
    rows = reader.act("variant", "immortal-legacy/in force").page.context["rows"]
    assert rows == [*book, ("Your house rules", pytest.approx(0.24), 0)]
    reader.visit("falling").set("house_rules.fall.damage_per_step", 50).visit("beside")
    assert reader.page.context["rows"][2] == ("Your house rules", 1, 1)


@pytest.mark.parametrize("chapter", ["ordeal", "bench"])
@pytest.mark.parametrize("key", ["fall", "cold"])
@pytest.mark.parametrize("place", range(3))
def test_each_side_can_be_taken_elsewhere(place, key, chapter):
    reader = Reader("falling").set("house_rules.exposed.dl", 30).visit("beside").set("hazard", key).set("who", "hero")
    reader.set("fall", 150).act("variant", "immortal-legacy/Our sample: No death spiral")
    shown = reader.page.context["odds"][place]["hero"]
    page = reader.act("send", chapter, place).page
    assert (page.slug, page.inputs.scenario.odds().dead) == (chapter, pytest.approx(shown))


def test_an_amount_out_of_range_is_refused_and_the_answer_stays():
    reader = Reader("beside").set("hazard", "cold")
    before = reader.headline
    assert (reader.set("cold", 500).page.error.path, reader.headline) == ("cold", before)


def test_the_widget_takes_a_hazard_and_its_amount():
    assert "is 100% in Immortal Legacy and 0% in fifth edition" in repr(BesidePage(hazard="thirst", thirst=5))
