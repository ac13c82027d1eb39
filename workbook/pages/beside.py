"""How do the same hazards go in Immortal Legacy and in fifth edition?"""

import tomllib
from collections.abc import Sequence
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from random import randrange
from typing import Annotated, Any, ClassVar, NamedTuple

from hazards_core.analysis.variant import NAME
from hazards_core.engine.chance import Chance
from hazards_core.engine.table import Note
from hazards_core.errors import InputError
from hazards_core.games import timeline_game
from hazards_core.immortal_legacy.hazards import fire
from hazards_core.schema.fields import Choice, Height, Text, Whole, count
from hazards_core.schema.game import Game
from hazards_core.schema.lengths import feet
from hazards_core.schema.records import Record, Slot, Tagged
from hazards_core.schema.rulebook import HouseRules, Overlay
from hazards_core.srd import injuries
from hazards_core.timeline.book import TimelineBook
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.outcome import STEADY, Story
from hazards_core.timeline.state import DEAD

from ..games import ui_of
from ..ui.any_game import RulesByGame, extended, for_each_game
from ..ui.challenge import Challenge
from ..ui.charts import DASHES, LINE_TONES, Plot, Series
from ..ui.editor import SEED, SEEDS
from ..ui.effects import Effects, Go
from ..ui.kept_variants import KeptVariants
from ..ui.links import link
from ..ui.page import Page
from ..ui.raw_inputs import GONE
from ..ui.scene import Scene
from ..ui.widget import PageWidget

LEGACY, SRD = "immortal-legacy", "srd"
HEROES = {LEGACY: "veteran", SRD: "hero"}  # the pairing is ours
PEOPLE = {"ordinary": "Ordinary", "hero": "Hero"}
WIDTHS = {"ordinary": 1.75, "hero": 4}  # of their lines, whose dashes tell the games apart
IN_FORCE = "Your house rules"
SLIGHT = 0.02  # two chances that are closer than this are about alike


class Hazard(NamedTuple):
    """An entry of `beside.toml`. The fall is the one with no `seconds`."""

    games: dict[str, dict[str, Any]]
    name: str
    axis: str
    top: int
    after: str
    outcome: str
    compared: str
    seconds: int = 0
    step: int = 1
    counts_collapse: bool = False
    mood: str = "day"
    pose: str = "stand"

    def words(self, amount: int) -> str:
        return count(amount, self.axis.split()[0].lower().removesuffix("s")) if self.seconds else feet(amount)

    def rounds(self, amount: int, side: "Side") -> int:
        """The game's whole rounds that fit the time."""
        return amount * self.seconds // side.book.calendar.round_seconds


HAZARDS = {
    key: Hazard({game: entry.pop(game) for game in HEROES}, **entry)
    for key, entry in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")).items()
}


class Third(Record):
    """A variant, held whole so that a link shows it. One with no name and no rules is the house rules in force."""

    game: ClassVar[str]

    name: Annotated[str, Text("Name", longest=NAME.longest)] = ""
    house_rules: Overlay = ()


def _amount(key: str) -> Whole:
    return Whole(HAZARDS[key].axis, 0, HAZARDS[key].top)


