"""Immortal Legacy's part of an edition: its examples, its lookup tables, and where a rule reads otherwise."""

from collections.abc import Iterator
from typing import Any, ClassVar

from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.body import Body
from hazards_core.immortal_legacy.body import Table as GM
from hazards_core.immortal_legacy.character import LARGEST, SMALLEST, Character
from hazards_core.immortal_legacy.hazards.bleeding import Staunch, Wound
from hazards_core.immortal_legacy.hazards.blows import Check
from hazards_core.immortal_legacy.hazards.concoctions import Antidote, Medication
from hazards_core.immortal_legacy.hazards.drain_records import DRAINS
from hazards_core.immortal_legacy.hazards.drains import Start, Stop, grace_of, rule_of
from hazards_core.immortal_legacy.hazards.falling import Fall, impact
from hazards_core.immortal_legacy.hazards.fire import Extinguish, Ignite, ap_to_put_out, engulfed
from hazards_core.immortal_legacy.hazards.illness import Illness
from hazards_core.immortal_legacy.hazards.poison import Poison
from hazards_core.immortal_legacy.quantities import DAY, LONGEST, duration
from hazards_core.immortal_legacy.samples import CONCOCTIONS, FARMER, ILLNESSES, POISONS, SYMBIOTES, VETERAN
from hazards_core.immortal_legacy.track import penalty, status
from hazards_core.schema.fields import count, signed
from hazards_core.schema.lengths import feet
from hazards_core.schema.names import capital, same, uncapital
from hazards_core.schema.rulebook import Rule
from hazards_core.timeline.shelf import BaseShelf, Thing

from ..edition.document import Table
from ..edition.examples import Sample
from ..edition.parts import DEAD, OUT, EditionParts, Extra

RENAMED = {"fate.plan": "Spending Fate", "exposed.grace": "Time in the open"}
BENCHMARKS = ("Anyone", "The average", "An athlete", "A record holder")
EFFORTS = {
    "Long efforts: time until out": ("marching", "jogging", "ritual"),
    "Short efforts: time until out": ("sprinting", "carrying"),
}
SIZES = range(-2, 3)
DROPS = (*range(5, 31, 5), *range(40, 61, 10), 80, 100)
HEIGHTS = (*range(20, 81, 10), 100, 120)
UNBURNT = 10**9  # HP, so that a fire's table has all of its rounds
BEYOND_ANYONE = 10**4  # a DL


