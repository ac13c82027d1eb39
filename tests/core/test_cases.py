"""Scenarios whose answers were worked out independently, in fractions."""

import json
from pathlib import Path

import pytest

from hazards_core import dumps, example, example_names, load, loads
from workbook.cli import main

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*.toml"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_the_command_agrees_with_each_case(case, capsys):
    assert main(["odds", str(case), "--json"]) == 0
    got = json.loads(capsys.readouterr().out)
    assert got["exact"]
    for key, want in json.loads(case.with_suffix(".json").read_text()).items():
        assert got[key] == (want if isinstance(want, str) else pytest.approx(want, abs=1e-9)), key


def test_every_case_and_example_survives_being_saved():
    scenarios = [*map(load, CASES), *map(example, example_names())]
    assert len(scenarios) > 50
    for scenario in scenarios:
        assert loads(dumps(scenario)) == scenario


@pytest.mark.parametrize("name", example_names("ordeal"))
def test_each_shipped_ordeal_could_go_either_way(name):
    assert 0.05 < example(name).odds().dead < 0.95