class Inputs(RulesByGame):
    """Each hazard keeps its own amount, under its own key."""

    hazard: Annotated[str, Choice("Hazard", {key: each.name for key, each in HAZARDS.items()})] = "fall"
    fall: Annotated[int, Height("Height")] = 60
    fire: Annotated[int, _amount("fire")] = 30
    hunger: Annotated[int, _amount("hunger")] = 10
    thirst: Annotated[int, _amount("thirst")] = 5
    breath: Annotated[int, _amount("breath")] = 180
    cold: Annotated[int, _amount("cold")] = 8
    heat: Annotated[int, _amount("heat")] = 8
    travel: Annotated[int, _amount("travel")] = 15
    variant: Third | None = None
    who: Annotated[str, Choice("Whose working", PEOPLE)] = "ordinary"
    seed: Annotated[int, SEED] = 1

    @classmethod
    def slots_for(cls, games: Sequence[Game]) -> dict[str, Slot]:
        books = (timeline_game(game).book for game in HEROES)
        kinds: dict[type[Record], str] = {
            extended(Third, {"house_rules": Slot(HouseRules(book), ())}, game=book.game): book.title for book in books
        }
        return super().slots_for(games) | {"variant": Slot(Tagged("Variant", "game", kinds), None)}

    @property
    def amount(self) -> int:
        return int(getattr(self, self.hazard))

    def sides(self) -> list["Side"]:
        """The two games, and any variant. Its own game then goes by the book, which is what a variant departs from."""
        third = self.variant
        sides = [Side(game, () if third and third.game == game else self.rules_of(game)) for game in HEROES]
        if third and (third.name or third.house_rules):
            return [*sides, Side(third.game, third.house_rules, third.name or "The variant")]
        return [*sides, Side(third.game, self.rules_of(third.game), IN_FORCE)] if third else sides


class Side(NamedTuple):
    """A game under some rules. It labels and stamps lines of working, as a page of one game does."""

    game: str
    house_rules: Overlay
    variant: str = ""

    @property
    def book(self) -> TimelineBook[Any]:
        return timeline_game(self.game).book

    @property
    def name(self) -> str:
        return self.variant or self.book.title + (" with house rules" if self.house_rules else "")

    @property
    def within(self) -> str:
        """Its game's name, inside a sentence."""
        return "fifth edition" if self.game == SRD else self.book.title

    @property
    def called(self) -> str:
        """A variant's name, inside a sentence."""
        return IN_FORCE.lower() if self.variant == IN_FORCE else f"“{self.variant}”"

    @property
    def changes(self) -> list[str]:
        book, rules = self.book, self.house_rules
        return [f"{book.name(key)} is {book.show(key, rules)} (the book has {book.show(key, ())})" for key, _ in rules]

    def person(self, who: str) -> Any:
        game = self.book.mechanics
        return game.samples[HEROES[self.game]] if who == "hero" else game.ordinary

    def label(self, rule: str) -> str:
        return self.book.label(rule, self.house_rules)

    def stamp(self, note: Note) -> str:
        time = self.book.calendar.duration(note.time)
        return f"{'Just after' if note.late else 'After'} {time}" if note.time else "At the start"


@lru_cache(maxsize=1024)
def ordeal_of(key: str, side: Side, who: str, amount: int) -> BaseOrdeal:
    """A fall is followed to its end, through any death saves."""
    hazard, book = HAZARDS[key], side.book
    event = hazard.games[side.game]["event"] | ({} if hazard.seconds else {"height": amount})
    kind: type[BaseOrdeal] = book.mechanics.ordeal
    return kind(
        title=f"{hazard.name} in {side.within}",
        character=side.person(who),
        events=(book.events.read(event),),
        until=hazard.rounds(amount, side),
        runs_on=not hazard.seconds,
        house_rules=side.house_rules,
    )


def chances(key: str, side: Side, who: str, amounts: Sequence[int]) -> list[Chance]:
    """Each height is an ordeal of its own, but one run gives the odds at every time."""
    hazard = HAZARDS[key]
    if not hazard.seconds:
        return [ordeal_of(key, side, who, height).odds().dead for height in amounts]
    member = ordeal_of(key, side, who, hazard.top).odds().members[0]
    times = (hazard.rounds(amount, side) for amount in amounts)
    return [
        member.endings(time)[STEADY].opposite if hazard.counts_collapse else member.statuses(time)[DEAD]
        for time in times
    ]


def _leads(first: dict[str, Chance], second: dict[str, Chance]) -> list[bool | None]:
    """For each person, whether the second is the harsher. None if the two are about alike."""
    return [None if abs(second[who] - first[who]) < SLIGHT else second[who] > first[who] for who in PEOPLE]


