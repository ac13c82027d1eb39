"""The seven kinds of concoction."""

from typing import Annotated, ClassVar

from hazards_core.engine.values import replace
from hazards_core.schema.fields import Choice, ListOf, Name, Names, Whole
from hazards_core.schema.names import same
from hazards_core.schema.times import RolledTime, TimeOrDice

from ..body import Body, Effect, Mark, Table
from ..checks import check
from ..event import Event, dl_field, how_long
from ..quantities import HOUR, Duration
from .bleeding import slow
from .effects import (
    CARRIED_EFFECTS,
    PARALYTIC_CONDITIONS,
    PSYCHOACTIVE_CONDITIONS,
    ApChange,
    Condition,
    HeldStages,
    effects_field,
    impose,
    new_dose,
)
from .illness import EVERY_EFFECT, bout_of, recover, with_bout
from .poison import neutralise


class Soothing(Effect):
    """What a remedy does: `illness` is None for one that eases any."""

    effect: ClassVar[str] = "soothing"

    marks: Annotated[int, Whole("Marks eased", 1, 10)] = 1
    illness: Annotated[str | None, Name("Of the illness", hint="Blank: any illness")] = None

    def eases(self, mark: Mark) -> bool:
        return mark.illness and (self.illness is None or same(self.illness, mark.cause))

    def lifts_marks(self) -> int:
        return self.marks


class Vigour(Effect):
    """What a stimulant does."""

    effect: ClassVar[str] = "vigour"

    stages: Annotated[int, Whole("Tiring stages ignored", 1, 10)] = 1

    def lifts_tiring(self) -> int:
        return self.stages


CARRIED_EFFECTS.add(Soothing, "A remedy's ease")
CARRIED_EFFECTS.add(Vigour, "A stimulant's lift")


class Concoction(Event):
    """The good that a dose does always lands. A Vitality check, if it has a DL, evades all of the harm."""

    named_by: ClassVar[str] = "label"
    label: Annotated[str | None, Name("Called")] = None
    dl: Annotated[int | None, dl_field("DL to evade its harm", "Blank: no check")] = None
    duration: Annotated[int | RolledTime, TimeOrDice("Lasts")] = HOUR
    effects: Annotated[tuple[Effect, ...], effects_field("Side effects", EVERY_EFFECT)] = ()

    def benefits(self) -> list[Effect]:
        return []

    def harms(self) -> list[Effect]:
        return []

    @property
    def timed(self) -> list[Effect]:
        """Everything that it imposes for a time."""
        return [*self.benefits(), *self.harms(), *self.effects]

    def at_once(self, body: Body, table: Table) -> Body:
        """Whatever it does the moment it is taken."""
        return body

    def begins(self) -> set[tuple[str, str]]:
        return {thing for effect in self.effects for thing in effect.begins()}

    def happen(self, body: Body, table: Table) -> Body:
        source = new_dose(body, self.do, self.label or self.do, table.now)
        body, benefits, harms = self.at_once(body, table), self.benefits(), [*self.harms(), *self.effects]
        lasts = how_long(self.duration, table, source.name) if any(not each.lasts for each in self.timed) else None
        body = impose(body, table, source, benefits, lasts)
        if harms and self.dl is not None:
            body, evaded = check(body, table, "vitality", self.dl, source.name, "concoction.check")
            if evaded:
                return body
        return impose(body, table, source, harms, lasts)


class Remedy(Concoction):
    do: ClassVar[str] = "remedy"

    name: Annotated[str | None, Name("For the illness", hint="Blank: any illness")] = None
    marks: Annotated[int, Whole("Marks eased", 0, 10)] = 1
    wounds: Annotated[int, Whole("Bleeding wounds closed", 0, 50)] = 0

    def benefits(self) -> list[Effect]:
        return [Soothing(marks=self.marks, illness=self.name)] if self.marks else []

    def at_once(self, body: Body, table: Table) -> Body:
        return slow(body, table, self.wounds * table.rules.bleeding.damage, "bleeding.items")


class Antidote(Concoction):
    do: ClassVar[str] = "antidote"

    name: Annotated[tuple[str, ...], Names("For the poisons", most=20, hint="Blank: any poison")] = ()

    def at_once(self, body: Body, table: Table) -> Body:
        return neutralise(body, table, self.name)


class Medication(Concoction):
    """One dose of a course. Repeat the event to take the rest."""

    do: ClassVar[str] = "medication"

    name: Annotated[str, Name("For the illness")]
    doses: Annotated[int, Whole("Doses in the course", 1, 100)] = 1
    every: Annotated[int, Duration("Due every", low=1)] = 8 * HOUR

    def needs(self) -> tuple[str, str, str]:
        return "illness", self.name, "name"

    def at_once(self, body: Body, table: Table) -> Body:
        bout = bout_of(body, self.name)
        if not bout:
            return body
        late_by, leeway = (table.now - bout.last_dose - self.every, self.every * table.rules.illness.dose_leeway // 100)
        if bout.doses and late_by < -leeway:
            table.note("concoction.course.early")
            return body
        if bout.doses and late_by > leeway:
            table.note("concoction.course.missed")
        taken = 1 if late_by > leeway else bout.doses + 1
        table.note("concoction.medication", taken=taken, doses=self.doses)
        if taken >= self.doses:
            return recover(body, table, bout, "cured")
        return with_bout(body, replace(bout, doses=taken, last_dose=table.now))


class Stimulant(Concoction):
    do: ClassVar[str] = "stimulant"

    stages: Annotated[int, Whole("Tiring stages ignored", 0, 10)] = 1
    ap: Annotated[int, Whole("AP gained", 0, 20)] = 0

    def benefits(self) -> list[Effect]:
        vigour: list[Effect] = [Vigour(stages=self.stages)] if self.stages else []
        return [*vigour, ApChange(change=self.ap)] if self.ap else vigour


class Sedative(Concoction):
    do: ClassVar[str] = "sedative"

    stages: Annotated[int, Whole("Stages held", 1, 10)] = 1
    ap: Annotated[int, Whole("AP lost", 0, 20)] = 0

    def harms(self) -> list[Effect]:
        held = HeldStages(stages=self.stages)
        return [held, ApChange(change=-self.ap)] if self.ap else [held]


class Paralytic(Concoction):
    do: ClassVar[str] = "paralytic"

    conditions: Annotated[tuple[str, ...], ListOf("Conditions", Choice("Condition", PARALYTIC_CONDITIONS), fewest=1)]

    def harms(self) -> list[Effect]:
        return [Condition(name=name) for name in dict.fromkeys(self.conditions)]


class Psychoactive(Paralytic):
    do: ClassVar[str] = "psychoactive"

    conditions: Annotated[tuple[str, ...], ListOf("Conditions", Choice("Condition", PSYCHOACTIVE_CONDITIONS), fewest=1)]


CONCOCTIONS = (Remedy, Antidote, Medication, Stimulant, Sedative, Paralytic, Psychoactive)
