"""Damage, exhaustion and dying, and the ways back: first aid, healing and rest."""

from typing import Annotated, ClassVar, Self

from hazards_core.engine.clock import Agenda
from hazards_core.engine.dice import reaches, throw_of
from hazards_core.engine.notation import Dice
from hazards_core.engine.table import Roll
from hazards_core.engine.values import replace
from hazards_core.schema.dice_fields import Amount
from hazards_core.schema.fields import Choice, Whole
from hazards_core.timeline.check import bonus_field
from hazards_core.timeline.state import Due

from .body import RECOVERY, REST, Body, Event, Running, Table, dice, share
from .book import CALENDAR
from .character import DAMAGE_TYPES
from .checks import penalty, roll, uninspired

FUMBLE, FAILURE, SUCCESS, RALLY = range(-1, 3)


def killed(body: Body, cause: str) -> Body:
    return Body(hp=0, inspiration=body.inspiration, exhaustion=body.exhaustion, fainted=True, dead=True, cause=cause)


def exhaust(body: Body, table: Table, cause: str, levels: int = 1) -> Body:
    numbers, level = table.rules.exhaustion, body.exhaustion + levels
    if level >= numbers.fatal:
        body = killed(replace(body, exhaustion=numbers.fatal), cause)
        table.note("exhaustion.level.fatal", body, level=numbers.fatal)
        return body
    body = replace(body, exhaustion=level)
    table.note("exhaustion.level", body, level=level, penalty=penalty(level, table.rules), slower=level * numbers.speed)
    return body


def hurt(body: Body, table: Table, damage: int, kind: str | None) -> Body:
    if kind in table.character.resists:
        damage = share(damage, table.rules.damage.resisted)
        table.note("damage.resistance", kind=kind, damage=damage)
    if not damage:
        table.note("dying.everyone")
        return body
    if damage < body.hp:
        body = replace(body, hp=body.hp - damage)
        table.note("damage.taken", body, damage=damage, hp=body.hp)
        return body
    if (over := damage - body.hp) * 100 >= table.character.max_hp * table.rules.damage.massive:
        body = killed(body, "massive damage")
        table.note("damage.outright", body, damage=damage, over=over, most=table.character.max_hp)
        return body
    if body.hp:
        body = replace(body, hp=0, fainted=True).running(DYING)
        table.note("damage.taken.down", body, damage=damage)
        return collapse(body, table)
    if body.each(Stable):
        body = _neither(body).running(DYING)
        table.note("stable.lost", body)
    return _fail(body, table, table.rules.dying.blow, "dying.hurt")


def collapse(body: Body, table: Table) -> Body:
    for process in body.processes:
        body = process.on_collapse(body, table)
    return body


def _neither(body: Body) -> Body:
    """Not dying, and not stable."""
    others = tuple(each for each in body.processes if not isinstance(each, Dying | Stable))
    return replace(body, successes=0, failures=0, processes=others)


def with_hp(body: Body, hp: int) -> Body:
    return replace(body if body.hp else _neither(body), hp=hp)


def settled(body: Body, table: Table) -> Body:
    """Whoever is put at 0 HP is dying, unless they are stable. Whoever has HP is neither."""
    if body.dead:
        return body
    body = replace(body, **{lack: min(getattr(body, lack), body.exhaustion) for lack in ("food", "water", "air")})
    if body.hp:
        return _neither(body)
    body = body if any(isinstance(each, Dying | Stable) for each in body.processes) else body.running(DYING)
    return collapse(replace(body, fainted=True), table)


def _fail(body: Body, table: Table, more: int, says: str, **facts: int) -> Body:
    failures = body.failures + more
    body = (
        killed(body, "failed death saves")
        if failures >= table.rules.dying.failures
        else replace(body, failures=failures)
    )
    table.note(says, body, more=more, failures=failures, dead=body.dead, **facts)
    return body


def _stabilised(body: Body, table: Table) -> Body:
    hours = table.amount(dice(1, table.rules.stable.sides), "stable.waking")
    return Stable(wakes=hours * CALENDAR.hour).start(body, table)


def _death_save(natural: int, margin: int, ends: tuple[int, int]) -> int:
    return FUMBLE if natural == ends[0] else RALLY if natural == ends[1] else SUCCESS if margin >= 0 else FAILURE


def _is_saved(natural: int, margin: int, ends: tuple[int, int]) -> bool:
    return _death_save(natural, margin, ends) >= SUCCESS


class Dying(Running):
    do: ClassVar[str] = "dying"

    successes: Annotated[int, Whole("Successes so far", 0, 9)] = 0
    failures: Annotated[int, Whole("Failures so far", 0, 9)] = 0

    def start(self, body: Body, table: Table) -> Body:
        return replace(_neither(body), successes=self.successes, failures=self.failures).running(DYING)

    def current(self, body: Body, clock: Agenda) -> Self:
        return replace(self, successes=body.successes, failures=body.failures)

    def run(self, body: Body, table: Table) -> Body:
        rules, die = table.rules, throw_of(table.rules.check.die)
        ends, modifier = (die.dice.lowest, die.dice.highest), -penalty(body.exhaustion, rules)
        save = Roll(die, _death_save, modifier, rules.dying.dc, ends, "dying.save", "dying.save", {}, passes=_is_saved)
        body, result = roll(body, table, save)
        if result == RALLY:
            body = with_hp(body, rules.dying.rally)
            table.note("dying.save.rally", body, hp=body.hp, natural=ends[1])
            return body
        if result != SUCCESS:
            more = rules.dying.fumble if result == FUMBLE else 1
            return _fail(body, table, more, "dying.save.failure", natural=ends[0])
        body = replace(body, successes=body.successes + 1)
        is_stable = body.successes >= rules.dying.successes
        shown = _neither(body) if is_stable else body
        table.note("dying.save.success", shown, successes=body.successes, stable=is_stable)
        return _stabilised(body, table) if is_stable else body


