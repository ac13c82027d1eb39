"""Immortal Legacy's scenes: the numbers that each picture stands for. `scenes.html` draws them."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from hazards_core.engine.table import Landed
from hazards_core.immortal_legacy.hazards.bleeding import Staunch
from hazards_core.immortal_legacy.hazards.drains import rule_of, running
from hazards_core.immortal_legacy.hazards.effects import Condition, Expiry
from hazards_core.immortal_legacy.hazards.falling import Fall
from hazards_core.immortal_legacy.hazards.fire import engulfed
from hazards_core.immortal_legacy.hazards.poison import Poisoned
from hazards_core.immortal_legacy.hazards.symbiotes import Symbiote, guests_of
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.ordeal.outcome import Story
from hazards_core.immortal_legacy.quantities import DAY, HOUR, MINUTE, UNITS, duration
from hazards_core.schema.fields import count

from ..ui.card import Card
from ..ui.scene import Scene
from .telling import MOST_CELLS, Cell, Telling, moment_of
from .views import Faces

TEMPLATE = "immortal_legacy/scenes.html"
CLIFF = 120  # feet, unless the fall is from higher
MOST_FLAMES, MOST_STAIRS = 8, 9
MOODS = {"exposed": "snow", "suffocating": "sea", "awake": "night"}


def _scene(macro: str, alt: str, telling: Telling, resting: str = "", **facts: Any) -> Scene:
    state = f"The character is {telling.outcome()}"
    return Scene(TEMPLATE, macro, f"{alt} {state}", {"it": telling, **facts}, telling.reel(resting))


def check(faces: Faces | None, card: Card, bonus: int, dl: int, path: str = "") -> Scene:
    """Each roll of the dice is a column as tall as its total. With a `path`, the DL can be dragged."""
    passing = sum(chance.certain for *_, chance in faces.rows) if faces else 0
    alt = f"{passing} of the {len(faces.rows)} rolls reach DL {dl}." if faces else f"No roll can reach DL {dl}."
    return Scene(TEMPLATE, "check", alt, {"faces": faces, "card": card, "bonus": bonus, "dl": dl, "path": path})


def cliff(telling: Telling, fall: Fall, path: str = "") -> Scene:
    """With a `path`, the figure can be dragged."""
    told = {key: value for note in telling.seen if note.rule.startswith("fall.") for key, value in note.facts.items()}
    tumbled, braced, damage = (told.get(key) for key in ("tumbled", "braced", "damage"))
    lit = telling.line.rule.removeprefix("fall.") if telling.line else ""
    alt = f"A fall of {fall.height} ft."
    if damage is not None:
        alt += f" Gymnastics takes off {tumbled} ft and Guard {braced} ft, and the rest deals {damage} damage."
    top = max(CLIFF, -(-fall.height // CLIFF) * CLIFF)
    facts = {"tumbled": tumbled, "braced": braced, "damage": damage, "stages": told.get("stages", 0)}
    return _scene("cliff", alt, telling, fall=fall, top=top, path=path, lit=lit, **facts)


class Flame(NamedTuple):
    round: int
    damage: int
    is_spared: bool
    is_now: bool


def last_flame(story: Story, first: int = 0) -> int | None:
    """The step on which a fire's scene rests: its last round of burning that the character is alive for."""
    notes = story.log[first:]
    burning = [step for step, note in enumerate(notes, 1) if story.play.at(moment_of(note)).flames is not None]
    put_out = next((step for step, note in enumerate(notes) if note.rule in ("fire.partly", "fire.engulfed")), None)
    return None if story.body.dead or not burning else put_out or burning[-1]


