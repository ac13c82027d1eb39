"""The party page and the table, for a game that has no side in the workbook."""

import re
from copy import deepcopy
from typing import Annotated, ClassVar

import pytest

from hazards_core import InputError
from hazards_core.games import GAMES, register
from hazards_core.kit import Book
from hazards_core.timeline.character import BaseCharacter
from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.game import TimelineGame
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.points import Points, Use
from hazards_core.timeline.state import BaseBody
from hazards_core.timeline.stock import stock_field
from workbook.pages.table import TablePage
from workbook.ui.links import link

from .reader import Reader

pytestmark = pytest.mark.usefixtures("delve")
OUR_WORDS = r"(?i)\b(fate|death marks?|hp|(?<![.-])dl|knockout|rations|hunger|sleep|night|first aid|stamina|farmer)\b"


def follow(reader, words):
    return reader.visit(re.search(f'href="([^"]*)">{words}', reader.html)[1])


def at_the_table(store=None):
    party = Reader("party", store).set("game", "delve").act("enlist", "miner").act("enlist", "guide")
    return follow(party, "Go to the table")


def flooded(store=None):
    return at_the_table(store).act("now").act("whom").act("quick", "A flood")


def our_evening():
    return Reader("table").act("sample_party").act("now", "Farmer").set("hp", "-3").act("hp")


def members(store):
    return {each.name: each for each in Reader("party", dict(store)).set("game", "delve").page.parties.party().members}


def test_a_party_is_made_of_its_samples_and_shows_its_tracks_and_points():
    party = Reader("party").set("game", "delve").act("enlist", "miner").act("enlist", "guide")
    assert party.headline == "2 members, none hurt."
    party.set("delve_members.2.wounds", 2)
    assert party.headline == "2 members, 1 hurt."
    assert "Guide: Conscious Stress 0 Wounds 2 1 Luck" in party.text
    guide = members(party.act("make_whole", 2).store)["Guide"]
    assert (guide.wounds, guide.luck) == (0, 1)


def test_its_quick_actions_are_its_events_and_ask_only_if_they_have_keys():
    table = at_the_table().act("now", "Miner")
    assert "A wound… A fright… A flood Climb out A check…" in table.text
    table.act("quick", "A wound").set("deed.wounds", 2).act("do_it")
    assert "Miner 0 Stress 2 Wounds" in table.text
    assert members(table.store)["Miner"].wounds == 2


def test_everything_in_its_menu_can_be_done():
    for items in at_the_table().act("now", "Miner").page.controls.menu().values():
        for choice in items:
            table = at_the_table().act("now", "Miner").act("event", choice).act("do_it")
            assert (table.page.error, table.page.play.sitting().has_begun) == (None, True), choice


def test_a_flood_runs_on_its_clock_and_luck_buys_another_roll():
    table = flooded()
    assert "Next roll in 1 minute" in table.text
    table.roll(2, who="Miner").roll(2, who="Guide")
    assert table.page.play.sitting().now == 6
    assert [each.wounds for each in members(table.store).values()] == [1, 1]
    assert "Spend Luck on that roll? Keep … Again" in table.text
    (button,) = (button for button in table.form.buttons if button[0] == "spend")
    table.act(*button).roll(12, who="Guide")
    assert [(each.wounds, each.luck) for each in members(table.store).values()] == [(1, 0), (0, 0)]


def test_a_point_that_is_spent_before_the_roll_has_its_button(delve, monkeypatch):
    monkeypatch.setattr(
        delve, "points", Points("Luck", "luck", {"again": Use(is_before=True, bonus="harm.panic")}, "luck.spend")
    )
    table = flooded()
    assert [button for button in table.form.buttons if button[0] == "boost"] == [["boost", "Guide"]]
    table.act("boost", "Guide").roll(2, who="Guide")
    assert (members(table.store)["Guide"].wounds, members(table.store)["Guide"].luck) == (0, 0)


def test_a_game_with_no_points_has_no_buttons_for_them(delve, monkeypatch):
    monkeypatch.setattr(delve, "points", None)
    table = flooded().roll(2, who="Guide")
    assert "Luck" not in table.text.replace("Luck and choice", "")
    assert not {"spend", "boost"} & {button[0] for button in table.form.buttons}


def test_its_evenings_are_kept_beside_another_games_which_is_untouched():
    ours = our_evening()
    before = deepcopy(ours.store)
    table = flooded(ours.store).roll(2, who="Miner").roll(12, who="Guide").act("new_evening")
    assert table.page.play.sitting().now == 0
    assert [(each.wounds, len(each.running)) for each in table.page.evenings.shown.members] == [(1, 1), (0, 1)]
    assert [each.names for each in table.page.evenings.roster.evenings.closed()] == [["Miner", "Guide"]]
    assert {key: table.store[key] for key in before} == before
    kept = deepcopy(table.store)
    assert table.act("game", "immortal-legacy").page.evenings.shown == ours.page.evenings.shown
    assert table.page.evenings.roster.evenings.closed() == []
    assert table.act("now", "Farmer").act("game", "delve").page.book.game == "delve"
    assert table.store == kept


