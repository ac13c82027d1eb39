"""A route as it will be walked."""

from typing import NamedTuple

from hazards_core.engine.setup import Setup

from ..rules.route import Leg, Trial
from ..rules.steps import Move
from ..rules.travel import Pace, Trip, face_trial, forage, meet, provide, sleep

# A step's place in its leg: the day, the part of that day, and which of its steps. A traveller's own step ends with
# their place in the party. It is the same whoever is followed, so play can be taken up from any step.
Order = tuple[int, ...]


class Progress(NamedTuple):
    """Play has come to the step `done` of the stretch with this `number`, which keeps the course it began on."""

    trip: Trip
    number: int
    done: Order
    course: tuple[Leg, range] | None


def trials_on(leg: Leg, day: int, planned: int) -> list[Trial]:
    """A hurried leg's last day takes the checks of the days cut. An added day repeats the first day's."""
    first = 1 if day > min(planned, leg.rests) else day
    days = range(first, (leg.rests if first == day == planned else first) + 1)
    return [trial for each in days for trial in leg.checks if not trial.rests or each in trial.rests]


def trials_at(leg: Leg, day: int, paces: tuple[Pace, ...]) -> list[tuple[Trial, int | None]]:
    """A day's checks. Where they depend on the pace, each comes with the one at which it falls."""
    each = [trials_on(leg, day, pace.days[0]) for pace in paces]
    if all(trials == each[0] for trials in each):
        return [(trial, None) for trial in each[0]]
    return [(trial, pace) for pace, trials in enumerate(each) for trial in trials]


class Stretch(NamedTuple):
    """A leg as it will be walked. `number` is 0 for the days spent planning."""

    number: int
    leg: Leg
    days: range  # every length that it could have, if nobody dies before it
    steps: dict[Order, Move]

    def ticks_of(self, index: int) -> list[int]:
        """Its steps, counting from 1, that can change the HP of the followed traveller at `index`."""
        return [
            tick
            for tick, (rule, *given) in enumerate(self.steps.values(), 1)
            if rule in (meet, provide, sleep) or (rule in (face_trial, forage) and given[-1] == index)
        ]

    def days_of(self, trial: Trial) -> list[int]:
        """The days of the leg on which a check can fall."""
        return [day for day in range(1, self.days[-1] + 1) if trial in trials_on(self.leg, day, self.days[0])]


class Trek(NamedTuple):
    """`ends[n]` is the tick at which n stretches are done."""

    setup: Setup[Trip]
    stretches: list[Stretch]
    ends: list[int]
