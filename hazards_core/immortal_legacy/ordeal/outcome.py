"""What a character's odds say in Immortal Legacy, besides what they say in any game."""

from functools import cached_property
from typing import Any

from hazards_core.engine.chance import Chance, Spread
from hazards_core.timeline.outcome import CharacterOdds

from ..body import Body, Table
from ..track import stage
from .recovery import nights_to_recover


class LegacyOdds(CharacterOdds):
    """One character's odds. `hp`, `stage` and `marks` give the chance of being alive with each value."""

    @property
    def hp(self) -> Spread[int]:
        return self.track("hp")

    @property
    def stage(self) -> Spread[int]:
        return self.track("stage")

    @property
    def marks(self) -> Spread[int]:
        return self.track("marks")

    @cached_property
    def nights(self) -> Spread[int | None]:
        """The chance of being alive and needing so many nights to be whole. None: never, unaided."""
        table = Table(self.rules, self.character)
        hurts = self.alive.map(lambda body: Body(hp=body.hp, tiring=body.tiring, marks=body.marks))
        return hurts.map(lambda body: nights_to_recover(body, table))

    def living_rows(self) -> list[tuple[str, Chance]]:
        stages = self.end.map(lambda body: -1 if body.dead else stage(body, self.rules)).sorted().chances()
        return [(f"Alive at stage {reached}", chance) for reached, chance in stages.items() if reached >= 0]

    def mean_rows(self) -> list[tuple[str, Any]]:
        return [("Mean HP if alive", self.hp.mean().figure())]

    def as_json(self) -> dict[str, Any]:
        nights = {"never" if nights is None else nights: chance for nights, chance in self.nights.items()}
        return super().as_json() | {"nights": nights}
