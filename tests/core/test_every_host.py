"""Answers that numpy's version, its default integer or the size of the stack could change.

`tests/site/test_pyodide.py` runs these again as a browser would.
"""

import zlib
from base64 import urlsafe_b64encode
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from hazards_core import InputError, example, load
from hazards_core.analysis.lanes import Base, Lanes
from hazards_core.engine.packed import Packed
from hazards_core.engine.tasks import finish
from hazards_core.engine.transitions import Memo
from hazards_core.schema.documents import parse_toml
from hazards_core.schema.nesting import DEEPEST
from workbook.ui import links

from .build import heavy

# What 0.2.0 gave in a kernel: the median deaths, and the days of illness in all of the runs.
OUTBREAKS = [
    ({}, 33, 102367),
    ({"people": 10000}, 1693, 5046950),
    ({"people": 100000, "until": "2 years"}, 17901, 51038649),
    ({"people": 2, "sick": 1, "contacts": 1}, 0, 1402),
    ({"people": 5000, "until": "6 days", "sick": 900}, 0, 1556136),
    ({"people": 30000, "until": "200 days", "illness.immune_for_life": False}, 29794, 85323908),
    ({"people": 3000, "seed": 7, "immune": 1000, "contacts": 9}, 436, 1589668),
    ({"contacts": 0}, 0, 1551),
    ({"people": 50000, "illness.dl": 12, "seed": 3}, 7466, 24731689),
]
NESTS = {
    "link of lists": lambda inner: open_link('{"a":' + "[" * inner + "]" * inner + "}"),
    "link of tables": lambda inner: open_link('{"a":' * inner + "{}" + "}" * inner),
    "file of lists": lambda inner: parse_toml(b"a = " + b"[" * inner + b"]" * inner),
    "file of tables": lambda inner: parse_toml(b"a = " + b"{a = " * inner + b"1" + b"}" * inner),
    "file of dotted keys": lambda inner: parse_toml(b"a." * inner + b"a = 1"),
    "file of headings": lambda inner: parse_toml(b"[" + b"a." * (inner - 1) + b"a]"),
}


def open_link(text):
    return links.decode(urlsafe_b64encode(zlib.compress(text.encode())).decode())


def test_states_wider_than_32_bits_are_told_apart():
    odds = heavy("long-road-wide-states").odds()
    spreads = [spread for spread in odds.members[0].history.spreads if isinstance(spread, Packed)]
    assert max(spread.packer.book.bits for spread in spreads) > 32
    assert odds.exact
    assert odds.dead == pytest.approx(0.4071, abs=5e-5)


def test_a_wide_row_is_never_taken_for_one_with_the_same_low_bits():
    """The two last rows have the same place in the table."""
    book = SimpleNamespace(mask=lambda columns: 2**62 - 1, watch=lambda learn, row: (1, learn(row)), longest=0)
    memo, wide = Memo(book, lambda row: row), [5 + (high << 32) for high in range(1, 200)]
    finish(memo.of_rows(np.array(wide, np.int64)))
    for row in (5 + (len(memo.keys) << 32), 5):
        assert finish(memo.of_rows(np.array([row], np.int64))).tolist() == [row]


def test_a_sweeps_numbers_do_not_overflow():
    assert (Lanes(Base(np.array([3, 100_000]))) * 100_000).values.tolist() == [300_000, 10**10]


@pytest.mark.parametrize(("changes", "deaths", "days_ill"), OUTBREAKS, ids=str)
def test_an_outbreak_has_one_answer(changes, deaths, days_ill):
    odds = example("ash-pox-in-the-village").change(changes).odds()
    assert (odds.deaths.median, odds.ill.sum()) == (deaths, days_ill)


@pytest.mark.parametrize("nest", NESTS.values(), ids=NESTS)
def test_nesting_is_refused_past_the_stated_limit(nest):
    assert list(nest(DEEPEST - 1)) == ["a"]
    for inner in (DEEPEST, 399, 999, 3_000, 100_000):
        with pytest.raises(InputError, match=f"{DEEPEST} deep"):
            nest(inner)


def test_brackets_in_a_links_text_are_not_nesting():
    document = {"title": '\\"[{' * 3_000, "about": "\\", "events": [[]] * 3_000}
    assert links.decode(links.encode(document)) == document


def test_a_plan_of_many_states_is_found_and_played():
    rounds = load(Path(__file__).parents[1] / "heavy" / "best-play-200-rounds.toml")
    odds = rounds.odds()
    assert odds.dead == pytest.approx(0.218376745)
    assert odds.plan.play(1).body in odds.members[0].end
