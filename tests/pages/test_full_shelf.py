"""No page reads a full shelf in order to open, or to answer an edit."""

import pytest

from hazards_core import Hazard, Shelf
from hazards_core.immortal_legacy.shelf import AFFLICTION
from workbook.chapters import CHAPTERS
from workbook.timeline.shelf_index import ShelfIndex

from ..benchmarks.shelf import edit, full_shelf
from .reader import Reader


@pytest.fixture
def read(monkeypatch):
    """The names of the things that have been read from a shelf whose names have a # in them."""
    names = []

    def noting(reading):
        def noted(raw, *rest):
            names.extend([raw["name"]] if isinstance(raw, dict) and "#" in raw.get("name", "") else [])
            return reading(raw, *rest)

        return noted

    monkeypatch.setattr(Hazard, "read", noting(Hazard.read))
    monkeypatch.setattr(AFFLICTION, "read", noting(AFFLICTION.read))
    return names


@pytest.mark.parametrize("slug", CHAPTERS)
def test_a_page_opens_and_answers_without_reading_the_shelf(slug, read):
    assert not edit(Reader(slug, {"shelf": full_shelf(tag="#")}), 0).page.error
    assert read == []


def test_the_whole_shelf_is_read_once(read):
    reader = Reader("workshop", {"shelf": full_shelf(tag="#")}).unfold("shelf")
    assert "Acid mist #96: Guard Check" in edit(reader, 0).text
    assert len(read) == len(set(read)) == 200


@pytest.mark.parametrize("slug", ["sheet", "audit"])
def test_what_was_put_off_arrives(slug):
    shelf = full_shelf(7)
    text = Reader(slug, {"shelf": shelf}).wait().text.lower()
    assert [name for name in Shelf.from_document(shelf).things if name not in text] == []
    assert "being worked out" not in text


def test_the_index_agrees_with_the_shelf():
    shelf = Shelf.from_document(full_shelf(8))
    acid, other = shelf.hazards[:2]
    twin = Hazard.read(other.write() | {"name": acid.name})
    outer = Hazard.read({"name": "outer", "events": [{"do": "hazard", "name": acid.name}]})
    shelf = shelf.adding(outer, [twin])[0]
    index = ShelfIndex(shelf.book.mechanics, shelf.document())
    assert index.names == list(shelf.things)
    assert all(index.holds(thing, shelf.hazards) for thing in shelf.things.values())
    assert (index.holds(twin, ()), index.holds(outer, [twin]), index.holds(outer, [acid])) == (True, True, False)
    assert [each.name for each in index.part("outer").hazards] == ["outer", f"{acid.name} 2"]


@pytest.mark.parametrize("slug", ["poison", "ordeal", "workshop", "sheet", "audit", "bench"])
@pytest.mark.parametrize("hazards", [7, [7], [{}], [{"name": 7}], [{"name": "x", "events": 7}]], ids=repr)
def test_a_damaged_shelf_stops_no_page_and_is_left_alone(slug, hazards):
    damaged = Shelf().document() | {"hazards": hazards}
    reader = Reader(slug, {"shelf": dict(damaged)}).wait()
    assert (reader.page.error, reader.store["shelf"]) == (None, damaged)
    assert slug != "workshop" or "Your shelf is safe" in reader.text
