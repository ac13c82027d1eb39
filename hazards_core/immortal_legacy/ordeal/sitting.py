"""What play has in Immortal Legacy, besides what it has in any game."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from hazards_core.engine.clock import Timer
from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.ordeal_sitting import OrdealSitting, Player
from hazards_core.timeline.state import CONSCIOUS

from ..body import Body, Table
from ..book import Rules
from ..character import Character
from ..checks import modifier
from ..hazards.sleep import BeginNight, Night, night_of
from ..track import stage, status
from .replanning import under_new_plan, under_new_rules


class LegacySitting(OrdealSitting):
    def spend_fate(self, use: str, who: str | None = None) -> None:
        """Spend a point on the roll just made: "after" adds to it, and "reroll" asks for it again."""
        self.spend(use, who)

    def helpers(self, skill: str, patients: Iterable[str]) -> list[int]:
        """The modifier of everyone else who is conscious."""
        others = (player for player in self.players if player.name not in patients)
        able = (player for player in others if status(player.state, player.rules) == CONSCIOUS)
        return [modifier(player.state, Table(player.rules, player.character), skill) for player in able]

    def edited_in_play(self, player: Player, table: Any, events: Sequence[BaseEvent]) -> None:
        player.change(partial(under_new_rules, player.rules, table, player.done), self.now)
        player.change(partial(under_new_plan, events, self.plan.events, self.now), self.now)

    def is_worth_a_stop(self, player: Player, timer: Timer, before: Body) -> bool:
        after, rules = player.settled, player.rules
        return after.hp < before.hp or stage(after, rules) > stage(before, rules) or isinstance(timer, Night)

    def standing(self, player: Player) -> str:
        body = player.state
        return "dead" if body.dead else f"HP {body.hp}, tiring {body.tiring}, marks {len(body.marks)}, Fate {body.fate}"

    def act_in_words(self, event: BaseEvent, players: Sequence[Player]) -> str:
        is_in_bed = isinstance(event, BeginNight) and all(night_of(player.state) for player in players)
        return "Sleep on" if is_in_bed else super().act_in_words(event, players)

    def state_in_words(self, was: Character, now: Character, body: Body, rules: Rules) -> str:
        if now.changes_from(was).keys() == {"hp"}:
            return f"HP is set from {was.full_hp(rules) if was.hp is None else was.hp} to {body.hp}."
        hurts = [each.words() for each in (*now.marks, *now.afflictions)]
        state = [f"{body.hp} HP", f"stage {stage(body, rules)}", f"{body.fate} Fate", *hurts]
        return f"Their state is set to: {'dead' if body.dead else ', '.join(state)}."
