"""Immortal Legacy's kinds of puzzle. Their people, heights and doses are our own samples."""

from random import Random
from typing import Any, ClassVar

from hazards_core.engine.table import CHOSEN, Face, Request
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.body import Table
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.checks import chance_to_pass, modifier
from hazards_core.immortal_legacy.hazards.poison import Poisoned
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import DAY, HOUR, duration
from hazards_core.immortal_legacy.track import penalty, stage
from hazards_core.schema.fields import count, signed
from hazards_core.schema.lengths import feet
from hazards_core.schema.rulebook import Overlay
from hazards_core.timeline.dilemmas import Move
from hazards_core.timeline.points import UNSPENT

from ..learning.puzzles import Puzzle
from ..ui.scene import Scene
from .playback import Playback, in_round
from .staging import scene_of

HIGHEST_TOTAL, HOPELESS = 200, "no Guard total can save you"
DIRE = 3  # the Death Marks at which a hoarder gives in
FALL, MARKS = (
    ("fall.gymnastics", "fall.guard", "fall.distance", "hp.zero"),
    ("track.stages", "marks.hold", "marks.fatal"),
)
NAMES = ("Shepherd", "Pilgrim", "Tinker", "Courier", "Trapper", "Miner", "Herbalist", "Drover")


def _begin(random: Random, house_rules: Overlay, until: int, fate: int = 0, hurt: float = 0) -> Ordeal:
    """An ordeal for someone made up, who has lost up to the share `hurt` of their HP."""
    scores: dict[str, Any] = {key: random.randint(3, 6) for key in ("endurance", "agility")}
    scores |= {key: random.randint(0, 5) for key in ("stamina", "vitality", "guard", "gymnastics")}
    who, rules = Character(name=random.choice(NAMES), **scores), BOOK.under(house_rules)
    hp = who.full_hp(rules) - random.randint(0, int(hurt * who.full_hp(rules)))
    who = replace(who, hp=hp, fate=fate, spend_fate="best").fitted(rules)
    return Ordeal(character=who, until=until, house_rules=house_rules)


def _checks(ahead: list[Request]) -> str:
    if not ahead:
        return "no check"
    first, last = ahead[0].target, ahead[-1].target
    return f"{count(len(ahead), 'check')}, " + (f"at DL {first}" if first == last else f"from DL {first} up to {last}")


