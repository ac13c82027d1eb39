"""The panel in which a reader picks or edits a character."""

from dataclasses import dataclass
from typing import Any, ClassVar

from markupsafe import Markup

from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.character import RACES, SKILLS, Character
from hazards_core.immortal_legacy.samples import CHARACTERS
from hazards_core.schema.fields import count

from ..timeline.party import Parties
from ..ui.effects import Effects, OfferUndo, Say
from ..ui.forms import Form
from ..ui.render import macros


@dataclass
class CharacterPanel(Parties):
    skills: tuple[str, ...] = ("stamina",)  # those that matter here, shown first
    path: str = "character"
    races: ClassVar = RACES
    samples: ClassVar = CHARACTERS

    def scores(self) -> list[str]:
        return [*dict.fromkeys(key for skill in self.skills for key in (SKILLS[skill], skill))]

    def hurts(self, who: Character) -> list[str]:
        """What is wrong with a character as they begin, other than lost HP."""
        stages = [count(who.stages, "tiring stage")] if who.stages else []
        return [*stages, *(each.words() for each in (*who.marks, *who.afflictions))]

    def html(self, form: Form, who: Character, rules: Any) -> Markup:
        return macros("immortal_legacy/parts.html").character(self.page, form, who, rules)

    def on_member(self, name: str) -> Effects:
        known = [each.write() for each in (*CHARACTERS.values(), *self.living())]
        if self.entered.get(self.path) not in known:
            yield OfferUndo(f"What you had was replaced by {name}.")
        self.entered.put(self.path, self.member(name).write())

    def on_sample(self, name: str) -> Effects:
        samples = [each.write() for each in CHARACTERS.values()]
        return self.page.edits.replace_own(self.path, CHARACTERS[name].write(), samples)

    def on_make_whole(self) -> Effects:
        whole = Character.read(self.entered.get(self.path, {})).unhurt()
        self.entered.put(self.path, replace(whole, id="").write())
        yield OfferUndo("Nothing is wrong with them now.")

    def on_enlist(self) -> Effects:
        self.roster.put(self.roster.party().plus(Character.read(self.entered.get(self.path, {}))))
        yield Say("They are in your party.")

    def before_set(self, path: str, typed: Any) -> None:
        """A member who is edited here becomes a character to try things on, and the party's own is left alone."""
        if path.startswith(f"{self.path}."):
            self.entered.put(f"{self.path}.id", None)

    def before_act(self, action: str, args: tuple[Any, ...]) -> None:
        if action != "member" and args and isinstance(args[0], str):
            self.before_set(args[0], None)