def test_a_reload_keeps_the_game_and_what_is_being_typed():
    table = flooded().act("now", "Miner").act("quick", "A fright").set("deed.stress", 2)
    assert members(table.reload().act("do_it").store)["Miner"].stress == 2


@pytest.mark.parametrize("way", ["link", "file"])
def test_a_link_or_file_opens_in_its_game(way):
    theirs, ours = flooded().roll(2, who="Miner"), our_evening()
    before = deepcopy(ours.store)
    ours.visit(theirs.link) if way == "link" else ours.upload(theirs.download("toml"))
    assert (ours.page.book.game, ours.page.inputs.viewing, ours.store) == ("delve", True, before)
    ours.act("begin")
    assert Reader(link("table", game="delve"), ours.store).page.evenings.shown.members[0].wounds == 1
    assert {key: ours.store[key] for key in before} == before


def test_a_partys_file_opens_in_its_game():
    file = Reader("party").set("game", "delve").act("enlist", "guide").download("toml")
    party = Reader("party").upload(file)
    assert (party.page.inputs.game, list(members(party.store))) == ("delve", ["Guide"])


def test_a_new_evening_has_the_house_rules_of_its_own_game():
    table = at_the_table({"delve": {"flood.target": 12}, "immortal-legacy": {"fate.start": 1}})
    assert "against target 12" in table.act("now", "Miner").act("quick", "A flood").text


def test_what_is_kept_for_a_game_that_is_not_here_is_left_alone(monkeypatch):
    table = flooded()
    theirs, address = deepcopy(table.store), table.link
    monkeypatch.delitem(GAMES, "delve")
    party = Reader("party", table.store).act("enlist", "farmer")
    ours = party.visit("table").act("now").set("hp", "-1").act("hp").act("new_evening")
    assert "Long Delve" not in ours.text
    assert len(ours.page.evenings.roster.evenings.closed()) == 1
    assert "needs the game “delve”" in ours.visit(address).text
    assert {key: ours.store[key] for key in theirs} == theirs


def test_a_notebook_opens_the_table_on_its_ordeal(delve):
    ordeal = delve.ordeal(until=60, party=(delve.samples["miner"],)).then("flood")
    page = TablePage(scenario=ordeal)
    assert page.scenario.party[0].name == "Miner"
    assert (page.scenario.book, page.rations) == (delve.book, None)


@pytest.fixture
def lamps():
    own = Book("lamps", "Lamps", dice="2d6")

    class Keeper(BaseCharacter):
        grit: ClassVar = 0
        book: ClassVar = own

    class Vigil(BaseOrdeal):
        book: ClassVar = own
        stocks: ClassVar = ("oil",)
        oil: Annotated[int | None, stock_field("Oil")] = None

    class Refill(BaseEvent):
        book: ClassVar = own
        do: ClassVar = "refill"
        stock: ClassVar = "oil"

        def happen(self, body, table):
            return body

    class Lamps(TimelineGame):
        book, body, skills, usual_target = own, BaseBody, ("grit",), 7
        events: ClassVar = {Refill: "Refill"}
        samples: ClassVar = {"keeper": Keeper(name="Keeper")}

    register(Lamps)
    yield
    del GAMES["lamps"]


def test_a_games_own_stock_is_counted(lamps):
    table = Reader("table").act("game", "lamps").act("sample_party").unfold("stock").set("oil", 2)
    assert "Oil and the odds" in table.text
    assert "Oil: 1 left." in table.act("now").act("quick", "Refill").text


def test_no_word_of_our_games_is_on_its_pages():
    empty = Reader("table").act("game", "delve")
    pages = [empty.html, empty.act("sample_party").html]
    table = flooded().roll(2, who="Guide")
    for fold in ("log", "seats", "stock", "evening"):
        table.unfold(fold)
    pages += [table.html, re.sub("(?s)<style.*</style>", "", table.download("html")), table.act("new_evening").html]
    pages += [table.act("now", "Miner").html, table.act("quick", "A check").html]
    party = follow(table, "Change a score").unfold("delve_members.1").unfold("delve_members.1.now")
    assert party.page.inputs.game == "delve"
    assert [re.findall(OUR_WORDS, html) for html in (*pages, party.html)] == [[]] * 8


def test_the_table_opens_on_the_game_of_the_latest_evening_and_a_reload_stays(monkeypatch):
    ids = (f"2026-01-0{day}" for day in range(1, 9))
    monkeypatch.setattr("workbook.timeline.evening.new_evening_id", lambda: next(ids))
    ours = our_evening()
    ours.store.update(flooded(ours.store).store)
    assert Reader("table", ours.store).page.book.game == "delve"
    assert ours.reload().page.book.game == "immortal-legacy"


@pytest.mark.parametrize("name", ["shelf", "search"])
def test_a_game_cannot_take_a_key_of_the_workbooks(name, delve, monkeypatch):
    monkeypatch.setattr(delve.book, "game", name)
    monkeypatch.setitem(GAMES, name, type(delve)())
    with pytest.raises(InputError, match=name):
        Reader("house-rules")
