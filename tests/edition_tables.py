"""What each of an edition's tables should hold, worked out apart from the edition's own code. See `edition_check`."""

import re
from fractions import Fraction
from math import inf

from hazards_core import InputError, example, scenario
from hazards_core.engine.chance import Chance
from hazards_core.games import GAMES
from hazards_core.incarna.matchups import SAMPLES
from hazards_core.incarna.rules.exhaustion import effects
from hazards_core.schema.fields import signed
from hazards_core.srd.hardships import KINDS

EFFORTS = {"Marching": "marching", "Jogging": "jogging", "Rituals": "ritual", "Sprinting": "sprinting"}
DRAINS = {**EFFORTS, "Carrying": "carrying", "Hunger": "starving", "Thirst": "dehydrated", "Exposure": "exposed"}
DRAINS |= {"Suffocation": "suffocating", "Wakefulness": "awake"}


def number(text):
    return int(re.search(r"-?\d+", text.replace("−", "-").replace(",", ""))[0])


def expected_table(title, heads, keys, variant):
    """The rows that go with these headings. A table whose rows the rules decide gives those too."""
    tables = Tables(variant, heads[1:], keys)
    subject, _, kind = title.rpartition(": ")
    method = getattr(tables, re.sub(r"\W+", "_", kind.lower()), None)
    assert method, f"Nothing checks the table “{title}”."
    return method(subject) if subject else method()


def expected_examples(variant):
    """The figures, in order, of the examples that roll no dice."""
    if variant.game != "incarna":
        return {}
    rules = variant.book.under(variant.overlay)
    pack = example("a-fighters-pack").with_house_rules(variant.house_rules).odds()
    items = [
        f"{each.enc} {each.item.count if each.item.count > 1 else ''} {why if each.item.enc is None else ''}"
        for each, (_, _, why) in zip(pack.burden.items, pack.rows(), strict=True)
    ]
    capacity = max(5, rules.capacity.least)
    sums = f"{capacity} 3 2 {capacity - 5 or ''}"
    march = _exhausted(variant, simple=2, extreme=1)
    texts = {
        "A fighter's pack": f"{sums} {items} {pack.sentence()}",
        "After a forced march": f"2 1 {march.as_json()['levels']} {march.sentence()}",
    }
    return {title: re.findall(r"\d+", text) for title, text in texts.items()}


def _exhausted(variant, **measures):
    return scenario("exhaustion", measures_now=measures, house_rules=variant.house_rules).odds()