def verdict(sides: Sequence[Side], odds: Sequence[dict[str, Chance]]) -> str:
    """Which game is the harsher here."""
    ordinary, hero = (None if lead is None else sides[lead].within for lead in _leads(*odds[:2]))
    if ordinary == hero:
        return f"Here {hero} is harsher on both." if hero else "Here the two games come out about alike."
    if ordinary and hero:
        return f"Here {ordinary} is harsher on an ordinary person, and {hero} on a hero."
    whom, other = ("an ordinary person", "a hero") if ordinary else ("a hero", "an ordinary person")
    return f"Here {ordinary or hero} is harsher on {whom}, and they come out about alike for {other}."


def variant_verdict(third: Side, odds: Sequence[dict[str, Chance]]) -> str:
    """How the third line differs from its own game's book."""
    words = {True: "harsher on", False: "gentler on", None: "about the same for"}
    ordinary, hero = (words[lead] for lead in _leads(odds[third.game == SRD], odds[2]))
    how = f"{hero} both" if ordinary == hero else f"{ordinary} an ordinary person, and {hero} a hero"
    return f"Under {third.called}, {third.within} is {how}."


def falls_by_table(hazard: Hazard, side: Side) -> bool:
    return "why_by_table" in hazard.games[side.game] and bool(side.book.under(side.house_rules).fall.table)


def why(hazard: Hazard, side: Side) -> str:
    """How a game goes about it, with the numbers in force."""
    text = hazard.games[side.game]["why_by_table" if falls_by_table(hazard, side) else "why"]
    rules = side.book.under(side.house_rules)
    ordinary, hero = (side.book.mechanics.body_of(side.person(who), rules).hp for who in PEOPLE)
    hp = f"{ordinary} HP for either person" if ordinary == hero else f"{ordinary} HP ({hero} for a hero)"
    return f"In {side.within}, {side.book.fill(text.replace('{hp}', hp), side.house_rules)}."


def is_burning(story: Story) -> bool:
    return not story.body.dead and any(isinstance(each, fire.Burning | injuries.Burning) for each in story.body.timers)


def gap(view: dict[str, Any], who: str) -> float:
    """How much likelier the outcome is in fifth edition."""
    return float(view["odds"][1][who] - view["odds"][0][who])


CHALLENGES = (
    Challenge(
        "hero",
        "Find a fall that is sure to kill a hero in one game, though most live through it in the other.",
        lambda inputs, view: inputs.hazard == "fall" and view["odds"][0]["hero"].certain and gap(view, "hero") < -0.5,
    ),
    Challenge(
        "breath",
        "Keep a hero without air until they are surely dead in one game, and surely alive in the other.",
        lambda inputs, view: inputs.hazard == "breath" and abs(gap(view, "hero")) == 1,
    ),
    Challenge(
        "variant",
        "Add a variant, and find where it moves someone's chance by 25 points or more.",
        lambda inputs, view: (
            inputs.variant
            and any(abs(view["odds"][2][who] - view["odds"][inputs.variant.game == SRD][who]) >= 0.25 for who in PEOPLE)
        ),
    ),
)


