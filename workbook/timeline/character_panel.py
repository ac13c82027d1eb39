"""The panel in which a reader picks or edits a character."""

from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from hazards_core.engine.values import replace
from hazards_core.games import timeline_game
from hazards_core.schema.fields import signed
from hazards_core.timeline.game import TimelineGame

from ..games import GameUI, ui_of
from ..ui.effects import Effects, OfferUndo, Say
from ..ui.forms import Form
from ..ui.render import macros
from ..ui.stored_kinds import game_key
from .party import Parties


@dataclass
class CharacterPanel(Parties):
    """For a character of the game that the page is showing."""

    skills: tuple[str, ...] | None = None  # those that matter here, if not the ones that the game gives this chapter
    at: str = "character"

    @property
    def path(self) -> str:
        """Of the character, in the page's inputs."""
        return self.at

    @property
    def game(self) -> TimelineGame:
        assert self.page.book
        return timeline_game(self.page.book.game)

    @property
    def ui(self) -> GameUI:
        return ui_of(self.game.book.game)

    @property
    def key(self) -> str:
        """Where the browser keeps the character that follows the reader."""
        return game_key("character", self.game.book.game)

    @property
    def shown_skills(self) -> tuple[str, ...]:
        return self.ui.skills_in(self.page.slug) if self.skills is None else self.skills

    def own(self) -> dict[str, Any]:
        return dict(self.stored.get(self.key) or self.game.ordinary.write())

    def aside(self, who: Any, rules: Any) -> str:
        skills = [f"{skill.capitalize()} {signed(who.modifier(skill))}" for skill in self.shown_skills]
        return " · ".join(self.ui.character_aside(who, rules, skills))

    def html(self, form: Form, who: Any, rules: Any) -> Markup:
        return macros("timeline/parts.html").character(self.page, form, who, rules)

    def on_member(self, name: str) -> Effects:
        known = [each.write() for each in (*self.game.samples.values(), *self.living())]
        if self.entered.get(self.path) not in known:
            yield OfferUndo(f"What you had was replaced by {name}.")
        self.entered.put(self.path, self.member(name).write())

    def on_sample(self, name: str) -> Effects:
        samples = [each.write() for each in self.game.samples.values()]
        return self.page.edits.replace_own(self.path, self.game.samples[name].write(), samples)

    def on_make_whole(self) -> Effects:
        whole = self.game.character.read(self.entered.get(self.path, {})).unhurt()
        self.entered.put(self.path, replace(whole, id="").write())
        yield OfferUndo("Nothing is wrong with them now.")

    def on_enlist(self) -> Effects:
        self.roster.put(self.roster.party().plus(self.game.character.read(self.entered.get(self.path, {}))))
        yield Say("They are in your party.")

    def before_set(self, path: str, typed: Any) -> None:
        """A member who is edited here becomes a character to try things on, and the party's own is left alone."""
        if path.startswith(f"{self.path}."):
            self.entered.put(f"{self.path}.id", None)

    def before_act(self, action: str, args: tuple[Any, ...]) -> None:
        if action != "member" and args and isinstance(args[0], str):
            self.before_set(args[0], None)
