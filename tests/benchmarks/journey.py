"""How soon the thirty-day journey's page first answers, beside the time that its exact odds take."""

from functools import partial

from workbook.ui.links import link

from ..pages.reader import Reader
from .questions import HEAVY, cold, journey

ROUNDS = 3
PRESSES = {
    "New rations": lambda reader: reader.set("scenario.rations", "15"),
    "Walking a leg": lambda reader: reader.act("roll_all"),
    "A new title, which works out no odds": lambda reader: reader.set("scenario.title", "North"),
}


def first_answer(press):
    """The seconds to the reply, on a page that has finished its work."""
    reader = Reader(link("journey", HEAVY["thirty-day-journey"], seed=1)).unfold("table").wait()
    seconds = cold(partial(press, reader))
    assert not reader.page.error
    return seconds


if __name__ == "__main__":
    exact = min(cold(journey) for _ in range(ROUNDS))
    print(f"The exact odds take {exact:.1f} s.\n\n| Change | First answer | As a share of that |\n|---|---|---|")
    for words, press in PRESSES.items():
        seconds = min(first_answer(press) for _ in range(ROUNDS))
        print(f"| {words} | {seconds * 1000:.0f} ms | {seconds / exact:.2f} |", flush=True)
