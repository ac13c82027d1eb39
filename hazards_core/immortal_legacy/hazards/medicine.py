"""Doctoring an illness: a cure, a treatment, an operation."""

from typing import Annotated, ClassVar

from hazards_core.engine.dice import reaches
from hazards_core.engine.values import replace
from hazards_core.schema.fields import Flag, Name
from hazards_core.timeline.check import bonus_field

from ..body import Body, Table
from ..checks import Attempt, attempt
from ..event import Event, how_long
from .bleeding import HEALER, healer
from .concoctions import Soothing
from .effects import impose, new_dose
from .illness import Bout, Recipe, bout_of, recover, with_bout


class Doctoring(Event):
    name: Annotated[str, Name("Illness")]

    def needs(self) -> tuple[str, str, str]:
        return "illness", self.name, "name"

    def happen(self, body: Body, table: Table) -> Body:
        bout = bout_of(body, self.name)
        return self.attend(body, table, bout) if bout else body

    def attend(self, body: Body, table: Table, bout: Bout) -> Body:
        raise NotImplementedError


class Brewing(Doctoring):
    lore: Annotated[int | None, bonus_field("Healer's Lore modifier", HEALER)] = None
    craft: Annotated[int | None, bonus_field("Healer's Craft modifier", HEALER)] = None

    def brew(self, body: Body, table: Table, bout: Bout, recipe: Recipe | None, kind: str) -> tuple[Body, bool]:
        """Lore finds the recipe, once; Craft makes each batch. `kind` is the property that allows it."""
        rule = f"illness.{kind}"
        if recipe is None:
            table.note(rule, name=bout.name)
            return body, False
        if None in (self.lore, self.craft) and self.is_beyond(body, table):
            return body, False
        if kind not in bout.known:
            bonus = healer(body, table, "lore", self.lore)
            body, found = attempt(body, table, Attempt(f"{rule}.lore", "lore", bonus, recipe.lore), reaches)
            if not found:
                return body, False
            body = with_bout(body, replace(bout, known=tuple(sorted((*bout.known, kind)))))
        bonus = healer(body, table, "craft", self.craft)
        return attempt(body, table, Attempt(f"{rule}.craft", "craft", bonus, recipe.craft), reaches)


class Cure(Doctoring):
    """The cure is at hand, and simply works."""

    do: ClassVar[str] = "cure"

    def attend(self, body: Body, table: Table, bout: Bout) -> Body:
        return recover(body, table, bout, "cured")


class BrewCure(Brewing):
    do: ClassVar[str] = "brew-cure"

    def attend(self, body: Body, table: Table, bout: Bout) -> Body:
        body, made = self.brew(body, table, bout, bout.curable, "curable")
        return recover(body, table, bout, "cured") if made else body


class Treat(Brewing):
    do: ClassVar[str] = "treat"

    def attend(self, body: Body, table: Table, bout: Bout) -> Body:
        treatment = bout.treatable
        body, made = self.brew(body, table, bout, treatment, "treatable")
        if not (treatment and made):
            return body
        soothing = Soothing(marks=treatment.marks, illness=self.name)
        lasts = how_long(treatment.duration, table, "the remedy")
        return impose(body, table, new_dose(body, "remedy", "remedy", table.now), [soothing], lasts)


class Operate(Doctoring):
    do: ClassVar[str] = "operate"

    modifier: Annotated[int, bonus_field("Surgeon's Healing modifier")]
    kit: Annotated[bool, Flag("With a healer's kit")] = False

    def attend(self, body: Body, table: Table, bout: Bout) -> Body:
        if bout.operable is None:
            table.note("illness.operable", name=bout.name)
            return body
        dl = bout.operable
        if dl < table.rules.illness.surgery_dl:
            dl = table.rules.illness.surgery_dl
            table.note("illness.surgery", dl=dl)
        bonus = healer(body, table, "healing", self.modifier, self.kit)
        body, done = attempt(body, table, Attempt("illness.operable", "healing", bonus, dl), reaches)
        return recover(body, table, bout, "corrected") if done else body
