"""What the store keeps under prefixed keys, and by game."""

from workbook.ui.evenings import Evenings
from workbook.ui.store import Collection, Store
from workbook.ui.stored_kinds import game_key


def test_a_collection_has_only_its_own_keys_and_forgets_only_what_is_there():
    store = Store({"note:a": {"n": 1}, "note:b": None, "notes:c": {"n": 2}, "note": {"n": 3}})
    notes = Collection(store, "note")
    assert notes.by_id() == {"a": {"n": 1}}
    notes.remove("a")
    notes.remove("z")
    assert (notes.by_id(), store.news()["keep"]) == ({}, {"note:a": None})


def test_each_game_has_its_own_evenings_and_the_first_keeps_its_keys():
    assert [game_key("shelf", game) for game in ("immortal-legacy", "incarna")] == ["shelf", "shelf:incarna"]
    store = Store({"evening:1": {"title": "First"}, "evening:2": {"title": "Second", "game": "incarna"}})
    first, second = Evenings(store, "immortal-legacy"), Evenings(store, "incarna")
    assert [[each.title for each in evenings.closed()] for evenings in (first, second)] == [["First"], ["Second"]]
    second.choose("2")
    assert (first.open_id, second.open_id, second.closed()) == ("", "2", [])
