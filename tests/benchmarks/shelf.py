"""What a full shelf costs each page, as a ratio to an empty one in the same run.

It is CPU time with no browser, the median of several tries. Given the names of chapters, it measures only those.
"""

import gc
import sys
from itertools import cycle
from statistics import median
from time import process_time

from hazards_core import Shelf, samples
from workbook.chapters import CHAPTERS

from ..pages.reader import Reader

TRIES = 7
# The edit for a page whose first slider, if it has one, is not what it is for. `{}` is a number that differs each time.
EDITS = {
    "variants": ("variant.house_rules.fall.soft", "{}"),
    "workshop": ("hazard.events.1.dl", "{}"),
    "audit": ("character.max_hp", "{}"),
    "sheet": ("immortal_legacy.fall.soft", "{}"),
    "house-rules": ("immortal_legacy.fall.soft", "{}"),
}


def full_shelf(size=100, tag=""):
    """Our samples over and over, each under a name of its own."""
    ours = (*samples.ILLNESSES.values(), *samples.POISONS.values(), *samples.SYMBIOTES.values())
    afflictions = Shelf().plus(*ours).write()["afflictions"]
    hazards = [each.write() for each in samples.HAZARDS.values()]
    return Shelf().document() | {
        key: [each | {"name": f"{each['name']} {tag}{number}"} for number, each in zip(range(size), cycle(things))]
        for key, things in (("hazards", hazards), ("afflictions", afflictions))
    }


def edit(reader, number):
    """A new value each time, so that no answer is remembered."""
    if reader.page.slug in EDITS:
        path, value = EDITS[reader.page.slug]
        return reader.set(path, value.format(11 + number))
    for _, tag in reader.tags():
        if tag.get("type") == "range" and not tag["data-path"].startswith("@"):
            low, high, step = (int(tag.get(key, 1)) for key in ("min", "max", "step"))
            return reader.set(
                tag["data-path"],
                str(low + step * ((1 + number) % ((high - low) // step + 1))) + tag.get("data-suffix", ""),
            )
    return reader.send(type="fold", name="rules", is_open=True)


def timed(action, *args):
    gc.collect()
    start = process_time()
    result = action(*args)
    return process_time() - start, result


def measure(slug):
    """Seconds to open and to answer an edit, with no shelf and with a full one."""
    times = {False: [], True: []}
    Reader(slug)
    for number in range(TRIES):
        for is_full in (False, True):
            opening, reader = timed(Reader, slug, {"shelf": full_shelf(tag=number)} if is_full else {})
            editing, _ = timed(edit, reader, 2 * number + is_full)
            times[is_full].append((opening, editing))
    return [[median(column) for column in zip(*times[is_full], strict=True)] for is_full in (False, True)]


if __name__ == "__main__":
    print(f"{'Page':<14}{'Opens, ms':>10}{'full':>7}{'ratio':>7}{'Edit, ms':>12}{'full':>7}{'ratio':>7}")
    for slug in sys.argv[1:] or CHAPTERS:
        (opens, edits), (opens_full, edits_full) = measure(slug)
        print(
            f"{slug:<14}{opens * 1000:>10.0f}{opens_full * 1000:>7.0f}{opens_full / opens:>7.1f}"
            f"{edits * 1000:>12.0f}{edits_full * 1000:>7.0f}{edits_full / edits:>7.1f}"
        )