def flames(telling: Telling, unchecked: Sequence[int] = ()) -> Scene:
    """`unchecked` is the damage of each round of a fire that nobody puts out."""
    burns = [note for note in telling.notes if note.rule == "fire.spread"]
    rates = [note.facts["damage"] for note in burns]
    burnt = sum(note.rule == "fire.spread" for note in telling.seen)
    rounds = [Flame(at, rate, False, bool(telling.line) and at == burnt) for at, rate in enumerate(rates[:burnt], 1)]
    if burnt == len(burns) and (telling.is_resting or telling.is_over):
        rounds += [Flame(at, rate, True, False) for at, rate in enumerate(unchecked, 1) if at > burnt]
    first = max(0, min(burnt - MOST_FLAMES + 2, len(rounds) - MOST_FLAMES))
    rounds, rules = rounds[first : first + MOST_FLAMES], telling.rules
    is_out = any(note.rule in ("fire.partly", "fire.engulfed") for note in telling.seen) and not telling.body.flames
    rate = (
        None
        if is_out or not telling.seen
        else rates[burnt - 1]
        if burnt
        else telling.story.play.at(telling.seen[0].time).flames
    )
    hottest = max([*rates, *unchecked[first : first + MOST_FLAMES], rate or 0, rules.fire.partly_up_to + 1])
    alt = f"The fire has burned for {count(burnt, 'round')}."
    resting = "A fire needs no dice. Press Play to watch it grow."
    facts = {"rate": rate, "is_engulfed": rate is not None and engulfed(rate, rules), "hottest": hottest}
    return _scene("flames", alt, telling, resting, rounds=rounds, limit=rules.fire.partly_up_to, **facts)


class Stair(NamedTuple):
    """One check of a drain. `roll` is None for one that the reader has not come to."""

    time: int
    dl: int
    roll: Landed | None
    is_beyond: bool  # the end of the story


def climb(telling: Telling, what: str, ahead: Sequence[tuple[int, int]] = (), since: int = 0) -> Scene:
    """A drain is a flight of steps, each as high as its DL, after a level stretch for its grace.

    `ahead` are the times and DLs of checks that the story does not reach.
    """
    checks = [(step, note) for step, note in enumerate(telling.notes, 1) if note.roll and note.rule == rule_of(what)]
    stairs = []
    for time, rolled in groupby(checks, key=lambda each: each[1].time):
        steps, notes = zip(*rolled, strict=True)
        seen = [note.roll for step, note in zip(steps, notes, strict=True) if step <= telling.step]
        stairs.append(Stair(time - since, notes[0].roll.target, seen[-1] if seen else None, False))
    stairs += [Stair(time - since, dl, None, True) for time, dl in ahead]
    drain = running(telling.story.play.at(since), what)
    grace = drain.first - since if drain else 0
    made, room = sum(stair.roll is not None for stair in stairs), MOST_STAIRS - 2 if grace else MOST_STAIRS
    first = max(0, min(made - room + 2, len(stairs) - room))
    unit = next((size for size in (DAY, HOUR, MINUTE) if drain and not (drain.every % size or grace % size)), 1)
    alt = f"{count(made, 'check')} made, of which {sum(not each.roll.passed for each in stairs if each.roll)} failed."
    return _scene(
        "climb",
        alt,
        telling,
        mood=MOODS.get(what, "day"),
        stairs=stairs[first : first + room],
        on=made - first,
        skipped=first,
        grace=grace,
        time=max(0, telling.time - since),
        unit=unit,
        units=f"{UNITS[unit]}s",
        token="mark" if drain and drain.numbers.lethal else "tiring",
    )


def _unit_for(time: int) -> int:
    return next((size for size in (1, MINUTE, HOUR) if time <= MOST_CELLS * size), DAY)


def _almanac(macro: str, alt: str, telling: Telling, cells: list[Cell], unit: int, **facts: Any) -> Scene:
    return _scene(macro, alt, telling, cells=cells, unit=UNITS[unit], **facts)


def hunger(telling: Telling, until: int, risks: Any = None, since: int = 0) -> Scene:
    """`risks` gives the chance of being dead by a time, for the days that are still to be played."""
    cells = [
        cell._replace(lost=0) for cell in telling.cells(DAY, until, since, (rule_of("starving"), rule_of("dehydrated")))
    ]
    if risks:
        cells = [cell if cell.body else cell._replace(risk=risks(cell.number * DAY)) for cell in cells]
    body = telling.story.play.at(telling.time) if not telling.body.dead else telling.story.play.states[-2:][0][1]
    lacks = {what: running(body, what) is not None for what in ("starving", "dehydrated")}
    return _almanac("hunger", "A calendar of the days.", telling, cells, DAY, lacks=lacks, has_risks=bool(risks))


