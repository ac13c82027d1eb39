"""A variant's table: each cell is where the rules differ most, and opens the bench on its own figures."""

from html import unescape

import pytest

from hazards_core import Shelf, Variant, impact, samples
from hazards_core.engine import scheduler
from hazards_core.engine.values import replace
from hazards_core.timeline.calibration import trial
from workbook.ui.links import link
from workbook.ui.render import macros

from .reader import Reader, Tags

TWO_D6 = Variant("2d6", {"check.die": "2d6"})
FUMES = replace(samples.HAZARDS["acid mist"], name="kiln fumes")
RIVALS = [
    (TWO_D6, Variant("A d12", {"check.die": 12})),
    (Variant("Mules", {"band.multiples": [1, 3, 4]}, game="incarna"), None),
    (Variant("The book again", game="incarna"), Variant("A d12", {"check.die": 12}, game="incarna")),
]


def test_each_cell_is_where_the_two_differ_most():
    report = impact(TWO_D6, extra={"Kiln fumes": trial(FUMES)})
    assert any(shift.size and shift.measure.unit != "chance" for shift in report.shifts)
    for shift in report.shifts:
        gaps = [abs(after - before) for before, after in zip(shift.befores, shift.afters, strict=True)]
        assert abs(shift.after - shift.before) == pytest.approx(max(gaps), abs=1e-8), shift


@pytest.mark.parametrize(("variant", "against"), RIVALS, ids=lambda each: each and each.name)
def test_every_cell_opens_the_bench_on_its_own_figures(variant, against, monkeypatch):
    report = impact(variant, against, {"Kiln fumes": trial(FUMES)})
    assert variant is not TWO_D6 or "afflicted" in report.columns()["measure"]
    monkeypatch.setattr(scheduler, "FIRST_SLICE", 0)
    own = {"character": samples.CHARACTERS["porter"].write(), "immortal_legacy": {"fall.soft": 5}}
    for row in report.changed + report.untouched:
        html = macros("impact.html").table(report, [row], "", linked=True)
        addresses = [unescape(tag["href"]) for name, tag in Tags(html).found if name == "a"]
        shifts = [row.shifts[who] for who in ("", *report.characters) if who in row.shifts]
        for shift, address in zip(shifts, addresses, strict=True):
            bench = Reader(address, dict(own)).set("x.input", "nothing").wait()
            assert list(bench.page.context["result"].values.values()) == pytest.approx([shift.before, shift.after]), (
                shift
            )


def test_the_bench_names_the_rival_and_can_go_back_to_the_book():
    fall = trial(FUMES, house_rules=TWO_D6.overlay)
    address = link("bench", fall, tool="compare", against=RIVALS[0][1].write(), x={"input": "nothing"})
    bench = Reader(address).wait()
    assert list(Reader(bench.link).wait().page.context["result"].values) == ["“A d12”", "your house rules"]
    assert "the book" in bench.act("put", "against", None).wait().page.context["result"].values


def test_the_shelf_joins_the_table_after_our_hazards_and_follows_the_store(monkeypatch):
    monkeypatch.setattr(scheduler, "MOMENT", 0.002)
    reader = Reader(link("variants", variant=Variant("Hay", {"fall.soft": 25}).write()))
    reader.store["shelf"] = Shelf().plus(FUMES).document()
    page = reader.sync().page
    while not page.context["report"]:
        page.act("continue")
    assert page.busy() and "not in these figures yet" in reader.sync().text
    assert "Kiln fumes (yours)" in reader.download("md")
    assert "not in these figures yet" not in reader.text
