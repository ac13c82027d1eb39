"""Files, links and stored data for a game that is not here."""

from contextlib import contextmanager
from copy import deepcopy

import pytest

from hazards_core import InputError, Variant
from hazards_core.games import GAMES
from workbook.chapters import CHAPTERS
from workbook.ui.stored_kinds import KINDS

from .reader import Reader
from .test_another_workshop import build_rockfall

NEEDS = "This needs the game “delve”, which is not here."
SHARED = ("ordeal", "workshop", "party", "table", "sheet", "house-rules", "variants", "bench", "audit")


@contextmanager
def uninstalled():
    game = GAMES.pop("delve")
    try:
        yield
    finally:
        GAMES["delve"] = game


@pytest.fixture
def made(delve):
    """A reader on each shared page, who between them have stored every kind of thing that a game can have."""
    store = {}
    readers = {
        "house-rules": Reader("house-rules", store).set("game", "delve").set("delve.flood.target", "10"),
        "workshop": build_rockfall(store).act("shelve", "hazard").set("character.grit", "2"),
        "party": Reader("party", store).set("game", "delve").act("enlist", "miner"),
        "ordeal": Reader("ordeal", store).act("game", "delve").act("event", "A flood"),
        "variants": Reader("variants", store).act("new", "delve").set("variant.name", "Deep").act("save"),
        "audit": Reader("audit", store).set("game", "delve"),
        "sheet": Reader("sheet", store).set("game", "delve"),
    }
    readers["bench"] = Reader(readers["ordeal"].link, store).act("send", "bench").act("tool", "matters")
    readers["table"] = Reader(readers["ordeal"].link, store).act("send", "table").act("begin")
    assert [(slug, each.page.error) for slug, each in readers.items() if each.page.error] == []
    kinds = {key.partition(":")[0] for key, value in store.items() if value}
    assert kinds >= KINDS.keys() - {"backup", "challenges", "damaged", "display", "progress"} | {"delve"}
    return readers


@pytest.fixture
def store(made):
    return {key: value for key, value in deepcopy(made["party"].store).items() if value and key != "challenges"}


def backup_of(store):
    return Reader("falling", store).act("back_up").reply["file"]["text"]


def lost(before, after):
    """A chapter's work may have moved, from in hand to beside it."""
    return [
        key
        for key, value in before.items()
        if after.get(key) != value and not (key.startswith("work:") and value in after.values())
    ]


def test_each_link_and_file_says_which_game_it_needs(made):
    files = [made[slug].download("toml") for slug in ("ordeal", "party", "table", "variants", "bench")]
    files += [made["workshop"].download("toml", "kept:shelf:delve"), made["variants"].download("toml", "all")]
    with uninstalled():
        for slug in SHARED:
            assert NEEDS in Reader(made[slug].link).text, slug
        for text in files:
            assert NEEDS in Reader("falling").upload(text).text, text
        with pytest.raises(InputError, match=NEEDS):
            Variant.loads(files[3])


@pytest.mark.parametrize("slug", [*SHARED, "practice", "puzzles", "course"])
def test_a_link_for_our_games_needs_no_other(made, store, slug):
    ours = {key: value for key, value in store.items() if key in ("delve", "character:delve")}
    link = Reader(slug, ours).link
    with uninstalled():
        assert "was not opened" not in Reader(link).text


def test_no_page_touches_what_is_stored_and_it_is_whole_when_the_game_is_back(store):
    before = deepcopy(store)
    with uninstalled():
        for slug in CHAPTERS:
            assert not Reader(slug, store).page.backups.damage(), slug
        assert store == before
        Reader("workshop", store).set("hazard.name", "fumes").act("shelve", "hazard").set("character.size", "1")
        Reader("party", store).act("enlist", "farmer")
        Reader("ordeal", store).set("scenario.title", "Mine").act("send", "table").act("begin")
        Reader("house-rules", store).set("immortal_legacy.starving.step", "0")
        Reader("variants", store).act("new", "incarna").set("variant.name", "Deep").act("save")
        Reader("audit", store).set("game", "incarna")
        Reader("bench", store).act("tool", "solve")
        assert lost(before, store) == [] and not Reader("falling", store).page.backups.damage()
        workshop = Reader("workshop", store)
        ((rockfall, _),) = workshop.page.persistence.other_works()
        assert NEEDS in workshop.act("my_work", rockfall).text
    assert "rockfall" in Reader("workshop", store).act("my_work", rockfall).headline.lower()
    assert "Miner" in Reader("table", store).act("game", "delve").text
    assert [each.name for each in Reader("variants", store).page.kept.all()] == ["Deep", "Deep 2"]


@pytest.mark.parametrize("how", ["replace", "both"])
def test_a_backup_holds_it_and_restoring_brings_it_back_and_says_what_it_needs(store, how):
    before, fresh = deepcopy(store), {}
    with uninstalled():
        backup = backup_of(store)
        assert "What it has for “delve” is kept" in Reader("falling", fresh).upload(backup).text
        unstamped = {key: value for key, value in before.items() if not key.startswith("work:")}
        assert lost(unstamped, fresh) == []
        assert all(fresh[key]["file"] == before[key]["file"] for key in before.keys() - unstamped)
        # Over other versions of the same things, which cannot be joined without their game.
        for key in ("variant:deep", "party:delve", "shelf:delve"):
            store[key] = store[key] | {"reason": "changed"}
        changed = deepcopy(store)
        reader = Reader("falling", store).upload(backup).act("restore", how)
        assert not reader.page.backups.damage()
        assert lost(unstamped if how == "replace" else {key: changed[key] for key in unstamped}, store) == []
