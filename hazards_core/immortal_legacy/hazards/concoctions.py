"""The seven kinds of concoction."""

from typing import Annotated, Any, ClassVar

from hazards_core.engine.values import replace
from hazards_core.schema.fields import Choice, ListOf, Name, Names, Whole, count
from hazards_core.schema.names import capital, same

from ..body import Body, Effect, Mark, Source, Table
from ..book import Rules
from ..checks import check
from ..event import Event, dl_field, how_long
from ..quantities import HOUR, Duration, Lasting, RolledTime, duration, each
from .bleeding import slow
from .effects import (
    PARALYTIC_CONDITIONS,
    PSYCHOACTIVE_CONDITIONS,
    ApChange,
    Condition,
    HeldStages,
    effects_field,
    impose,
)
from .illness import EVERY_EFFECT, bout_of, recover, with_bout
from .poison import neutralise


class Soothing(Effect):
    """What a remedy does: `illness` is None for one that eases any."""

    effect: ClassVar[str] = "soothing"

    marks: int
    illness: str | None

    def words(self) -> str:
        return f"lifts the penalty of {count(self.marks, 'Death Mark')} from {self.illness or 'illness'}"

    def eases(self, mark: Mark) -> bool:
        return mark.illness and (self.illness is None or same(self.illness, mark.cause))

    def lifts_marks(self) -> int:
        return self.marks


class Vigour(Effect):
    """What a stimulant does."""

    effect: ClassVar[str] = "vigour"

    stages: int

    def words(self) -> str:
        return f"lifts the penalty of {count(self.stages, 'tiring stage')}"

    def lifts_tiring(self) -> int:
        return self.stages


class Concoction(Event):
    """The good that a dose does always lands. A Vitality check, if it has a DL, evades all of the harm."""

    label: Annotated[str | None, Name("Called")] = None
    dl: Annotated[int | None, dl_field("DL to evade its harm", "Blank: no check")] = None
    duration: Annotated[int | RolledTime, Lasting("Lasts")] = HOUR
    effects: Annotated[tuple[Effect, ...], effects_field("Side effects", EVERY_EFFECT)] = ()

    def benefits(self) -> list[Effect]:
        return []

    def harms(self) -> list[Effect]:
        return []

    def at_once(self, body: Body, table: Table) -> Body:
        """Whatever it does the moment it is taken."""
        return body

    def purpose(self) -> list[str]:
        """What `at_once` does, for the stat line."""
        return []

    def heading(self) -> str:
        return capital(self.label or self.do)

    def words(self) -> str:
        return f"A dose of {self.label or self.do}"

    def begins(self) -> set[tuple[str, str]]:
        return {thing for effect in self.effects for thing in effect.begins()}

    def stat_line(self, rules: Rules) -> str:
        timed = [effect.line() for effect in (*self.benefits(), *self.harms(), *self.effects)]
        parts = [
            *[self.do] * bool(self.label),
            *([] if self.dl is None else [f"DL {self.dl}"]),
            *self.purpose(),
            *timed,
        ]
        return f"{self.heading()} ({'; '.join(parts)}{f'; lasts {duration(self.duration)}' if timed else ''})"

    def happen(self, body: Body, table: Table) -> Body:
        source = Source(self.do, self.label or self.do, table.now)
        body, benefits, harms = self.at_once(body, table), self.benefits(), [*self.harms(), *self.effects]
        timed = any(not effect.lasts for effect in (*benefits, *harms))
        lasts = how_long(self.duration, table, source.name) if timed else None
        body = impose(body, table, source, benefits, lasts)
        if harms and self.dl is not None:
            body, evaded = check(body, table, "vitality", self.dl, "against " + source.name, "concoction.check")
            if evaded:
                return body
        return impose(body, table, source, harms, lasts)


class Remedy(Concoction):
    do: ClassVar[str] = "remedy"
    main: ClassVar[tuple[str, ...]] = ("at", "name", "marks", "duration")

    name: Annotated[str | None, Name("For the illness", hint="Blank: any illness")] = None
    marks: Annotated[int, Whole("Marks eased", 0, 10)] = 1
    wounds: Annotated[int, Whole("Bleeding wounds closed", 0, 50)] = 0

    def benefits(self) -> list[Effect]:
        return [Soothing(marks=self.marks, illness=self.name)] if self.marks else []

    def purpose(self) -> list[str]:
        return [f"closes {count(self.wounds, 'bleeding wound')}"] if self.wounds else []

    def at_once(self, body: Body, table: Table) -> Body:
        return slow(body, table, self.wounds * table.rules.bleeding.damage, "bleeding.items")


