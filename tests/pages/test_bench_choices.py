"""On the bench, what the controls show is what is worked out, and the answer is in words."""

import pytest

from hazards_core import example, samples, solve, sweep, trial, what_matters
from workbook.ui.links import link

from .reader import Reader


@pytest.mark.parametrize("chosen", [True, False])
def test_a_range_of_time_goes_when_time_can_no_longer_be_varied(chosen):
    reader = Reader("bench")
    if chosen:
        reader.set("x.input", "until")
    assert reader.page.context["question"].x.path == "until"
    reader.set("x.low", "5 days").set("x.high", "9 days").set("outcome", "time-to-death").wait()
    swept = reader.page.context["result"].axes[0].input
    assert (reader.page.error, reader.page.inputs.x.low, reader.page.inputs.x.high) == (None, "", "")
    assert f'<option value="{swept.path}" selected' in reader.html
    assert f"“Time” cannot be varied here, so this varies “{swept.label}”." in reader.text
    axis = reader.set("x.low", "1").set("x.high", "2").wait().page.context["result"].axes[0]
    assert (axis.input.path, axis.values, reader.page.inputs.x.input) == (swept.path, [1, 2], swept.path)


def test_a_range_outlasts_a_change_of_outcome_that_keeps_its_input():
    reader = Reader("bench").set("x.low", "5 days").set("x.high", "6 days").set("outcome", "knockout").wait()
    axis = reader.page.context["result"].axes[0]
    assert (axis.show(axis.values[0]), axis.show(axis.values[-1])) == ("5 days", "6 days")


def test_the_first_input_never_gives_way_to_the_second():
    fallback = Reader("bench").set("outcome", "time-to-death").page.context["question"].x.path
    reader = Reader(link("bench", example("no-food"), x={"input": "until"}, y={"input": fallback}, steps=2))
    assert len(reader.set("outcome", "time-to-death").wait().page.context["result"].axes) == 2


def test_a_time_that_never_comes_reads_as_a_sentence():
    fall = example("a-fall")
    assert sweep(fall, {"height": [10, 20]}, "time-to-death").sentence().endswith("death is never reached.")
    assert sweep(fall, {"height": [10, 90]}, "time-to-death").sentence().endswith("is never reached (at 10 ft).")
    solved = solve(fall, "height", "time-to-death", at_least="1 round", among=[10, 90])
    assert solved.sentence().endswith("10 ft, where it is never reached.")
    assert "from “never” to" in what_matters(fall, "time-to-death", rules=False).sentence()


def test_a_trial_is_not_said_to_end_with_its_hazard():
    text = Reader(link("bench", trial(samples.HAZARDS["sleeper wasps"]), tool="table")).wait().text
    assert (", until nothing is left going" in text, "It lasts until nothing is left going." in text) == (True, True)
