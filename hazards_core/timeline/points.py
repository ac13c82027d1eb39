"""Points that a player spends on their own rolls, one to a roll: as their die's tag says, or as the best plan does."""

from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any, NamedTuple

from hazards_core.engine.dice import M, Meaning, odds_of
from hazards_core.engine.table import Decision, Roll
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.fields import Choice

from .state import B, Table

UNSPENT = ""  # the option of spending nothing
ONLY_AFTER = "?"  # a tag that spends nothing before the roll, and leaves the rest to the best plan


class Use(NamedTuple):
    """One way to spend a point. It adds the rule number whose key is `bonus`, or with none buys a second roll."""

    is_before: bool = False  # as against once the roll has been seen
    bonus: str = ""

    def adds(self, rules: Any) -> int:
        group, _, name = self.bonus.partition(".")
        return getattr(getattr(rules, group), name) if name else 0


class Seen(NamedTuple):
    """What a player knows of a roll that they have made: its meaning, and that with each bonus that would change it."""

    meant: Any
    boosted: tuple[Any, ...]
    has_target: bool


class Points(NamedTuple):
    """`key` is the body's field for them, and each use is known by a die's tag.

    Their `rule` has what the working says for each kind of use that there is: `before`, `after` and `reroll`.
    """

    name: str
    key: str
    uses: Mapping[str, Use]
    rule: str

    def sentences(self) -> dict[str, str]:
        """What the working says, where their rule does not."""
        said = {
            "before": "{boost:signed} to the next roll.",
            "after": "{boost:signed} makes {total:number}: {partial:?a partial success|{passed:?passed|failed}}.",
            "reroll": "roll again.",
        }
        return {f"{self.rule}.{use}": f"{self.name}: {words}" for use, words in said.items()}

    def roll(self, body: B, table: Table, check: Roll[M], at_best: bool = False) -> tuple[B, M]:
        """Make a check. Unless its die says otherwise, nothing is spent but `at_best`, or where the table plays so."""
        if (use := table.tag()) and use != ONLY_AFTER:
            return self.as_told(body, table, check, use)
        if (use or (use is None and (at_best or table.plays_best))) and getattr(body, self.key):
            subject = check.asks, tuple(check.about.items())
            key = subject, check.die, check.meaning, check.shift, check.detail, check.target is None, table.rules
            best = partial(self._at_best, body, check=check, subject=subject, only_after=bool(use))
            is_spent, meant = best(table) if use else table.apart(key, best)
            return self._spent(body) if is_spent else body, meant
        return body, table.roll(check)

    def as_told(self, body: B, table: Table, check: Roll[M], tag: str) -> tuple[B, M]:
        if not getattr(body, self.key):
            raise InputError(f"There is no {self.name} point left to spend on this roll.", "dice")
        use = self.uses[Choice("Tag", self.uses).read_at("dice", tag)]
        if use.is_before:
            return self.add_before(body, table, check, tag)
        if use.bonus:
            _, boosted = roll_with(table, check, (use.adds(table.rules),))
            return self.add_after(body, table, check, tag), boosted
        return self.reroll(body, table, self.again(check, table.roll(check)))

    def _at_best(
        self, body: Any, table: Table, check: Roll[Any], subject: Hashable, only_after: bool
    ) -> tuple[bool, Any]:
        """Whether a point is spent, and what the roll means. A use that cannot change that is no option."""
        odds = partial(odds_of, check.die, check.meaning, detail=check.detail)
        adds = {tag: use.adds(table.rules) for tag, use in self.uses.items()}
        useful = [tag for tag, bonus in adds.items() if odds(check.shift + bonus) != odds(check.shift)]
        if tag := self._decide(table, [tag for tag in useful if self.uses[tag].is_before and not only_after], subject):
            meant = self.add_before(body, table, check, tag)[1]
            table.tag_last(tag)
            return True, meant
        after = [tag for tag in useful if not self.uses[tag].is_before]
        meant, *boosted = roll_with(table, check, tuple(adds[tag] for tag in after))
        turns = {tag: other for tag, other in zip(after, boosted, strict=True) if other != meant}
        rerolls = [tag for tag, use in self.uses.items() if not use.bonus and len(odds(check.shift)) > 1]
        seen = Seen(meant, tuple(turns.values()), check.target is not None)
        if not (tag := self._decide(table, [*turns, *rerolls], subject, seen)):
            return False, meant
        table.tag_last(tag)
        if tag in rerolls:
            return True, self.reroll(body, table, self.again(check, meant))[1]
        self.add_after(body, table, check, tag)
        return True, turns[tag]

    def _decide(self, table: Table, tags: list[str], subject: Hashable, seen: Seen | None = None) -> str:
        """The simple plan spends on any failure. A meaning above 0 is a success."""
        usual = int(bool(seen and seen.has_target and seen.meant <= 0))
        decision = Decision(self.rule, (UNSPENT, *tags), (0,) + (1,) * len(tags), usual, subject, seen)
        return decision.options[table.decide(decision)] if tags else UNSPENT

    def _spent(self, body: B) -> B:
        return replace(body, **{self.key: getattr(body, self.key) - 1})

    def add_before(self, body: B, table: Table, check: Roll[M], tag: str) -> tuple[B, M]:
        body, boost = self._spent(body), self.uses[tag].adds(table.rules)
        table.note(f"{self.rule}.before", body, boost=boost)
        return body, table.roll(replace(check, modifier=check.modifier + boost))

    def add_after(self, body: B, table: Table, check: Roll[Any], tag: str) -> B:
        body = self._spent(body)
        if check.says == "check.roll" and table.landed:  # one that failed outright has no total to add to
            boost, target = self.uses[tag].adds(table.rules), check.target
            total = table.landed.total + boost
            passed = target is not None and total >= target
            facts = {"passed": passed, "partial": check.is_partial(table.landed.value + boost)}
            table.note(f"{self.rule}.after", body, boost=boost, total=total, target=target, **facts)
        return body

    def again(self, check: Roll[M], meant: M) -> Roll[M]:
        """What a reroll throws, after a roll that has `meant` this. A game may keep some of the dice."""
        return check

    def reroll(self, body: B, table: Table, check: Roll[M]) -> tuple[B, M]:
        body = self._spent(body)
        table.note(f"{self.rule}.reroll", body)
        if table.tag():
            raise InputError(f"Only one {self.name} point can be spent on a check.", "dice")
        return body, table.roll(replace(check, about={**check.about, "reroll": True}, takes_tag=False))


def roll_with(table: Table, check: Roll[M], boosts: tuple[int, ...]) -> tuple[M, ...]:
    """What one roll means as it fell, and what it would mean with each of some bonuses added after it."""
    several: Roll[Any] = check
    return table.roll(replace(several, meaning=_each_way, detail=(check.meaning, check.detail, boosts)))  # type: ignore[no-any-return]


def _each_way(natural: int, margin: int, detail: tuple[Meaning[M], Hashable, tuple[int, ...]]) -> tuple[M, ...]:
    meaning, inner, boosts = detail
    return tuple(meaning(natural, margin + boost, inner) for boost in (0, *boosts))