class LegacyPuzzle(Puzzle):
    """The first event of its ordeal is the one that the scene shows."""

    @property
    def event(self) -> Any:
        return self.dilemma.ordeal.events[0]

    @property
    def table(self) -> Table:
        return Table(self.rules, self.who)

    def playback(self) -> Playback:
        return Playback(self.dilemma.sitting().story(0), self.who, in_round, None)

    def scene(self) -> Scene:
        return scene_of(self.event, self.playback(), self.dilemma.ordeal.until)

    def drawn_with(self, **facts: Any) -> Scene:
        scene = LegacyPuzzle.scene(self)
        return scene._replace(facts=scene.facts | facts)

    def condition(self) -> list[str]:
        body = self.dilemma.body
        marks = [count(len(body.marks), "Death Mark")] if body.marks else []
        worn = [f"{signed(-lost)} to checks"] if (lost := penalty(body, self.rules)) else []
        return [f"{body.hp} HP", *marks, *worn, f"{body.fate or 'No'} Fate"]

    def passes(self, bonus: int = 0) -> str:
        """The chance of passing the check at hand."""
        check = self.dilemma.request
        return str(chance_to_pass(self.rules, check.modifier + bonus, check.target or 0))

    def what_a_point_buys(self) -> str:
        if not self.dilemma.seen:
            boost = self.rules.fate.before
            return f"Your chance to pass is {self.passes()}, or {self.passes(boost)} with {boost} added first."
        if "after" in self.dilemma.decision.options:
            return f"Adding {self.rules.fate.after} makes it a sure pass."
        return f"Adding {self.rules.fate.after} is not enough, and a new roll's chance to pass is {self.passes()}."

    def guard_needed(self, gymnastics: int) -> str:
        """What Guard must do for someone to live through the fall, after a total for Gymnastics."""
        for total in range(HIGHEST_TOTAL):
            fall = replace(self.event, gymnastics_total=gymnastics, guard_total=total)
            if not fall.happen(self.dilemma.body, self.table).dead:
                return f"you need a Guard total of {total}" if total else "you live whatever Guard rolls"
        return HOPELESS

    def example_total(self, boost: int = 0) -> int:
        """That of a middling Gymnastics roll, or if that leaves no hope with `boost`, of the least that leaves some."""
        rolls = sorted(self.dilemma.ordeal.book.mechanics.die(self.rules).dice.odds)
        bonus = modifier(self.dilemma.body, self.table, "gymnastics")
        totals = [int(roll) + bonus for roll in rolls[(len(rolls) - 1) // 2 :]]
        return next((total for total in totals if self.guard_needed(total + boost) != HOPELESS), totals[-1])


class Landing(LegacyPuzzle):
    title, habit = "One point, two rolls", "add a bonus to the first roll that can use it"
    skills, cites = ("gymnastics", "guard"), ("fate.spend", *FALL)

    @classmethod
    def draw(cls, random: Random, house_rules: Overlay) -> Ordeal:
        return _begin(random, house_rules, 0, fate=1, hurt=0.5).then("fall", height=5 * random.randint(9, 17))

    def fits(self) -> bool:
        return not self.dilemma.dice and self.obvious.option in ("before", "after")

    @property
    def obvious(self) -> Move:
        return self.moves[1]

    def story(self) -> str:
        asked = "This is your Gymnastics roll" if self.dilemma.seen else "You are about to roll Gymnastics"
        return (
            f"You fall {feet(self.event.height)} onto hard ground. {asked}. Guard comes next, and trades stages for "
            "the least damage. Spend your Fate point now, or keep it?"
        )

    def why(self) -> str:
        seen, fate = self.dilemma.seen, self.rules.fate
        total, boost = (seen.total, fate.after) if seen else (self.example_total(fate.before), fate.before)
        return (
            f"{'With this' if seen else 'With, say, a'} Gymnastics total of {total}, {self.guard_needed(total)}, "
            f"and the point is still in hand. With {total + boost}, {self.guard_needed(total + boost)}, and it is gone."
        )


class Trade(LegacyPuzzle):
    title, habit = "A fall into the cold", "trade stages for the least damage"
    skills, cites = ("gymnastics", "guard", "stamina"), (*FALL, "drain.exposed", *MARKS)

    @classmethod
    def draw(cls, random: Random, house_rules: Overlay) -> Ordeal:
        ordeal = _begin(random, house_rules, random.randint(6, 8) * HOUR, hurt=0.3)
        ordeal = ordeal.then("fall", height=5 * random.randint(6, 12), guard="best")
        return ordeal.then("start", what="exposed", clothed=True)

    def fits(self) -> bool:
        """With only one way to live, there is nothing to weigh."""
        return sum(move.lives.possible for move in self.moves) > 1

    def scene(self) -> Scene:
        return self.drawn_with(mood="snow")

    def story(self) -> str:
        told = {key: value for note in self.dilemma.sitting().notes_of(0) for key, value in note.facts.items()}
        return (
            f"You fall {feet(self.event.height)}, and Gymnastics leaves {feet(told['left'])}. "
            f"Each stage that you trade takes off {feet(self.rules.fall.guard_feet)}, "
            f"up to {feet(told['cap'])} in all. Then come {duration(self.dilemma.ordeal.until)} of cold, "
            f"in clothes worth {signed(self.rules.clothing.bonus)}: {_checks(self.dilemma.ahead())}."
        )

    def _lands(self, move: Move) -> str:
        body = self.dilemma.position(move).sitting().players[0].past[1][1]
        if body.dead:
            return f"With “{move.words}”, the fall kills you."
        lost = penalty(body, self.rules)
        checks = f"{signed(-lost)} on every check" if lost else "no penalty"
        return f"“{move.words}” leaves you {body.hp} HP, and {checks}."

    def why(self) -> str:
        place = self.moves.index(self.best)
        near = self.moves[max(0, place - 1) : place + 2]
        moral = "You need enough HP to live through the fall. After that the penalty counts, as the cold takes no HP."
        return " ".join([*map(self._lands, near), moral])


class Dose(LegacyPuzzle):
    title, habit = "A dose of poison", "roll first, and spend a point on any failure"
    skills, cites = ("vitality",), ("fate.spend", "poison.dose", "poison.rounds", "hp.zero")

    @classmethod
    def draw(cls, random: Random, house_rules: Overlay) -> Ordeal:
        rounds, level = random.randint(4, 7), random.randint(3, 5)
        ordeal = _begin(random, house_rules, rounds, fate=random.randint(1, 2), hurt=0.4)
        dl = ordeal.character.modifier("vitality") + random.randint(6, 15)
        return ordeal.then("poison", level=level, dl=dl, duration=duration(rounds))

    def fits(self) -> bool:
        return self.rounds_after > 1 and not (
            self.best.lives.certain or (self.dilemma.seen and self.dilemma.seen.passed)
        )

    def scene(self) -> Scene:
        """Its calendar has the rounds of a dose that has yet to take hold."""
        if self.dilemma.body.each(Poisoned):
            return super().scene()
        return self.drawn_with(cells=self.playback().cells(1, self.dilemma.ordeal.until))

    @property
    def rounds_after(self) -> int:
        """Those that follow the check at hand, if the dose takes hold."""
        return self.dilemma.ordeal.until - self.dilemma.time

    def story(self) -> str:
        dose, seen, rounds = self.event, self.dilemma.seen, count(self.rounds_after, "round")
        each = f"roll Vitality against DL {dose.dl}, or lose {dose.damage(self.rules)} HP"
        if self.dilemma.body.each(Poisoned):
            now = "You have failed this round's check" if seen else "This round's check is due"
            return f"You are poisoned. Each round, {each}. {now}, with {rounds} after it."
        now = "You have failed the check" if seen else f"You are about to roll against DL {dose.dl}"
        first = " The first round allows no check." if self.rules.rulings.poison_first_round == "automatic" else ""
        return f"{now} to resist a poison. If it takes hold, then in each of {rounds} you {each}.{first}"

    def why(self) -> str:
        body = self.dilemma.body
        spare = body.hp // self.event.damage(self.rules)
        if body.each(Poisoned):
            left = f"Of the {count(self.rounds_after + 1, 'round')} left, this one included"
        else:
            left = f"Passing ends the matter, while a later pass saves one round. Of its {self.rounds_after} rounds"
        return f"{self.what_a_point_buys()} {left}, you can live through the damage of {spare or 'none'}."


class Hunger(LegacyPuzzle):
    title, habit = "Now or later", "spend a point on any failure"
    skills = ("stamina",)
    cites: ClassVar[tuple[str, ...]] = ("fate.spend", "drain.starving", *MARKS)

    @classmethod
    def draw(cls, random: Random, house_rules: Overlay) -> Ordeal:
        ordeal = _begin(random, house_rules, 0, fate=random.randint(1, 3))
        days = ordeal.character.modifier("stamina") + random.randint(4, 5)
        return replace(ordeal, until=days * DAY).then("start", what="starving")

    def fits(self) -> bool:
        return bool(self.dilemma.seen and not self.dilemma.seen.passed)

    @property
    def help_comes(self) -> str:
        return f"help comes as day {self.dilemma.ordeal.until // DAY} ends"

    def story(self) -> str:
        return self.fill(
            f"You have no food, and {self.help_comes}. You have failed the check of day "
            f"{self.dilemma.time // DAY + 1}, which will cost {{starving.lethal}} if it stands. "
            f"Still to come: {_checks(self.dilemma.ahead()[1:])}."
        )

    def why(self) -> str:
        spare = count(self.rules.knockout.fatal_marks - 1 - len(self.dilemma.body.marks), "more Death Mark")
        kept = f"kept: on a later check it can also add {self.rules.fate.before} before the roll"
        return (
            f"{self.what_a_point_buys()} You can live through {spare}, and each stage takes "
            f"{self.rules.knockout.penalty_per_stage} off the checks after it. Here the point is worth more "
            f"{kept if self.best.option == UNSPENT else 'now than kept'}."
        )


class LastMeal(Hunger):
    title, habit = "The last meal", f"save the meal until you have {DIRE} Death Marks"
    cites = ("drain.starving", "drain.relief", "drain.again", *MARKS)
    WAIT, EAT = "Save it", "Eat it now"

    @classmethod
    def draw(cls, random: Random, house_rules: Overlay) -> Ordeal:
        ordeal = _begin(random, house_rules, 0)
        days = ordeal.character.modifier("stamina") + random.randint(4, 8)
        eat = {"name": cls.EAT, "most": 1, "events": [{"do": "relieve", "what": "starving", "unaided": True}]}
        ordeal = replace(ordeal, until=days * DAY).then("start", what="starving")
        return ordeal.then("choose", at="1 day", repeat="1 day", options=[{"name": cls.WAIT}, eat])

    def fits(self) -> bool:
        return all(move.lives.possible for move in self.moves)

    @property
    def obvious(self) -> Move:
        return self.moves[len(self.dilemma.body.marks) >= DIRE]

    def scene(self) -> Scene:
        return self.drawn_with(lacks={"starving": False, "dehydrated": False})

    def story(self) -> str:
        return (
            f"It is the end of day {self.dilemma.time // DAY}, and {self.help_comes}. "
            "You have one meal, which you can eat as any day ends, if you are conscious. "
            f"Without it, hunger brings {_checks(self.dilemma.ahead())}."
        )

    def why(self) -> str:
        room = self.rules.knockout.stages - stage(self.dilemma.body, self.rules)
        fed = _checks(self.dilemma.ahead(Face(2, CHOSEN)))
        return (
            f"A meal lifts up to {count(self.rules.recovery.marks_on_relief, 'Death Mark')} whenever you eat it. "
            f"Eaten now, it leaves {fed}. Waiting shortens that stretch, but {count(room, 'more failure')} would "
            "knock you out with the meal uneaten."
        )


class Stairs(LegacyPuzzle):
    title, habit = "Jump, or take the stairs", "take the stairs"
    skills, cites = ("gymnastics", "guard"), FALL

    @classmethod
    def draw(cls, random: Random, house_rules: Overlay) -> Ordeal:
        ordeal = _begin(random, house_rules, 0, hurt=0.5)
        dl, rocks = ordeal.character.modifier("guard") + random.randint(4, 9), random.randint(6, 16)
        flight = {"do": "check", "skill": "guard", "dl": dl, "on_failure": [{"do": "hurt", "damage": rocks}]}
        stairs = {"name": "Take the stairs", "events": [flight] * random.randint(3, 4)}
        jump = {"name": "Jump", "events": [{"do": "fall", "height": 5 * random.randint(7, 13)}]}
        return ordeal.then("choose", options=[stairs, jump])

    @property
    def event(self) -> Any:
        return super().event.options[1].events[0]

    @property
    def flights(self) -> Any:
        return super().event.options[0].events

    def fits(self) -> bool:
        return all(move.lives.possible and not move.lives.certain for move in self.moves)

    def scene(self) -> Scene:
        return self.drawn_with(flights=len(self.flights))

    def story(self) -> str:
        flight = self.flights[0]
        return (
            f"The ledge is giving way, {feet(self.event.height)} above hard ground. Rocks rain on the stairs: "
            f"on each of {len(self.flights)} flights, roll Guard against DL {flight.dl} or lose "
            f"{flight.on_failure[0].damage} HP. If you jump, Guard trades stages for the least damage."
        )

    def why(self) -> str:
        flight, body, total = self.flights[0], self.dilemma.body, self.example_total()
        fails = chance_to_pass(self.rules, modifier(body, self.table, "guard"), flight.dl).opposite
        fatal = count(body.hp // flight.on_failure[0].damage + 1, "failure")
        return (
            f"Your chance to fail on a flight is {fails}, and {fatal} in the {len(self.flights)} would kill. "
            f"If you jump, then with, say, a Gymnastics total of {total}, {self.guard_needed(total)}."
        )


KINDS: dict[str, type[Puzzle]] = {
    "landing": Landing,
    "trade": Trade,
    "poison": Dose,
    "hunger": Hunger,
    "meal": LastMeal,
    "stairs": Stairs,
}