class Tables:
    """A method for each title."""

    def __init__(self, variant, heads, keys):
        self.variant, self.heads, self.keys = variant, heads, keys
        self.game, self.rules = GAMES[variant.game], variant.book.under(variant.overlay)
        self.samples = {who.name: who for who in getattr(self.game, "samples", {}).values()}

    def grid(self, cell):
        return [[key, *(cell(key, head) for head in self.heads)] for key in self.keys]

    def ordeal(self, who, event, until="0 rounds"):
        keys = {"character": self.samples[who].write(), "events": [event], "house_rules": self.variant.house_rules}
        return self.game.ordeal.read({"until": until, **keys})

    def duration(self, rounds):
        return self.game.book.calendar.duration(rounds)

    # Any game with a timeline

    def passes(self, modifier, target):
        """By counting faces for one plain die, and otherwise by the engine's own sum."""
        is_plain = self.variant.game == "immortal-legacy" and self.rules.rulings.criticals == "plain"
        if is_plain and isinstance(sides := self.rules.check.die, int):
            share = Fraction(sum(face + modifier >= target for face in range(1, sides + 1)), sides)
            return f"{share * 100}%" if share in (0, 1) else Chance(float(share))
        return self.game.chance_to_pass(self.rules, modifier, target)

    def the_chance_to_pass(self):
        return self.grid(lambda modifier, target: self.passes(number(modifier), number(target)))

    def the_sample_characters(self):
        def cell(score, name):
            who = self.samples[name]
            if self.variant.game == "srd":
                return who.max_hp if score == "Hit point maximum" else signed(who.modifier(score.lower(), self.rules))
            if score == "HP":
                return self.rules.body.hp_by_size[who.size + 6]
            if score in ("Size", "Endurance"):
                return signed(who.size).replace("+0", "0") if score == "Size" else who.endurance
            return signed(who.modifier(score.lower()))

        return self.grid(cell)

    def median(self, who, event, outcome):
        ordeal = self.ordeal(who, event)
        measure = ordeal.measure(outcome)
        try:
            odds = measure.run_on(ordeal).odds()
        except InputError:
            return "—"
        try:
            time = measure.read(odds)
        except InputError:
            time = inf
        if time == inf:
            chance = odds.dead if "death" in measure.label else odds.ever_knocked_out
            unreached = "unlikely" if chance.possible else "never"
            return f"over {self.duration(odds.until)}" if odds.left_going.possible else unreached
        return "about " * odds.is_estimate + self.game.book.calendar.elapsed(time).replace("just over ", "")

    def how_long_they_last(self, subject):
        if self.variant.game == "immortal-legacy":
            event = {"do": "ignite"} if subject == "Fire" else {"do": "start", "what": DRAINS[subject]}
        else:
            (event,) = (kind.blank() for kind, words in self.game.events.items() if words == subject)
        outcomes = {"Out": "time-to-knockout", "Dead": "time-to-death"}
        return self.grid(lambda who, head: self.median(who, event, outcomes[head]))

    # Immortal Legacy

    def time_until_out(self, _):
        return self.grid(lambda who, head: self.median(who, {"do": "start", "what": DRAINS[head]}, "time-to-knockout"))

    def time_to_bleed_to_death(self):
        return self.grid(lambda who, head: self.median(who, {"do": "wound", "count": number(head)}, "time-to-death"))

    def setting_a_dl(self):
        return list(zip(self.keys, self.rules.check.benchmarks, strict=True))

    def the_knockout_track(self):
        last, each = self.rules.knockout.stages, self.rules.knockout.penalty_per_stage
        return [(at, signed(-at * each), "un" * (at == last) + "conscious") for at in range(1, last + 1)]

    def hp_by_size(self):
        sizes = [(signed(at).replace("+0", "0"), hp) for at, hp in enumerate(self.rules.body.hp_by_size, -6)]
        return [(*left, *right) for left, right in zip(sizes[:9], [*sizes[9:], ("", "")], strict=True)]

    def the_table_of_distances(self):
        return [(f"{feet} ft", damage) for feet, damage in self.rules.fall.table]

    def damage_on_hard_ground(self):
        fall = self.rules.fall

        def cell(drop, size):
            feet = number(drop)
            reached = [0, *(damage for height, damage in fall.table if height <= feet)]
            crushing = reached[-1] if fall.table else feet // fall.feet_per_step * fall.damage_per_step
            return max(0, crushing + feet // fall.feet_per_size * number(size))

        return self.grid(cell)

    def lives(self, who, event, until="0 rounds"):
        try:
            return self.ordeal(who, event, until).odds().dead.opposite
        except InputError:
            return "—"

    def living_through_a_fall(self):
        return self.grid(lambda height, who: self.lives(who, {"do": "fall", "height": height}))

    def a_fire_round_by_round(self):
        fire, rows, total = self.rules.fire, [], 0
        for at in range(1, 9):
            rate = fire.damage + fire.growth * (at - (self.rules.rulings.fire_growth == "after-damage"))
            total += rate
            state = ("engulfed", fire.engulfed_ap) if rate > fire.partly_up_to else ("partly aflame", fire.partly_ap)
            rows.append((at, rate, total, *state))
        return rows

    def the_checks(self, subject):
        drain, rows = getattr(self.rules, DRAINS[subject]), []
        for at in range(len(self.keys)):
            time = drain.grace + drain.interval * (at + (self.rules.rulings.first_check == "after-interval"))
            dl = drain.dl + at * drain.step
            chances = (self.passes(self.samples[who].modifier("stamina"), dl) for who in self.heads[2:])
            rows.append((at + 1, self.duration(time) if time else "at once", dl, *chances))
        return rows

    def held_breath(self):
        each = dict(zip(self.heads, (self.rules.breath.calm, self.rules.breath.strenuous), strict=True))
        return self.grid(lambda endurance, head: self.duration(number(endurance) * each[head]))

    def falling_ill(self):
        ill, fatal = self.rules.illness, self.rules.knockout.fatal_marks
        marks = {at: min(at * ill.marks_per_severity, ill.most_marks, fatal) for at in range(1, ill.most_severe + 1)}
        return [(at, "enough to kill" if held == fatal else held) for at, held in marks.items()]

    def poison_levels(self):
        assert self.heads == ["1", "2", "3", "4", "5"]
        return [("HP a round", *self.rules.poison.damage)]

    def living_through_a_poison(self):
        dose = {"do": "poison", "dl": 14, "duration": "10 rounds"}
        return self.grid(lambda level, who: self.lives(who, dose | {"level": level}, "10 rounds"))

    # Fifth edition

    def living_through_a_drop(self):
        return self.grid(lambda height, who: self.lives(who, {"do": "fall", "height": height}, "1 hour"))

    def living_through_a_dose(self):
        return self.grid(lambda what, who: self.lives(who, {"do": "poison", "what": what}, "1 hour"))

    def time_to_die(self, _):
        starts = {kind.cause: {"do": "start", "what": what} for what, kind in KINDS.items()}
        return self.grid(lambda who, head: self.median(who, starts[head.lower()], "time-to-death"))

    # Incarna

    def where_each_band_begins(self):
        return [(ec, *(int(ec) * times + 1 for times in sorted(self.rules.band.multiples))) for ec in self.keys]

    def levels_of_exhaustion(self):
        rows, had = [], []
        for level in range(1, 13):
            if new := [each for each in effects(level, self.rules) if each not in had]:
                text = "; ".join(new)
                rows.append((level, text[0].upper() + text[1:]))
                had += new
        return rows

    def time_to_recover(self):
        def cell(measures, head):
            answer = _exhausted(self.variant, **{head.removeprefix("If "): int(measures)}).as_json()
            rests = answer["short_rests_to_recover"]
            return "dead" if answer["dead"] else "never" if rests is None else rests

        return self.grid(cell)

    def alone_on_the_game_s_sample_route(self):
        def cell(key, name):
            (who,) = (who for who, _ in SAMPLES if who.name == name)
            scores = {"HP": who.max_hp, "Constitution": signed(who.constitution_modifier), "Survival": who.survival}
            if key in scores:
                return scores[key]
            keys = {"party": [who.write() | {"guide": True}], "house_rules": self.variant.house_rules}
            alone = scenario("journey", **example("sample-route").write() | keys)
            return alone.measure({"Arrives standing": "arrival", "Dies": "death"}[key]).read(alone.odds())

        return self.grid(cell)

    def the_size_of_the_well(self):
        return self.grid(lambda aptitude, bonus: number(aptitude) + number(bonus))