def poison(telling: Telling, name: str, since: int = 0) -> Scene:
    play, time = telling.story.play, telling.time
    bodies = [body for at, body in play.states if at >= since]
    taken = list(dict.fromkeys(dose for body in bodies for dose in body.doses if isinstance(dose, Poisoned)))
    doses = [dose for dose in play.at(time).doses if isinstance(dose, Poisoned)] if telling.seen else []
    left = max((dose.last - time for dose in doses), default=0)
    whole = max((dose.last - dose.first + 1 for dose in taken), default=1)
    until = max((dose.last for dose in taken), default=since + 1)
    state = (
        f"{count(left, 'round')} left"
        if doses
        else "not yet taken"
        if not telling.seen
        else "spent"
        if taken
        else "resisted"
    )
    share = left / whole if telling.seen and taken else 1
    cells = [cell._replace(number=cell.number - since) for cell in telling.cells(1, until, since)]
    return _almanac("poison", f"The dose: {state}.", telling, cells, 1, name=name, share=share, state=state)


def in_the_thick(story: Story, first: int = 0) -> int | None:
    """The step at the end of the middle one of a story's moments, for a scene that would be empty at its end."""
    moments = [moment_of(note) for note in story.log[first:]]
    ends = [step for step in range(1, len(moments) + 1) if step == len(moments) or moments[step] != moments[step - 1]]
    return ends[(len(ends) - 1) // 2] if ends else None


def at_its_worst(story: Story) -> int | None:
    """The last line of the first moment with the most Death Marks."""
    marks = [len(story.play.at(moment_of(note)).marks) for note in story.log]
    if not any(marks):
        return None
    worst = moment_of(story.log[marks.index(max(marks))])
    return sum(moment_of(note) <= worst for note in story.log)


def bleeding(telling: Telling, ordeal: Ordeal) -> Scene:
    healer = next((each for each in ordeal.events if isinstance(each, Staunch) and each.modifier is not None), None)
    until = max([1, *(moment_of(note) for note in telling.notes)])
    rate, lost = telling.body.wounds, max(0, telling.story.play.states[0][1].hp - telling.body.hp)
    wait = healer and max(0, healer.at - telling.time)
    alt = f"Losing {rate} HP a round, with {lost} lost so far."
    cells = telling.cells(1, until)
    return _almanac("bleeding", alt, telling, cells, 1, rate=rate, lost=lost, wait=wait, arrives=healer and healer.at)


def illness(telling: Telling, until: int) -> Scene:
    body = telling.body
    bouts = [(bout.name, body.marks.count(bout.mark)) for bout in body.bouts]
    alt = f"Ill with {', '.join(name for name, _ in bouts)}." if bouts else "Not ill."
    return _almanac("illness", alt, telling, telling.cells(DAY, until), DAY, bouts=bouts)


def symbiotes(telling: Telling, trying: Sequence[Symbiote], until: int) -> Scene:
    """Those that are kept out are shown too, since the odds count them."""
    guests = [guest.symbiote for guest in guests_of(telling.body)]
    inside = {guest.name for guest in guests}
    effects = [
        (guest.heading(), "; ".join(each.words() for each in guest.effects), guest.name in inside) for guest in trying
    ]
    alt = f"Host to {', '.join(guest.name for guest in guests) or 'nothing'}."
    return _almanac("symbiotes", alt, telling, telling.cells(DAY, until), DAY, guests=effects)


def concoction(telling: Telling, name: str, doses: Sequence[int], until: int) -> Scene:
    """`doses` are the times at which it is taken. The flask holds the time left, or else the doses."""
    body, unit = telling.body, _unit_for(until)
    ends = [
        (active.source.since, timer.first)
        for timer in body.expiries
        if isinstance(timer, Expiry)
        for active in timer.ending
    ]
    began, end = max(ends, key=lambda times: times[1], default=(0, 0))
    left = max(0, end - telling.time)
    due = sum(time <= telling.time for time in doses) if telling.seen else 0
    state = f"dose {due} of {len(doses)}" if due and doses[1:] else "empty" if due else "not yet taken"
    state, share = (f"{duration(left)} left", left / (end - began)) if left else (state, 1 - due / len(doses))
    is_down = any(
        isinstance(it := active.effect, Condition) and it.name in ("prone", "paralyzed") for active in body.effects
    )
    facts = {"name": name, "share": share, "state": state, "effects": telling.card.ongoing, "is_down": is_down}
    return _almanac("concoction", f"The dose: {state}.", telling, telling.cells(unit, until), unit, **facts)


def track(telling: Telling) -> Scene:
    return _scene("track", "The Knockout Track.", telling)
