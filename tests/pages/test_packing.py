"""Moving things about on the encumbrance page, and its advice."""

from hazards_core import scenario
from workbook.pages.encumbrance import advice
from workbook.ui.links import link

from .reader import Reader

ITEMS = [{"name": name, "enc": 1} for name in ("Anvil", "Bell", "Cask")]


def laden():
    return Reader(link("encumbrance", scenario("load", items=ITEMS, animals=[{"name": "Ox"}, {"name": "Mule"}])))


def names(reader, path):
    return [item["name"] for item in reader.page.entered.get(path, [])]


def test_with_a_bad_box_the_item_that_was_tapped_moves():
    reader = laden().set("scenario.character.speed", "fast").act("hand_over", 1, 2).act("hand_over", 2, 2)
    assert (names(reader, "scenario.items"), names(reader, "scenario.animals.2.items")) == (["Cask"], ["Anvil", "Bell"])
    assert "Nothing was moved." in reader.act("hand_over", 1, 2).text
    assert names(reader, "scenario.items") == ["Cask"]


def test_with_a_bad_box_it_goes_on_the_animal_that_was_tapped():
    reader = laden().set("scenario.items.3.enc", "lots").act("remove", "scenario.animals.1").act("hand_over", 2, 2)
    assert names(reader, "scenario.animals.1.items") == ["Bell"]
    assert "Nothing was moved. Mend" in reader.act("hand_over", 3, 2).text


def test_what_to_drop_covers_every_lighter_band():
    burden = scenario("load", items=[{"name": "Brick", "enc": 1, "count": 20}]).odds().burden
    left = [20 - limit for limit in reversed(burden.limits)]
    assert advice(burden) == [
        f"To be only direly encumbered, drop: Brick ({left[0]} of 20).",
        f"To be only encumbered, drop: Brick ({left[1]} of 20).",
        f"To be unencumbered, drop: Brick ({left[2]} of 20).",
    ]


def test_one_thing_that_clears_every_band_is_named_once():
    burden = scenario("load", items=[{"name": "Anvil", "enc": 20}]).odds().burden
    assert advice(burden) == ["To be unencumbered, drop: Anvil."]