class LegacyEdition(EditionParts):
    left_out: ClassVar = ("disease.outbreak", "fall.table")
    sentences: ClassVar = {**EditionParts.sentences, "fate.plan": 1, "stock.shared": 2, "effects.timed": 2}
    titles: ClassVar = {"ordeal": "Fate, supplies and timing", "own": "New hazards and afflictions"}
    someone = f"The {FARMER.name}"
    tabled: ClassVar = ("body.hp_by_size", "check.benchmarks", "fall.table", "suffocating.grace")

    def rules(self) -> Iterator[Rule]:
        """Some numbers change a rule's shape, and not only a figure in it."""
        values = self.values
        for rule in super().rules():
            text, numbers, what = rule.text, rule.numbers, rule.id.removeprefix("drain.")
            if what in DRAINS and not getattr(values, what).step:
                text = text.replace(f"at {{{what}.step}} higher", "at the same DL")
            if what == "suffocating" and values.suffocating.grace:
                text, numbers = text.replace("Once", "{suffocating.grace} after"), (*numbers, "suffocating.grace")
            if rule.id == "exposed.grace":
                text = f"You have {'{exposed.grace} of' if values.exposed.grace else 'no'} safe time in the open."
            if rule.id == "fall.distance" and values.fall.table:
                text = (
                    "What remains deals crushing damage, by the highest row that it reaches in the table of distances."
                )
                numbers = ("fall.table", *numbers)
            yield rule._replace(name=RENAMED.get(rule.id, rule.name), text=text, numbers=numbers)
            if rule.id == "drain.labor":  # its one number is ours, so the game's rule cannot hold it
                text = "If the GM does not say by how much, the DL of labor rises by {labor.step} each time."
                label = self.book.numbers["labor.step"].label
                yield rule._replace(name="Labor's rise", text=text, numbers=("labor.step",), label=label)

    def stat_line(self, affliction: Any) -> str:
        line = super().stat_line(affliction)
        if not isinstance(affliction, Illness):
            return line
        if remedy := affliction.treatable:
            line += f" Its remedy lifts the penalty of {count(remedy.marks, 'mark')} for {duration(remedy.duration)}."
        return f"Illness; {uncapital(line)}"

    def meeting(self, thing: Thing, shelf: BaseShelf) -> Sample:
        """A cure is shown on what it cures: a thing from the shelf, one of our samples, or else a stand-in."""
        if not isinstance(thing, Medication | Antidote):
            return super().meeting(thing, shelf)
        name, known = thing.name, [*shelf.afflictions, *ILLNESSES.values(), *POISONS.values()]
        stand_in: Illness | Poison
        if isinstance(thing, Medication):
            stand_in = Illness(name=str(name), dl=14, severity=2)
            cure: Any = replace(thing, repeat=thing.every, times=thing.doses)
            until = min(LONGEST, thing.every * (thing.doses - 1))
        else:
            stand_in = Poison(name=name[0] if name else "poison", level=2, dl=14, duration=6)
            cure, until = replace(thing, at=2), 2
        ill = next((it for it in known if type(it) is type(stand_in) and same(it.name, stand_in.name)), stand_in)
        opening = f"The Farmer meets {uncapital(ill.stat_line(self.values))}, and then takes this."
        ordeal = self.ordeal(ill, cure, until=until)
        return Sample(capital(thing.heading()), opening, ordeal, ["poison.levels"], says="is cured")

    def extras(self, topic: str) -> Iterator[Extra]:
        if drains := [what for what in DRAINS if self.book.rules[rule_of(what)].page == topic]:
            yield from self._drains(drains)
        topics = {
            "basics": self._basics,
            "falling": self._falling,
            "fire": self._fire,
            "bleeding": self._bleeding,
            "suffocation": self._breath,
            "illness": self._illness,
            "disease": self._disease,
            "poison": self._poison,
            "concoctions": self._concoctions,
            "symbiotes": self._symbiotes,
            "ordeal": self._fate,
        }
        yield from topics[topic]() if topic in topics else ()

    def _source(self, key: str) -> str:
        return "A house rule." if key in dict(self.house) else ""

    def _basics(self) -> Iterator[Extra]:
        values = self.values
        check = Check(skill="stamina", dl=14, repeat=1, times=3, failure="stage")
        opening = f"The Farmer rolls Stamina {check.times} times at DL {check.dl}. Each failure costs a stage."
        yield Sample("Down the track", opening, self.ordeal(check, until=2), ["track.stages"])
        dls = list(zip(BENCHMARKS, map(str, values.check.benchmarks), strict=True))
        yield Table("Setting a DL", ["A task for", "DL"], dls, self._source("check.benchmarks"))
        yield self.passing(range(10, 31, 5))
        bodies = (Body(hp=1, tiring=stage) for stage in range(1, values.knockout.stages + 1))
        stages = ([str(it.tiring), signed(-penalty(it, values)), status(it, values)] for it in bodies)
        yield Table("The Knockout Track", ["Stage", "To every check", "You are"], stages)
        sizes = [(_size(size), str(Character(size=size).full_hp(values))) for size in range(SMALLEST, LARGEST + 1)]
        half = -(-len(sizes) // 2)
        rows = [(*left, *right) for left, right in zip(sizes[:half], [*sizes[half:], ("", "")], strict=False)]
        yield Table("HP by Size", ["Size", "HP"] * 2, rows, self._source("body.hp_by_size"))
        cast = self.cast()
        body = [
            ["Size", *(_size(who.size) for who in self.samples)],
            ["HP", *(str(who.full_hp(values)) for who in self.samples)],
            ["Endurance", *(str(who.endurance) for who in self.samples)],
        ]
        note = "Beside each skill is all that they add to its checks, while unhurt."
        yield cast._replace(heads=["Score", *cast.heads[1:]], rows=[*body, *cast.rows], note=note)

    def _falling(self) -> Iterator[Extra]:
        fall, numbers = Fall(height=40), self.values.fall
        opening = f"The Farmer falls {feet(fall.height)} onto hard ground."
        yield Sample("A fall", opening, self.ordeal(fall), ["track.stages", "hp.zero"])
        if numbers.table:
            rows = [(feet(height), str(damage)) for height, damage in numbers.table]
            yield Table(
                "The table of distances", ["At least", "Damage"], rows, "A house rule. A shorter drop deals none."
            )
        yield Table(
            "Damage on hard ground",
            ["Drop left", *(f"Size {_size(size)}" for size in SIZES)],
            ([feet(drop), *(str(impact(drop, size, False, numbers)) for size in SIZES)] for drop in DROPS),
            "Steps 3 and 4 together, for the drop that Gymnastics and Guard have left.",
        )
        falls = {feet(height): self.ordeal(Fall(height=height)) for height in HEIGHTS}
        yield self.living("Living through a fall", "Height", falls, "The chance to live, on hard ground, with no Fate.")

    def _fire(self) -> Iterator[Extra]:
        out = Extinguish(at=3)
        opening = f"The Farmer catches fire, and burns for {duration(out.at)} before putting it out."
        yield Sample("Alight", opening, self.ordeal(Ignite(), out, until=out.at))
        story = self.ordeal(Ignite(), until=8, who=Character(max_hp=UNBURNT)).play()
        rates = [note.facts["damage"] for note in story.log if note.rule == "fire.spread"]
        rows = (
            [
                *map(str, (at, rate, sum(rates[:at]))),
                "engulfed" if engulfed(rate, self.values) else "partly aflame",
                str(ap_to_put_out(rate, self.values)),
            ]
            for at, rate in enumerate(rates, 1)
        )
        yield Table("A fire, round by round", ["Round", "Damage", "In all", "You are", "AP to end it"], rows)
        yield self.lasting("Fire", self.ordeal(Ignite()))

    def _bleeding(self) -> Iterator[Extra]:
        wound, pressure = Wound(count=3), Staunch(at=1, modifier=6, repeat=1, times=2)
        opening = (
            f"The Farmer takes {wound.count} bleeding wounds. "
            f"A friend with Healing {signed(pressure.modifier or 0)} presses on them for {pressure.times} rounds."
        )
        yield Sample("Pressure", opening, self.ordeal(wound, pressure, until=2), ["bleeding.pressure"])
        wounded = {count(wounds, "wound"): (self.ordeal(Wound(count=wounds)), DEAD) for wounds in (1, 2, 4)}
        yield self.medians("Time to bleed to death", wounded)

    def _drains(self, drains: list[str]) -> Iterator[Extra]:
        first = drains[0]
        if checks := self._checks(first, FARMER, 4):
            end, cause = min(LONGEST, checks[-1].time + getattr(self.values, first).interval), DRAINS[first]
            ordeal = self.ordeal(Start(what=first), Stop(what=first, at=end), until=end)
            opening = f"The Farmer faces {cause} for {duration(end)}."
            yield Sample(self.book.groups[first], opening, ordeal, ["drain.relief", "marks.hold", "track.stages"])
        names, ordeals = self.book.groups, {what: self.ordeal(Start(what=what)) for what in drains}
        if len(drains) <= 2:
            for what in drains:
                yield from (self._schedule(what, 8), self.lasting(names[what], ordeals[what]))
            return
        yield from (self._schedule(what, 5) for what in drains)
        for title, efforts in EFFORTS.items():
            yield self.medians(title, {names[what]: (ordeals[what], OUT) for what in efforts})

    def _checks(self, what: str, who: Character, most: int) -> list[Any]:
        """Those of someone who passes them all, however hard they are."""
        tireless = self.ordeal(Start(what=what, bonus=BEYOND_ANYONE), until=LONGEST, who=who)
        return list(tireless.checks_ahead(most))

    def _schedule(self, what: str, most: int) -> Table:
        def chance(who: Character, dl: int) -> str:
            return str(self.game.chance_to_pass(self.values, who.modifier("stamina"), dl))

        # With no Endurance there is no held breath, so the times count from the end of anyone's.
        checks = enumerate(self._checks(what, Character(endurance=0), most), 1)
        rows = (
            [
                str(at),
                duration(it.time) if it.time else "at once",
                str(it.dl),
                chance(FARMER, it.dl),
                chance(VETERAN, it.dl),
            ]
            for at, it in checks
        )
        since = "Times count from when your breath is gone. " if what == "suffocating" else ""
        heads = ["Check", "After", "DL", FARMER.name, VETERAN.name]
        return Table(
            f"{self.book.groups[what]}: the checks",
            heads,
            rows,
            f"{since}With each one's chance to pass, while unhurt.",
        )

    def _breath(self) -> Iterator[Extra]:
        numbers = replace(self.values.suffocating, grace=0)

        def held(endurance: int, strenuous: bool) -> str:
            return duration(
                grace_of("suffocating", numbers, strenuous, GM(self.values, Character(endurance=endurance)))
            )

        rows = ([str(score), held(score, False), held(score, True)] for score in (1, 2, 4, 6, 8, 10))
        yield Table("Held breath", ["Endurance", "Calm", "Swimming or fighting"], rows)

    def _met(self, thing: Any, until: int, *shows: str) -> Sample:
        opening = f"The Farmer meets {uncapital(thing.stat_line(self.values))}."
        return Sample(capital(thing.heading()), opening, self.ordeal(thing, until=until), shows)

    def _illness(self) -> Iterator[Extra]:
        fever = replace(ILLNESSES["marsh fever"], curable=None, treatable=None, transmission=(), immunity=None)
        yield self._met(fever, 4 * DAY, "illness.fightable", "illness.progressive")

        def marks(severity: int) -> str:
            caught = self.ordeal(Illness(name="it", dl=BEYOND_ANYONE, severity=severity)).play(0).body
            return "enough to kill" if caught.dead else str(len(caught.marks))

        rows = ([str(severity), marks(severity)] for severity in range(1, self.values.illness.most_severe + 1))
        yield Table("Falling ill", ["Severity", "Death Marks"], rows)

    def _disease(self) -> Iterator[Extra]:
        cough = replace(ILLNESSES["drover's cough"], effects=(), repeat=5 * DAY)
        opening = (
            f"The Farmer is near someone with {uncapital(replace(cough, repeat=None).stat_line(self.values))}, "
            f"and again after {duration(5 * DAY)}."
        )
        yield Sample(cough.heading(), opening, self.ordeal(cough, until=5 * DAY), ["disease.immunity"])

    def _poison(self) -> Iterator[Extra]:
        yield self._met(replace(POISONS["reed adder venom"], duration=4), 4, "poison.levels")
        levels, dl, rounds = dict(enumerate(self.values.poison.damage, 1)), 14, 10
        yield Table("Poison levels", ["Level", *map(str, levels)], [["HP a round", *map(str, levels.values())]])
        doses = {str(at): self.ordeal(Poison(level=at, dl=dl, duration=rounds), until=rounds) for at in levels}
        note = f"The chance to live through one dose at DL {dl} that lasts {rounds} rounds."
        yield self.living("Living through a poison", "Level", doses, note)

    def _concoctions(self) -> Iterator[Extra]:
        milk = CONCOCTIONS["poppy milk"]
        assert isinstance(milk.duration, int)
        yield self._met(milk, milk.duration, "effects.timed")

    def _symbiotes(self) -> Iterator[Extra]:
        yield self._met(SYMBIOTES["marrow leech"], DAY, "effects.continual")

    def _fate(self) -> Iterator[Extra]:
        if self.values.fate.most:
            check, who = Check(skill="gymnastics", dl=14, failure="stage"), replace(FARMER, fate=1, spend_fate="after")
            opening = f"The Farmer has 1 Fate point, and rolls Gymnastics at DL {check.dl}. A failure costs a stage."
            yield Sample("A point well spent", opening, self.ordeal(check, who=who), ["fate.spend"])


def _size(size: int) -> str:
    return signed(size) if size else "0"