class Antidote(Concoction):
    do: ClassVar[str] = "antidote"
    main: ClassVar[tuple[str, ...]] = ("at", "name")

    name: Annotated[tuple[str, ...], Names("For the poisons", most=20, hint="Blank: any poison")] = ()

    def purpose(self) -> list[str]:
        return [f"ends {', '.join(self.name) or 'any poison'}"]

    def at_once(self, body: Body, table: Table) -> Body:
        return neutralise(body, table, self.name)


class Medication(Concoction):
    """One dose of a course. Repeat the event to take the rest."""

    do: ClassVar[str] = "medication"
    main: ClassVar[tuple[str, ...]] = ("at", "repeat", "name", "doses", "every")

    name: Annotated[str, Name("For the illness")]
    doses: Annotated[int, Whole("Doses in the course", 1, 100)] = 1
    every: Annotated[int, Duration("Due every", low=1)] = 8 * HOUR

    @classmethod
    def starter(cls) -> dict[str, Any]:
        return {"name": "fever"}

    def needs(self) -> tuple[str, str, str]:
        return "illness", self.name, "name"

    def purpose(self) -> list[str]:
        course = f"{self.doses} doses, one every {each(self.every)}" if self.doses > 1 else "1 dose"
        return [f"cures {self.name} with {course}"]

    def at_once(self, body: Body, table: Table) -> Body:
        bout = bout_of(body, self.name)
        if not bout:
            return body
        late_by, leeway = (table.now - bout.last_dose - self.every, self.every * table.rules.illness.dose_leeway // 100)
        if bout.doses and late_by < -leeway:
            table.note("concoction.course", "This dose comes too soon to count.")
            return body
        if bout.doses and late_by > leeway:
            table.note("concoction.course", "A dose was missed, so the course starts again.")
        taken = 1 if late_by > leeway else bout.doses + 1
        table.note("concoction.medication", "Dose {} of {}.", taken, self.doses)
        if taken >= self.doses:
            return recover(body, table, bout, "cured")
        return with_bout(body, replace(bout, doses=taken, last_dose=table.now))


class Stimulant(Concoction):
    do: ClassVar[str] = "stimulant"
    main: ClassVar[tuple[str, ...]] = ("at", "stages", "ap", "duration")

    stages: Annotated[int, Whole("Tiring stages ignored", 0, 10)] = 1
    ap: Annotated[int, Whole("AP gained", 0, 20)] = 0

    def benefits(self) -> list[Effect]:
        return [*[Vigour(stages=self.stages)] * bool(self.stages), *[ApChange(change=self.ap)] * bool(self.ap)]


class Sedative(Concoction):
    do: ClassVar[str] = "sedative"
    main: ClassVar[tuple[str, ...]] = ("at", "stages", "ap", "dl", "duration")

    stages: Annotated[int, Whole("Stages held", 1, 10)] = 1
    ap: Annotated[int, Whole("AP lost", 0, 20)] = 0

    def harms(self) -> list[Effect]:
        return [HeldStages(stages=self.stages), *[ApChange(change=-self.ap)] * bool(self.ap)]


class Paralytic(Concoction):
    do: ClassVar[str] = "paralytic"
    main: ClassVar[tuple[str, ...]] = ("at", "conditions", "dl", "duration")

    conditions: Annotated[tuple[str, ...], ListOf("Conditions", Choice("Condition", PARALYTIC_CONDITIONS), fewest=1)]

    @classmethod
    def starter(cls) -> dict[str, Any]:
        return {"conditions": ["hampered"], "dl": 14}

    def harms(self) -> list[Effect]:
        return [Condition(name=name) for name in dict.fromkeys(self.conditions)]


class Psychoactive(Paralytic):
    do: ClassVar[str] = "psychoactive"

    conditions: Annotated[tuple[str, ...], ListOf("Conditions", Choice("Condition", PSYCHOACTIVE_CONDITIONS), fewest=1)]

    @classmethod
    def starter(cls) -> dict[str, Any]:
        return {"conditions": ["confused"], "dl": 14}


CONCOCTIONS = (Remedy, Antidote, Medication, Stimulant, Sedative, Paralytic, Psychoactive)
