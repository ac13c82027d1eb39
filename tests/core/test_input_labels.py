"""An input's label tells it from its neighbours, and does not spell out its path."""

import pytest

from hazards_core import samples, trial


def test_nested_checks_are_named_by_their_skills():
    ledge = trial(samples.HAZARDS["crumbling ledge"])
    labels = [each.label for each in ledge.own_inputs() if each.path.endswith((".dl", ".height"))]
    assert labels == [
        f"Crumbling ledge: {each}" for each in ("Gymnastics check: DL", "Might check: DL", "Fall: Height")
    ]


@pytest.mark.parametrize("name", samples.HAZARDS)
def test_twin_events_have_labels_of_their_own(name):
    hazard = samples.HAZARDS[name]
    twice = trial(hazard.read(hazard.write() | {"events": hazard.write()["events"] * 2}))
    labels = [each.label for each in twice.own_inputs() if each.path.startswith("hazards")]
    assert len(labels) == len(set(labels)) and max(label.count(":") for label in labels) == 2
