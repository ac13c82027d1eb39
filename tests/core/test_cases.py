"""Scenarios whose answers were worked out independently, in fractions."""

import json

import pytest

from hazards_core import dumps, example, example_names, load, loads
from workbook.cli import main

from .build import ANSWERED, CASES, answer_to


def assert_holds(wanted, got):
    """An answer gives only the keys that matter."""
    for key, want in wanted.items():
        if key == "party":
            for ours, theirs in zip(want, got[key], strict=True):
                assert_holds(ours, theirs)
        else:
            assert got[key] == (want if isinstance(want, str) else pytest.approx(want, abs=1e-9)), key


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_the_command_agrees_with_each_case(case, capsys):
    wanted, status, printed = answer_to(case), main(["odds", str(case), "--json"]), capsys.readouterr()
    if "refused" in wanted:
        assert status == 2
        assert wanted["refused"] in printed.err.replace(str(case), "")
    else:
        got = json.loads(printed.out)
        assert got["exact"]
        assert_holds(wanted, got)


def test_every_case_and_example_survives_being_saved():
    scenarios = [*map(load, ANSWERED), *map(example, example_names())]
    assert len(scenarios) > 50
    for scenario in scenarios:
        assert loads(dumps(scenario)) == scenario


@pytest.mark.parametrize("name", example_names("ordeal"))
def test_each_shipped_ordeal_could_go_either_way(name):
    assert 0.05 < example(name).odds().dead < 0.95
