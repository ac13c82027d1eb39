"""Fifth edition on the shared pages. It has none of its own."""

import re
from pathlib import Path

import pytest

from hazards_core import example, fit
from hazards_core.analysis.goal import Goal
from hazards_core.analysis.variant import Variant
from hazards_core.games import GAMES
from workbook.edition import Edition
from workbook.srd.game import NOTICE
from workbook.ui.links import link
from workbook.ui.markdown import with_addresses

from .reader import Reader

ROOT = Path(__file__).parents[2]
OTHERS_WORDS = r"(?i)\b(fate|death marks?|(?<![.-])dl|knockout track|stamina|farmer|tiring)\b"


def follow(reader, words):
    return reader.visit(re.search(f'href="([^"]*)">{words}', reader.html)[1])


def at_the_table(*samples):
    party = Reader("party").set("game", "srd")
    for name in samples:
        party.act("enlist", name)
    return follow(party, "Go to the table")


def do(table, who, action, **keys):
    table.act("now", who).act("quick", action)
    for key, value in keys.items():
        table.set(f"deed.{key}", value)
    return table.act("do_it") if keys else table


def test_the_notice_is_in_the_credits_the_sheet_and_the_edition():
    footer = re.sub("<[^>]*>", "", (ROOT / "workbook/hosting/voila/templates/hazards/credits.html").read_text("utf-8"))
    edition = Edition(Variant("Plain", game="srd")).markdown()
    for text in (
        footer,
        (ROOT / "docs/credits.md").read_text("utf-8"),
        Reader(link("sheet", game="srd")).text,
        edition,
    ):
        assert NOTICE in text


def test_each_proficiency_has_its_own_label():
    party = (
        Reader("party").set("game", "srd").act("enlist", "hero").unfold("srd_members.1").unfold("srd_members.1.more")
    )
    assert "Wisdom save Charisma save Athletics Acrobatics" in party.text


def test_death_saves_are_coached_counted_and_carried_to_the_party():
    table = do(at_the_table("scout"), "Scout", "Damage", damage=24).roll(12, 1).wait()
    assert "dying: 1 passed, 2 failed" in table.text
    assert re.search(r"Spend Inspiration on that roll\? Keep.*Reroll.*★", table.text)
    assert "dying: 1 passed, 2 failed" in Reader(link("party", game="srd"), dict(table.store)).text
    table.act("spend", "Scout", 2, "reroll").roll(10, 15, 3)
    assert "stable, wakes in 3 hours · 0 Inspiration" in table.text
    assert not re.search(OTHERS_WORDS, table.text)


def test_inspiration_is_offered_once_both_dice_of_a_pair_are_seen():
    table = do(at_the_table("hero", "villager"), "Hero", "A hardship", what="heat")
    table.act("now", "Hero").act("quick", "Exhaustion").set("deed.levels", 3).act("do_it").roll(2, who="Hero")
    assert "Spend Inspiration" not in table.text
    assert not any(row.passes for row in table.page.context["shown"].rows)
    assert "Spend Inspiration" in table.roll(19, who="Hero").text
    assert "exhaustion 3" in table.act("spend", "Hero", 2, "reroll").roll(6, who="Hero").text


def test_everything_in_its_menu_can_be_done():
    menu = at_the_table("hero").act("now", "Hero").page.controls.menu()
    for choice in (choice for items in menu.values() for choice in items):
        table = at_the_table("hero").act("now", "Hero").act("event", choice).act("do_it")
        assert table.page.inputs.scenario.journal, choice


@pytest.mark.parametrize("slug", ["ordeal", "workshop", "sheet", "audit", "house-rules"])
def test_a_page_speaks_no_other_games_language(slug):
    reader = Reader(link(slug, game="srd")).wait()
    assert reader.page.book.game == "srd" if reader.page.book else "Death saves" in reader.text
    assert not re.findall(OTHERS_WORDS, reader.text)


@pytest.mark.parametrize("tool", ["compare", "sweep", "solve", "table"])
def test_each_of_the_benchs_tools_answers(tool):
    reader = Reader(link("bench", example("through-the-ice").change({"cold.dc": 12}), tool=tool)).wait()
    assert reader.headline
    assert not re.findall(OTHERS_WORDS, reader.text)


def test_a_goal_is_fitted_and_the_report_says_what_else_moved():
    goal = Goal("Deadly", example("off-the-battlements"), "death", at_least="28%", at_most="32%")
    found = fit([goal])
    assert (goal.met(), found.met, goal.met(found.house_rules)) == (False, True, True)
    report = Reader("variants").act("sample", "Falls that frighten").wait().text
    assert "Falls that frighten changes 2 of 16 hazards" in report


