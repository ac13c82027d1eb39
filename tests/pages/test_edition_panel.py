"""Downloading a variant's edition from the page."""

from workbook.edition import Edition

from .test_lasting import shelved
from .test_variants import MULES, opened


def downloaded(reader):
    while "file" not in reader.reply:
        assert reader.reply["again"], reader.text
        reader.act("continue")
    return reader.reply["file"]


def test_the_edition_comes_once_in_either_format_and_marked_on_request():
    reader = opened(MULES)
    assert downloaded(reader.act("edition", "html")) == {
        "name": "Mules.html",
        "type": "text/html",
        "text": Edition(MULES).html(),
    }
    assert "file" not in reader.set("marked", True).wait().reply
    assert downloaded(reader.act("edition", "md"))["text"] == Edition(MULES, marked=True).markdown()


def test_it_has_the_readers_shelf_unless_that_is_left_out():
    reader = shelved(12)
    shelf = reader.page.shelf.whole()
    variant = reader.visit("variants").page.context["variant"]
    assert downloaded(reader.act("edition", "md"))["text"] == Edition(variant, shelf).markdown()
    assert "Acid" not in downloaded(reader.set("with_shelf", False).act("edition", "md"))["text"]


def test_a_shelf_that_cannot_be_read_is_not_left_out_in_silence():
    reader = shelved(12)
    reader.store["shelf"]["hazards"][0]["events"] = 5
    reader.visit("variants").act("edition", "md")
    assert (bool(reader.page.error), "file" in reader.reply) == (True, False)
    assert downloaded(reader.set("with_shelf", False).act("edition", "md"))["name"].endswith(".md")


def test_an_edit_made_meanwhile_is_in_it_and_stop_gives_nothing(monkeypatch):
    monkeypatch.setattr("hazards_core.engine.scheduler.FIRST_SLICE", 0)
    reader = opened(MULES).act("edition", "md")
    assert "Writing it…" in reader.text
    assert downloaded(reader.set("variant.name", "Oxen"))["text"] == Edition(MULES.named("Oxen")).markdown()
    reader.set("marked", True).act("edition", "md").act("stop_edition")
    assert ("Writing it…" in reader.text, "file" in reader.act("continue").reply) == (False, False)
