"""People have their own copies of a release's examples, notebooks and links. `stored/` is never rewritten."""

import ast
import doctest
import json
import re
from pathlib import Path

import pytest
from IPython.core.formatters import DisplayFormatter

from hazards_core.immortal_legacy.book import BOOK

from .pages.reader import Reader

RELEASE = Path(__file__).parent / "stored" / "0.1.0"
NOTEBOOKS = json.loads((RELEASE / "notebooks.json").read_text(encoding="utf-8"))
PLAYED = json.loads((RELEASE / "played-links.json").read_text(encoding="utf-8"))
SECOND = RELEASE.with_name("0.2.0")
TEACHING = json.loads((SECOND / "notebooks.json").read_text(encoding="utf-8"))
LINKS = json.loads((RELEASE / "manual-links.json").read_text(encoding="utf-8"))


def upgraded(text):
    """With the changelog's upgrade step: `solve` takes a rule number below 0 only if `among` does."""
    call = '"starving.dl", "death", at_most="50%"'
    return text.replace(call, f"{call}, among=range(-50, 51)")


def test_the_manuals_examples_give_what_they_did(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A list of outcomes may grow at its end.
    text = (RELEASE / "manual.doctest").read_text(encoding="utf-8").replace("'stage']", "'stage'...]")
    examples = doctest.DocTestParser().get_doctest(upgraded(text), {}, "the released manual", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (failed, tried > 30) == (0, True)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebooks_cells_run_and_show_something(name):
    names, shown = {}, []
    for cell in NOTEBOOKS[name]:
        *statements, last = cell.strip().split("\n")
        if last.startswith(("from ", "import ")):
            exec(cell, names)
        else:
            exec("\n".join(statements), names)
            shown.append(DisplayFormatter().format(eval(last, names))[0])
    assert len(shown) >= 2
    assert all(len(output) > 1 for output in shown), "each has more than plain text"


@pytest.fixture
def leaving_no_trace(tmp_path, monkeypatch):
    """Examples save files, and register events."""
    monkeypatch.chdir(tmp_path)
    before = set(BOOK.events.records)
    yield
    for do in set(BOOK.events.records) - before:
        del BOOK.events.records[do], BOOK.events.choice.options[do], BOOK.events.choice._names[do]


def test_the_second_manuals_examples_give_what_they_did(leaving_no_trace):
    # A table may gain columns at its end.
    text = (SECOND / "manual.doctest").read_text(encoding="utf-8").replace("'direction']", "'direction'...]")
    examples = doctest.DocTestParser().get_doctest(upgraded(text), {}, "the released manual", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (failed, tried > 50) == (0, True)


def value_of(cell, names):
    """Run a cell as a notebook does."""
    *statements, last = ast.parse(cell).body
    if not isinstance(last, ast.Expr):
        return exec(cell, names)
    exec(compile(ast.Module(statements, []), "cell", "exec"), names)
    return eval(compile(ast.Expression(last.value), "cell", "eval"), names)


@pytest.mark.parametrize("name", TEACHING)
def test_a_notebooks_cells_run_with_its_teaching_cells(name, leaving_no_trace):
    names = {}
    values = [value_of(cell, names) for cell in TEACHING[name]]
    shown = [DisplayFormatter().format(value)[0] for value in values if value is not None]
    assert any(len(output) > 1 for output in shown), "something has more than plain text"


@pytest.mark.parametrize(("link", "headline"), LINKS.items(), ids=[link.split(".")[0] for link in LINKS])
def test_the_manuals_links_give_the_figures_that_they_did(link, headline):
    def figures(text):
        return re.findall(r"\d+(?:\.\d+)?", text)

    reader = Reader(link).wait()
    if reader.page.slug == "audit":  # it counts findings, and looks for more of them than the release did
        assert "With no penalty from the track" in reader.text
        assert int(figures(reader.headline)[0]) > int(figures(headline)[0])
        return
    if reader.page.slug == "hunger":
        reader.set("ally", True)  # the release fed the comatose, as the changelog says
    assert (reader.page.slug, figures(reader.headline)) == (link.split(".")[0], figures(headline))


@pytest.mark.parametrize("played", PLAYED, ids=[each["link"].split(".")[0] for each in PLAYED])
def test_a_link_in_mid_play_opens_on_the_same_story_and_no_edit_changes_it(played):
    """Each has the time, the dice and everyone's state as the release showed them."""
    reader = Reader(played["link"]).unfold("table")
    slug = reader.page.slug
    assert slug == played["link"].split(".")[0]
    member = "scenario.party.1" if reader.page.entered.get("scenario.party") else "scenario.character"
    edit = {"hunger": "character.stamina", "ordeal": f"{member}.stamina", "journey": f"{member}.wisdom_modifier"}[slug]
    for _ in range(2):
        sitting = reader.page.play.sitting()
        if slug == "journey":
            view = reader.page.play_view()
            day = sitting.trip.days - sitting.trip.length + sitting.trip.day
            assert (day, [card.hp for card in view["cards"]]) == (played["time"], played["states"])
            assert sum("against DC" in line.text for line in sitting.log) == played["lines"]
        else:
            states = [[player.state.hp, len(player.state.marks), player.state.tiring] for player in sitting.players]
            dice = [entry.die.value for entry in sitting.entries if entry.do == "roll" and not entry.foregone]
            assert (sitting.now, states, sorted(dice)) == (played["time"], played["states"], sorted(played["dice"]))
        assert not reader.set(edit, 3).page.error
