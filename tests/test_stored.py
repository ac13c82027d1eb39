"""What release 0.2.0 stored opens whole. Beside each fixture are the values that the release itself showed."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from hazards_core import loads
from hazards_core.files import read
from hazards_core.games import GAMES

from .as_shown import of_odds, of_party, of_sitting
from .pages.reader import Reader

RELEASE = Path(__file__).parent / "stored" / "0.2.0"
BROWSERS, PLAYED, RUNNING = (
    json.loads((RELEASE / f"{name}.json").read_text(encoding="utf-8")) for name in ("browsers", "played", "running")
)


def having(cases, key):
    return [name for name, case in cases.items() if key in case]


def opened(name, chapter="table"):
    return Reader(chapter, deepcopy(BROWSERS[name]["store"]))


def assert_whole(sitting, shown):
    assert sitting.differs is None
    # Where the past is kept under an old rule, one more line says that today's applies from here on.
    is_told = bool(sitting.log) and sitting.log[-1].text.startswith("Changed from here on")
    assert of_sitting(sitting) in (shown, shown | {"lines": shown["lines"] + is_told})


@pytest.mark.parametrize("name", BROWSERS)
def test_a_browser_opens_the_table_where_it_was_left(name):
    reader = opened(name)
    for _ in range(2):
        assert_whole(reader.page.play.sitting(), BROWSERS[name]["table"])
        assert of_party(reader.page.evenings.party()) == BROWSERS[name]["parties"]["immortal-legacy"]
        reader.reload()


@pytest.mark.parametrize("name", BROWSERS)
def test_a_browser_has_each_games_party(name):
    for game in GAMES:
        party = opened(name, "party").set("game", game).page.parties.party()
        assert of_party(party) == BROWSERS[name]["parties"].get(game, [])


@pytest.mark.parametrize("name", [name for name, case in BROWSERS.items() if case["evenings"]])
def test_a_browser_has_its_earlier_evenings(name):
    for key, shown in BROWSERS[name]["evenings"].items():
        assert_whole(read(BROWSERS[name]["store"][key]).sitting(), shown)


@pytest.mark.parametrize("name", having(BROWSERS, "redone"))
def test_what_was_undone_can_be_redone(name):
    assert_whole(opened(name).act("redo").page.play.sitting(), BROWSERS[name]["redone"])


@pytest.mark.parametrize("name", BROWSERS)
def test_opening_writes_nothing(name):
    for chapter in ("table", "party", "ordeal"):
        assert opened(name, chapter).store == BROWSERS[name]["store"]


@pytest.mark.parametrize("name", PLAYED)
def test_a_link_in_mid_play_opens_on_the_same_story(name):
    page = Reader(PLAYED[name]["link"]).page
    assert page.slug == name.partition(":")[0]
    assert_whole(page.play.sitting(), PLAYED[name]["shown"])


@pytest.mark.parametrize("name", having(PLAYED, "file"))
def test_a_file_in_mid_play_opens_on_the_same_story(name):
    chapter, case = name.partition(":")[0], PLAYED[name]
    assert_whole(Reader(chapter).upload(case["file"]).page.play.sitting(), case["shown"])
    if "lone character" not in name:  # the table gives them a name
        assert_whole(loads(case["file"]).sitting(), case["shown"])


@pytest.mark.parametrize("name", RUNNING)
def test_what_was_running_on_a_character_goes_on_with_the_same_odds(name):
    ordeal = loads(RUNNING[name]["file"])
    for until, figures in RUNNING[name]["odds"].items():
        odds = ordeal.change(until=until).odds()
        assert (until, odds.exact, of_odds(odds)) == (until, True, pytest.approx(figures, abs=1e-9))