class BesideModel(Page[Inputs]):
    slug = "beside"
    shape = for_each_game(Inputs)
    challenges = CHALLENGES
    hurries, keeps = True, True

    def view(self, inputs: Inputs) -> dict[str, Any]:
        key, amount, sides = inputs.hazard, inputs.amount, inputs.sides()
        hazard = HAZARDS[key]
        stops = range(0, hazard.top + 1, hazard.step)
        odds = [{who: chances(key, side, who, [amount])[0] for who in PEOPLE} for side in sides]
        lines = [
            Series(f"{side.name}, {who}", chances(key, side, who, stops), tone, dashes, WIDTHS[who])
            for side, tone, dashes in zip(sides, LINE_TONES, DASHES, strict=False)
            for who in PEOPLE
        ]
        chart = Plot(
            "beside",
            f"{hazard.name}: the chance of {hazard.outcome}",
            hazard.axis,
            "Chance",
            [hazard.words(stop) for stop in stops],
            lines,
            x=stops,
            marker=(amount, hazard.words(amount)),
        )
        both = " and ".join(
            f"{each['ordinary']} in {side.within}{' with house rules' if side.house_rules else ''}"
            for side, each in zip(sides[:2], odds, strict=False)
        )
        heroes = " and ".join(str(each["hero"]) for each in odds[:2])
        third = "".join(
            f" Under {side.called}, {side.within} gives {odds[2]['ordinary']} and, for a hero, {odds[2]['hero']}."
            for side in sides[2:]
        )
        return {
            "headline": f"{hazard.after.format(hazard.words(amount))}, an ordinary person's chance of "
            f"{hazard.outcome} is {both}. A hero's is {heroes}.{third}",
            "hazard": hazard,
            "sides": sides,
            "rows": [(side.name, *each.values()) for side, each in zip(sides, odds, strict=True)],
            "odds": odds,
            "verdict": " ".join([verdict(sides, odds), *(variant_verdict(side, odds) for side in sides[2:])]),
            "why": " ".join(why(hazard, side) for side in sides[:2]),
            "chart": chart,
            "stories": [{who: ordeal_of(key, side, who, amount).play(inputs.seed) for who in PEOPLE} for side in sides],
        }

    def scene(self) -> Scene:
        halves = [
            (side.book.title, [(side.person(who).name, story, is_burning(story)) for who, story in stories.items()])
            for side, stories in zip(self.context["sides"][:2], self.context["stories"], strict=False)
        ]
        told = (f"{title}, {name}: {story.sentence()}" for title, figures in halves for name, story, _ in figures)
        facts = {"hazard": self.context["hazard"], "amount": self.inputs.amount, "halves": halves}
        return Scene("pages/beside_scene.html", "both", " ".join(["One telling.", *told]), facts)

    def rules_of(self, side: Side) -> list[str]:
        hazard = self.context["hazard"]
        table = {"fall.distance": "fall.table"} if falls_by_table(hazard, side) else {}
        return [table.get(rule, rule) for rule in hazard.games[side.game]["rules"]]

    def variants(self, game: str) -> dict[str, tuple[str, dict[str, Any]]]:
        """Those of a game that can be the third line. Each has its words in the list, and its input."""
        found = {"in force": (IN_FORCE, dict[str, Any]())} if self.inputs.rules_of(game) else {}
        kept = [each.write() for each in KeptVariants(self.stored).all() if each.game == game]
        for whose, variants in (("Yours", kept), ("Our sample", ui_of(game).data("variants").get("variants", ()))):
            for each in variants:
                words = f"{whose}: {each['name']}"
                found[words] = words, {"name": each["name"], "house_rules": each.get("house_rules", {})}
        return {f"{game}/{id}": (words, {"game": game, **keys}) for id, (words, keys) in found.items()}

    def offered(self) -> dict[str, dict[str, str]]:
        groups = {timeline_game(game).book.title: self.variants(game) for game in HEROES}
        return {title: {id: words for id, (words, _) in group.items()} for title, group in groups.items() if group}

    def on_variant(self, id: str) -> None:
        if not (found := (self.variants(LEGACY) | self.variants(SRD)).get(id)):
            raise InputError(GONE)
        self.entered.put("variant", deepcopy(found[1]))

    def on_send(self, chapter: str, place: int) -> Effects:
        """One side's ordeal, for the person whose working is shown."""
        from ..ui.bench_question import bench_link  # here, so that the page opens without the designer's tools

        inputs = self.inputs
        if not (side := dict(enumerate(inputs.sides())).get(place)):
            raise InputError(GONE)
        ordeal = ordeal_of(inputs.hazard, side, inputs.who, inputs.amount)
        yield Go(bench_link(ordeal) if chapter == "bench" else link("ordeal", ordeal))

    def on_reroll(self) -> None:
        self.entered.put("seed", randrange(SEEDS))


class BesidePage(PageWidget):
    model = BesideModel