DYING = Dying(first=1, every=1, order=(RECOVERY,))


class Stable(Running):
    do: ClassVar[str] = "stable"

    wakes: Annotated[int, Due("Wakes in")]

    def start(self, body: Body, table: Table) -> Body:
        return _neither(body).running(Stable(wakes=0, first=table.now + self.wakes, order=(RECOVERY,)))

    def run(self, body: Body, table: Table) -> Body:
        body = with_hp(body, table.rules.stable.hp)
        table.note("stable.waking.wakes", body, hp=body.hp)
        return body


class Rested(Running):
    """The time in which no other Long Rest can end."""

    do: ClassVar[str] = "rested"
    idle: ClassVar[bool] = True

    next_rest: Annotated[int, Due("Another Long Rest can end in")]

    @property
    def decisive(self) -> bool:
        return False

    def start(self, body: Body, table: Table) -> Body:
        return body.running(Rested(next_rest=0, first=table.now + self.next_rest, order=(RECOVERY, 1)))

    def run(self, body: Body, table: Table) -> Body:
        return body.without(self)


class Hurt(Event):
    do: ClassVar[str] = "hurt"

    damage: Annotated[int | Dice, Amount("Damage", 0, 10_000)]
    type: Annotated[str | None, Choice("Type", DAMAGE_TYPES, hint="None that is resisted")] = None

    def happen(self, body: Body, table: Table) -> Body:
        return hurt(body, table, table.amount(self.damage, "check.dice.damage"), self.type)


class Exhaust(Event):
    do: ClassVar[str] = "exhaust"

    levels: Annotated[int, Whole("Levels", 1, 10)] = 1

    def happen(self, body: Body, table: Table) -> Body:
        return exhaust(body, table, "exhaustion", self.levels)


class Heal(Event):
    do: ClassVar[str] = "heal"

    hp: Annotated[int | Dice, Amount("HP", 1, 10_000)]

    def happen(self, body: Body, table: Table) -> Body:
        if body.hp == table.character.max_hp or not (hp := table.amount(self.hp, "check.dice.healing")):
            return body
        body = with_hp(body, min(body.hp + hp, table.character.max_hp))
        table.note("hp.healing", body, hp=body.hp)
        return body


class Stabilise(Event):
    do: ClassVar[str] = "stabilise"

    modifier: Annotated[int, bonus_field("The ally's Medicine")] = 0

    def happen(self, body: Body, table: Table) -> Body:
        if not body.each(Dying):
            return body
        die, dc = throw_of(table.rules.check.die), table.rules.stable.dc
        check = Roll(die, reaches, self.modifier, dc, None, "stable.aid", "check.roll", {}, takes_tag=False)
        if not uninspired(table, check, "It is an ally's."):
            return body
        table.note("stable.aid", _neither(body))
        return _stabilised(body, table)


class Resting(Running):
    do: ClassVar[str] = "resting"

    ends: Annotated[int, Due("The Long Rest ends in")]

    def start(self, body: Body, table: Table) -> Body:
        return body.stopping(Resting).running(Resting(ends=0, first=table.now + self.ends, order=(REST,)))

    def run(self, body: Body, table: Table) -> Body:
        return Sleep().happen(body, table)

    def on_collapse(self, body: Body, table: Table) -> Body:
        body = body.without(self)
        table.note("rest.end.broken", body)
        return body


class Rest(Event):
    """A whole Long Rest, from its start."""

    do: ClassVar[str] = "rest"

    def happen(self, body: Body, table: Table) -> Body:
        length = table.rules.rest.length
        if not body.hp:
            table.note("rest.end")
        elif body.each(Resting):
            table.note("rest.long.already")
        elif waits := [wait for each in body.each(Rested) if (wait := each.first - length - table.now) > 0]:
            table.note("rest.long.wait", wait=max(waits))
        else:
            body = Resting(ends=length).start(body, table)
            table.note("rest.long.begins", body, length=length)
        return body


class Sleep(Event):
    """The end of a Long Rest."""

    do: ClassVar[str] = "sleep"

    def happen(self, body: Body, table: Table) -> Body:
        body = body.stopping(Resting)
        if not body.hp or body.each(Rested):
            table.note("rest.long.soon" if body.hp else "rest.end")
            return body
        rest, held = table.rules.rest, min(body.exhaustion, body.food + body.water + body.air)
        level = max(held, body.exhaustion - rest.levels)
        if held and level > body.exhaustion - rest.levels:
            table.note("rest.held", held=held)
        body = replace(body, hp=table.character.max_hp, exhaustion=level)
        body = Rested(next_rest=rest.gap + rest.length).start(body, table)
        table.note("rest.long", body, hp=body.hp, level=level)
        return body
