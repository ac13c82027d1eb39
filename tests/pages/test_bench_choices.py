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


def test_a_famine_offers_only_what_can_change_its_answer():
    reader = Reader("bench").wait()
    variables = reader.page.context["variables"]
    assert {"character.stamina", "house_rules.starving.dl"} <= set(variables)
    assert not {"character.lore", "character.muscle", "house_rules.fate.start"} & set(variables)
    assert "fate.start" not in reader.page.context["question"].rule_numbers()
    reader.set("scenario.character.spend_fate", "reroll").wait()
    assert "house_rules.fate.start" in reader.page.context["variables"]
    assert "fate.start" in reader.page.context["question"].rule_numbers()


def test_a_link_that_varies_an_idle_input_opens_and_says_so():
    reader = Reader(link("bench", example("no-food"), x={"input": "character.lore"})).wait()
    assert reader.page.context["result"].axes[0].input.path == "character.lore"
    assert "As things stand, “Lore ranks” cannot change the chance of death." in reader.text


def test_a_comparison_offers_what_matters_to_any_version():
    def variables(**keys):
        return Reader(link("bench", example("no-food").change({"starving.grace": "30 days"}), **keys)).page.context[
            "variables"
        ]

    assert "character.stamina" not in variables(tool="sweep")
    assert "character.stamina" in variables(tool="compare")


def test_the_bench_solves_for_a_range_and_refuses_one_that_is_upside_down():
    fall = example("a-fall")
    reader = Reader(link("bench", fall, tool="solve", bound="at-most", target="20%")).wait()
    assert reader.headline == solve(fall, "height", "death", at_most="20%").sentence()
    reader.set("bound", "between").set("up_to", "60%").wait()
    assert reader.headline == solve(fall, "height", "death", at_least="20%", at_most="60%").sentence()
    assert [each.name for each in reader.page.context["chart"].series[1:]] == ["At least 20%", "At most 60%"]
    assert reader.set("up_to", "10%").page.error.path == "up_to"
    assert "The range ends at 10%, before it begins at 20%. Swap them." in reader.text
