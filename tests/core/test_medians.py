"""An ordeal's odds give the median times that the designer's tools do."""

import pickle
from datetime import timedelta

import pytest

from hazards_core import InputError, example, example_names, ordeal
from hazards_core.analysis.outcomes import MeasureReader

from .build import PLAIN, do, trial

FAMINE = example("no-food")
FATED = trial("8 days", do("start", what="starving"), fate=4, spend_fate="best")
PARTY = ordeal([PLAIN, PLAIN | {"stamina": 9}], "12 days", events=[do("start", what="starving")])


@pytest.mark.parametrize("case", [*map(example, example_names("simple")), FAMINE.change(until="1 day"), FATED, PARTY])
def test_they_are_the_measures(case):
    odds = case.odds()
    for time, name in ((odds.median_time_to_death, "death"), (odds.median_time_to_knockout, "knockout")):
        assert time == MeasureReader(case.measure(f"time-to-{name}")).read_at_once(case)


def test_the_best_odds_run_on_with_the_best_play():
    thrifty = FATED.change(spend_fate="never").then("stop", what="starving", at="10 days")
    assert thrifty.odds().median_time_to_death == "8 days 1 round"
    assert not thrifty.best_odds().median_time_to_death.is_reached


def test_a_median_prints_compares_and_converts():
    time = FAMINE.odds().median_time_to_death
    assert (repr(time), f"{time}", f"{time.days:.1f}", round(time.hours)) == (*["just over 8 days"] * 2, "8.0", 192)
    assert "8 days" < time < timedelta(days=9)
    assert (time == "8 days 1 round", time != "8 days", time == "soon") == (True, True, False)
    assert repr(pickle.loads(pickle.dumps(FAMINE.odds().median_time_to_knockout))) == "just over 7 days"
    with pytest.raises(InputError, match="soon"):
        assert time < "soon"


def test_one_that_never_comes_is_longer_than_any():
    time = example("a-long-march").odds().median_time_to_death
    assert (str(time), time.is_reached, time > "1 year") == ("not reached", False, True)


def test_rows_and_json_give_those_that_need_no_further_run(runs):
    long, short = FAMINE.odds(), FAMINE.change(until="8 days").odds()
    asked = len(runs)
    assert str(dict(long.rows())["Median time to death"]) == "just over 8 days"
    assert long.as_json()["median_rounds_to_death"] == long.median_time_to_death
    assert [label for label, _ in short.rows() if "Median" in label] == ["Median time to knock-out"]
    assert "median_rounds_to_death" not in short.as_json()
    assert len(runs) == asked