def test_the_workshop_compares_a_hazard_with_the_games_own():
    text = Reader(link("workshop", game="srd")).wait().text
    assert "Dexterity save" in text
    assert "47% . For the same character, these come near: Short rations after 8 days 47%" in text


def test_the_party_page_opens_on_the_game_that_has_a_party():
    store = Reader("party").set("game", "srd").act("enlist", "hero").store
    assert "44 of 44 HP" in Reader("party", store).text
    assert Reader(link("party", game="incarna"), store).page.inputs.game == "incarna"


def test_go_to_the_table_keeps_to_its_game_though_another_was_played_last():
    store = do(at_the_table("hero"), "Hero", "Catch fire").store
    party = Reader(link("party", game="immortal-legacy"), store).act("enlist", "farmer")
    assert follow(party, "Go to the table").page.book.game == "immortal-legacy"


def test_a_long_rest_takes_its_length_and_is_for_those_who_begin_it_with_hp():
    table = do(at_the_table("hero", "scout"), "Scout", "Damage", damage=5)
    do(do(table, "Hero", "Damage", damage=44), "Hero", "First aid", modifier=0).roll(15, 3)
    began = table.page.play.sitting().now
    table.act("now").act("whom").act("quick", "Long Rest")
    sitting = table.page.play.sitting()
    assert (sitting.now - began, [each.state.hp for each in sitting.players]) == (4800, [1, 24])
    party = Reader(link("party", game="srd"), dict(table.act("now").act("wait", "1 round").store))
    assert "another can end in about 1 day" in party.unfold("srd_members.2.now").text
    assert ("Add an ongoing effect" in party.text, "affliction" in party.text) == (True, False)


def test_one_undo_takes_back_a_long_rest():
    table = do(do(at_the_table("hero"), "Hero", "Damage", damage=4), "Hero", "Long Rest")
    assert table.page.play.sitting().now == 4800
    sitting = table.act("undo", len(table.page.inputs.scenario.journal)).page.play.sitting()
    assert (sitting.now, sitting.players[0].state.hp, sitting.players[0].state.processes) == (0, 40, ())


def test_a_rest_that_a_roll_stops_shows_the_time_left():
    table = do(do(at_the_table("hero"), "Hero", "A hardship", what="cold"), "Hero", "Long Rest")
    assert "Long Rest ends in 7 hours" in table.text


def test_a_card_is_stable_as_soon_as_the_log_is():
    aided, saved = (do(at_the_table("villager"), "Villager", "Damage", damage=4) for _ in range(2))
    for table in (do(aided.roll(5), "Villager", "First aid", modifier=0).roll(15), saved.roll(12, 12, 12)):
        assert "Hours until waking" in table.text
        assert table.page.context["shown"].rows[0].card.ongoing == ["stable"]


def test_the_coach_says_what_keep_and_its_star_mean():
    text = do(at_the_table("scout"), "Scout", "Damage", damage=24).roll(1).wait().text
    assert "★ Reroll: the best chance to live." in text
    assert "“Keep” is not a button: to keep a roll, just play on." in text


def test_the_sheet_uses_the_games_words():
    text = Reader(link("sheet", game="srd")).text
    assert "A natural 1 counts as 2 failures, and a natural 20 wakes you" in text
    assert ("up to your hit point maximum" in text, "your most" in text) == (True, False)
    book = GAMES["srd"].book
    other = Variant("Bell", {"check.die": "2d10"}, game="srd").overlay
    assert "A natural 2 counts" in book.fill(book.rules["dying.save"].text, other)


def test_an_ordeal_that_is_not_over_says_so_plainly():
    text = Reader(link("ordeal", example("off-the-battlements"))).wait().text
    assert "to still be conscious" in text
    assert "still going on (stable but not yet awake) is " in text


def test_a_hazards_rule_says_how_to_read_its_dice():
    spikes = {"do": "hurt", "damage": "5d10>=7"}
    events = [{"do": "check", "skill": "dexterity", "dl": 12, "on_failure": [spikes, spikes]}]
    rule = GAMES["srd"].hazard.read({"name": "pit", "events": events}).rule()
    assert rule.endswith("damage. For 5d10>=7, count the rolls of 7 or more.")


def test_credits_keep_their_addresses_in_markdown_and_nothing_else_is_markup():
    assert with_addresses("<b> *By* https://a.example/b_c.") == r"&lt;b&gt; \*By\* https://a.example/b_c."
