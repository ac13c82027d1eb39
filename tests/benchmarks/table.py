"""A press at the table, early in an evening and at the end of a full one."""

import json
from random import Random
from statistics import median
from time import process_time

from hazards_core import ordeal, samples
from hazards_core.immortal_legacy.party import LegacyParty
from hazards_core.timeline.evening import Evening
from hazards_core.timeline.journal import MOST_ENTRIES
from workbook.pages.table import TableModel
from workbook.ui.session import Session

SIZES, PRESSES = (30, MOST_ENTRIES - 60), 25


def store_with(entries):
    """Twelve at a table, who face a check that does no harm each hour."""
    party = LegacyParty.read({"members": [samples.FARMER.write() | {"name": f"Farmer {n}"} for n in range(12)]}).plus()
    sitting = ordeal(list(party.members), "30 days").then("check", dl=12, repeat="1 hour", on_failure=[]).sitting()
    random = Random(1)
    while len(sitting.entries) < entries:
        sitting.roll(random=random) if sitting.due else sitting.go_on()
    evening = Evening(id="long", ordeal=sitting.scenario.change(until=f"{sitting.now + 720 * 6} rounds"))
    return {
        "party:immortal-legacy": party.document(),
        "table": {"format": 1, "evening": evening.id},
        "evening:long": evening.document(),
    }


def at_the_table(entries):
    session = Session(TableModel())
    session.take([{"type": "hello", "stored": {"own": store_with(entries)}}])
    return session


def press(session):
    """The seconds from a tap on a die to its reply, ready to send."""
    action, *args = next(
        button for button in session.drawing().form.buttons if button[0] == "die" and button[3:] == [7]
    )
    start = process_time()
    json.dumps(session.take([{"type": "act", "action": action, "args": args}]))
    assert not session.page.error
    return process_time() - start


if __name__ == "__main__":
    sessions = list(map(at_the_table, SIZES))
    early, late = map(median, zip(*([press(each) for each in sessions] for _ in range(PRESSES)), strict=True))
    print(f"A press for twelve: {early * 1000:.1f} ms at {SIZES[0]} entries, {late * 1000:.1f} ms at {SIZES[1]:,}.")
    print(f"Ratio: {late / early:.2f}")
