"""A friend's hazard beside one's own of the same name, and what the pages say of things from the shelf."""

import pytest

from hazards_core import samples

from .reader import Reader
from .test_workshop import CHECK, acid, shelf_of


def dls(holder):
    return {each.name: each.events[0].dl for each in holder.hazards}


def both():
    return Reader(acid(dl=20).link, acid().act("shelve", "hazard").store).act("shelve", "hazard")


def test_after_keeping_both_it_is_the_received_one_that_is_replaced():
    reader = both()
    assert (reader.page.inputs.hazard.name, "It is on your shelf." in reader.text) == ("acid 2", True)
    assert dls(shelf_of(reader.set(f"{CHECK}.dl", 22).act("replace"))) == {"acid": 12, "acid 2": 22}


def test_the_hazards_that_a_received_one_uses_follow_it():
    theirs = acid(dl=20).act("shelve", "hazard").act("blank").act("line", "hazard.events", "shelf: acid")
    reader = Reader(theirs.link, acid().act("shelve", "hazard").store).act("shelve", "hazard")
    assert (reader.page.inputs.hazard.names(), [each.name for each in reader.page.inputs.uses]) == (["acid 2"],) * 2


@pytest.mark.parametrize("order", [("acid", "acid 2"), ("acid 2", "acid")])
@pytest.mark.parametrize("from_the_link", [True, False])
def test_both_keep_their_names_in_an_ordeal(order, from_the_link):
    theirs = Reader("ordeal", acid(dl=20).act("shelve", "hazard").store).act("clear").act("event", "shelf: acid")
    reader = Reader(theirs.link, both().store) if from_the_link else Reader("ordeal", both().store).act("clear")
    for name in order:
        reader.act("event", f"shelf: {name}")
    ordeal = reader.page.inputs.scenario
    assert dls(ordeal) == {"acid": 12, "acid 2": 20}
    assert [event.name for event in ordeal.events] == ["acid 2"] * from_the_link + list(order)


def test_only_work_that_is_not_on_the_shelf_is_said_to_be_lost():
    assert not acid().set(f"{CHECK}.dl", "14").act("shelve", "hazard").act("blank").page.feedback.undo
    assert acid().act("shelve", "hazard").set(f"{CHECK}.dl", "14").act("blank").page.feedback.undo


def test_a_thing_from_the_shelf_is_not_called_our_sample():
    reader = Reader("poison").set("poison.name", "grue").act("shelve", "poison")
    assert not reader.act("from_shelf", "poison", "grue").page.feedback.undo
    assert (
        "replaced by “grue”, from your shelf" in reader.set("poison.name", "x").act("from_shelf", "poison", "grue").text
    )


@pytest.mark.parametrize("who", samples.CHARACTERS)
def test_time_without_air_arrives_long_enough_to_matter(who):
    store = {"character": samples.CHARACTERS[who].write()}
    ordeal = Reader("ordeal", store).act("clear").act("event", "Time without air").wait().page.inputs.scenario
    trial = (
        Reader("workshop", store).act("blank").act("line", "hazard.events", "Time without air").page.context["trial"]
    )
    assert all(each.odds().dead > 0.01 for each in (ordeal, trial))


def test_an_outbreak_of_my_illness_does_not_keep_our_title():
    store = Reader("illness").set("illnesses.1.name", "ague").act("shelve", "illnesses.1").store
    for change in (["from_shelf", "scenario.illness", "ague"], ["put", "scenario.illness.name", "ague"]):
        outbreak = Reader("disease", dict(store)).act(*change).page.inputs.scenario
        assert (outbreak.illness.name, outbreak.title) == ("ague", "")
    assert Reader("disease").set("scenario.people", 50).page.inputs.scenario.title == "Ash pox in the village"
