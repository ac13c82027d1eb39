"""A goal as a sentence with blanks: what each blank offers, and the goal that they add up to."""

from contextlib import suppress
from functools import cache
from typing import Annotated, Any

from hazards_core.analysis.goal import NAME, Goal, Goals
from hazards_core.analysis.outcomes import lowered
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.games import KINDS, timeline_games
from hazards_core.schema.fields import Quantity, Text
from hazards_core.schema.game import Game
from hazards_core.schema.matchup import Matchup
from hazards_core.schema.names import capital
from hazards_core.schema.records import Record
from hazards_core.schema.scenario import Scenario
from hazards_core.timeline.ordeal import BaseOrdeal

from ..timeline.shelf_index import shelf_index
from ..ui.roster import Roster
from ..ui.store import Store
from ..ui.stored_kinds import game_key

LONGEST_TITLE = 120


class Blanks(Record):
    """All are text, since the hazard and the outcome decide how the rest are read."""

    who: Annotated[str, Text("Who", longest=100)] = ""
    hazard: Annotated[str, Text("Hazard", longest=140)] = ""
    dose: Annotated[str, Text("How much of it", longest=40)] = ""
    outcome: Annotated[str, Text("Outcome", longest=40)] = ""
    at_least: Annotated[str, Text("At least", longest=40)] = ""
    at_most: Annotated[str, Text("At most", longest=40)] = ""
    name: Annotated[str, Text("Name of the goal", longest=NAME.longest)] = ""
    scenario: Annotated[Scenario | None, KINDS] = None  # in place of the first three: a chapter's, or a goal's own
    replaces: Annotated[tuple[Goal, ...], Goals()] = ()  # the goal that this is an edit of


@cache
def _hazards(game: Game) -> dict[str, list[Matchup]]:
    found: dict[str, list[Matchup]] = {}
    for matchup in game.hazards([()]):
        found.setdefault(matchup.hazard, []).append(matchup)
    return found


def _own_characters(store: Store, game: str) -> dict[str, Any]:
    """The reader's party, and the character who follows them between chapters unless that is a sample."""
    if not (timeline := timeline_games().get(game)):
        return {}
    own = {f"{each.name} (your party)": replace(each, id="") for each in Roster(store, game).living()}
    with suppress(InputError):
        who = replace(timeline.character.read(store.get(game_key("character", game)) or timeline.ordinary), id="")
        if who not in (timeline.ordinary, *timeline.samples.values(), *own.values()):
            own[f"{who.name} (yours)" if who.name else "Your character"] = who
    return own


def described(scenario: Scenario, runs_on: bool) -> str:
    """Who meets what, in a line. `runs_on` is whether the outcome looks past the scenario's end."""
    if not isinstance(scenario, BaseOrdeal):
        return ""
    who = ", ".join(each.name for each in scenario.party or [scenario.character] if each.name)
    events = "; ".join(lowered(each.words()) for each in scenario.events[:3]) + "…" * (len(scenario.events) > 3)
    has_end = scenario.until and not (runs_on or scenario.runs_on)
    span = f", over {scenario.book.calendar.duration(scenario.until)}" if has_end else ""
    return f"{who}: {events}{span}" if who else capital(events + span)


class Sentence:
    """The blanks made sense of. A choice that is no longer on offer gives way to the first that is."""

    def __init__(self, blanks: Blanks, game: Game, store: Store) -> None:
        self.blanks, self.dose = blanks, ""
        self.is_given = blanks.scenario is not None
        if blanks.scenario and blanks.scenario.book is not game.book:
            raise InputError(f"This is a goal for {blanks.scenario.book.title}.", "goal.scenario")
        self.scenario = blanks.scenario or self._choose(game, store)
        self.outcomes = {name: lowered(measure.label) for name, measure in self.scenario.measures().items()}
        self.measure = self.scenario.measure(blanks.outcome if blanks.outcome in self.outcomes else None)
        if not self.is_given:
            self._apply_dose()

    def _choose(self, game: Game, store: Store) -> Scenario:
        ours, timeline = _hazards(game), timeline_games().get(game.book.game)
        shelf = shelf_index(store, timeline) if timeline else None
        shelved = {f"{capital(name)} (yours)": name for name in shelf.names} if shelf else {}
        self.hazards = [*ours, *shelved]
        self.hazard = self.blanks.hazard if self.blanks.hazard in self.hazards else self.hazards[0]
        if shelf and self.hazard in shelved:
            matchups = list(game.against_samples(self.hazard, shelf.trial(shelved[self.hazard])))
        else:
            matchups = ours[self.hazard]
        self.matchup = first = matchups[0]  # whose doses serve everyone, so that a change of who changes nothing else
        cast = {each.who: each.scenario for each in matchups}
        if first.scenario.has_one_character:
            own = _own_characters(store, game.book.game)
            cast |= {name: replace(first.scenario, character=who) for name, who in own.items()}
        self.cast = list(cast)
        self.who = self.blanks.who if self.blanks.who in cast else first.who
        return cast[self.who]

    def _apply_dose(self) -> None:
        """A median time looks past the end, so the end is then no blank of the sentence."""
        matchup, dosed = self.matchup, ""
        if matchup.doses:
            field, dose = self.scenario.input(matchup.path).field, matchup.doses[len(matchup.doses) // 2]
            is_asked = not (matchup.is_timed and self.measure.run_on)
            try:
                if is_asked and (typed := self.blanks.dose):
                    dose = field.read(field.as_meant(typed, field.show(dose)) if isinstance(field, Quantity) else typed)
                self.scenario = matchup._replace(scenario=self.scenario).at(dose)
            except InputError as error:
                raise InputError(error.reason, "goal.dose") from None
            if is_asked:
                self.dose, dosed = field.show(dose), matchup.dosed.format(field.show(dose))
        title = f"{self.who} against {lowered(self.hazard)}" if self.who else self.hazard
        self.scenario = replace(self.scenario, title=f"{title} {dosed}"[:LONGEST_TITLE].strip())

    @property
    def example(self) -> str:
        """How to type an end of the range."""
        if self.measure.time:
            return "a time, such as 3 weeks"
        return "a chance, such as 25%" if self.measure.unit == "chance" else f"a number of {self.measure.unit}"

    def goal(self) -> Goal:
        blanks = self.blanks
        try:
            return Goal(blanks.name, self.scenario, self.measure.name, blanks.at_least, blanks.at_most)
        except InputError as error:
            raise error.under("goal") from None
