"""Immortal Legacy's scenes: the numbers that each picture stands for. `scenes.html` draws them.

How things stand is read from the playback's states. Its lines give only what they report: a roll, or a rule's sums.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import Any, NamedTuple

from hazards_core.engine.table import Landed, Note
from hazards_core.immortal_legacy.body import Body
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.hazards.bleeding import Staunch
from hazards_core.immortal_legacy.hazards.concoctions import Concoction
from hazards_core.immortal_legacy.hazards.drains import Drain, rule_of, running
from hazards_core.immortal_legacy.hazards.effects import Condition, Expiry
from hazards_core.immortal_legacy.hazards.falling import Fall
from hazards_core.immortal_legacy.hazards.fire import engulfed
from hazards_core.immortal_legacy.hazards.poison import Poisoned
from hazards_core.immortal_legacy.hazards.symbiotes import Symbiote, guests_of
from hazards_core.immortal_legacy.ordeal import Ordeal
from hazards_core.immortal_legacy.quantities import DAY, HOUR, MINUTE, UNITS, duration
from hazards_core.immortal_legacy.track import stage, status
from hazards_core.schema.fields import count
from hazards_core.schema.lengths import feet
from hazards_core.schema.names import same

from ..ui.card import Card
from ..ui.scene import Scene
from . import views
from .playback import MOST_CELLS, Cell, Playback, moment_of

TEMPLATE = "immortal_legacy/scenes.html"
CLIFF = 120  # feet, unless the fall is from higher
MOST_FLAMES, MOST_STAIRS = 8, 9
MOODS = {"exposed": "snow", "suffocating": "sea", "awake": "night"}


def _scene(macro: str, alt: str, playback: Playback, **facts: Any) -> Scene:
    state = f"The character is {playback.outcome()}"
    return Scene(TEMPLATE, macro, f"{alt} {state}", {"it": playback, **facts}, playback.reel())


def check(faces: views.Faces | None, card: Card, bonus: int, dl: int, path: str = "") -> Scene:
    """Each roll of the dice is a column as tall as its total. With a `path`, the DL can be dragged."""
    passing = sum(chance.certain for *_, chance in faces.rows) if faces else 0
    alt = f"{passing} of the {len(faces.rows)} rolls reach DL {dl}." if faces else f"No roll can reach DL {dl}."
    return Scene(TEMPLATE, "check", alt, {"faces": faces, "card": card, "bonus": bonus, "dl": dl, "path": path})


def cliff(playback: Playback, fall: Fall, path: str = "") -> Scene:
    """With a `path`, the figure can be dragged."""
    told = {key: value for note in playback.seen if note.rule.startswith("fall.") for key, value in note.facts.items()}
    tumbled, braced, damage = (told.get(key) for key in ("tumbled", "braced", "damage"))
    lit = playback.line.rule.removeprefix("fall.") if playback.line else ""
    alt = f"A fall of {feet(fall.height)}."
    if damage is not None:
        alt += f" Gymnastics takes off {feet(tumbled or 0)} and Guard {feet(braced or 0)},"
        alt += f" and the rest deals {damage} damage."
    top = max(CLIFF, -(-fall.height // CLIFF) * CLIFF)
    facts = {"tumbled": tumbled, "braced": braced, "damage": damage, "stages": told.get("stages", 0)}
    before = status(playback.past[0], playback.rules)
    return _scene("cliff", alt, playback, fall=fall, top=top, path=path, lit=lit, before=before, **facts)


class Flame(NamedTuple):
    round: int
    damage: int
    is_spared: bool
    is_now: bool


def round_of_fire(note: Note) -> int:
    """A fire burns as a round ends, and a try at putting it out begins the next."""
    is_try = note.rule.startswith(("fire.", "hp.helpless")) and note.rule not in ("fire.timing", "fire.spread")
    return moment_of(note) + is_try


def flames(playback: Playback, unchecked: Sequence[int] = ()) -> Scene:
    """`unchecked` is the damage of each round of a fire that nobody puts out."""
    rate, rules = playback.alive.flames, playback.rules
    is_out = rate is None and any(body.flames is not None for body in playback.past)
    is_engulfed = rate is not None and engulfed(rate, rules)
    if rate is None:
        phase = "Put out" if is_out else ""
    else:
        phase = "Still burning" if playback.body.dead else "Engulfed" if is_engulfed else "Partly aflame"
    rates = [note.facts["damage"] for note in playback.notes if note.rule == "fire.spread"]
    burnt = sum(note.rule == "fire.spread" for note in playback.seen)
    now = playback.line and burnt + round_of_fire(playback.line) - moment_of(playback.line)
    rounds = [Flame(at, each, False, at == now) for at, each in enumerate(rates[:burnt], 1)]
    if is_out:
        rounds += [Flame(at, each, True, at == now) for at, each in enumerate(unchecked, 1) if at > burnt]
    first = max(0, min(burnt - MOST_FLAMES + 2, len(rounds) - MOST_FLAMES))
    hottest = max([*rates, *unchecked[first : first + MOST_FLAMES], rules.fire.partly_up_to + 1])
    alt = f"{phase or 'Not on fire'}, after {count(burnt, 'round')} of burning."
    facts = {"rate": rate, "phase": phase, "is_engulfed": is_engulfed, "hottest": hottest}
    rounds = rounds[first : first + MOST_FLAMES]
    return _scene("flames", alt, playback, rounds=rounds, limit=rules.fire.partly_up_to, **facts)


class Stair(NamedTuple):
    """One check of a drain. `roll` is None for one that the reader has not come to, and `cost` is a token."""

    time: int
    dl: int
    roll: Landed | None = None
    cost: str = ""
    is_now: bool = False
    is_beyond: bool = False  # the end of the story


def unit_of(drain: Drain | None) -> int:
    """What a GM counts a drain in. Held breath goes in rounds, however many."""
    if not drain or drain.what == "suffocating":
        return 1
    return next((size for size in (DAY, HOUR, MINUTE) if not (drain.every % size or drain.numbers.grace % size)), 1)


def check_of(drain: Drain | None) -> str:
    """The name of a drain's check, with which that of its reroll begins."""
    return BOOK.wording.asks(rule_of(drain.what), {"skill": drain.skill, "what": drain.cause}) if drain else ""


def _cost(before: Body, after: Body) -> str:
    if after.dead or len(after.marks) > len(before.marks):
        return "mark"
    return "tiring" if after.tiring > before.tiring else ""


def _stairs(playback: Playback, name: str, since: int) -> list[Stair]:
    checks = [(at, note) for at, note in enumerate(playback.notes) if note.roll and note.roll.name.startswith(name)]
    stairs = []
    for time, rolled in groupby(checks, key=lambda each: each[1].time):
        places, notes = zip(*rolled, strict=True)
        stair = Stair(time - since, notes[0].roll.target)
        if made := [at for at in places if at < playback.step]:
            check, *later = playback.seen[made[-1] :]
            own = [check, *(note for note in takewhile(lambda note: not note.roll, later) if note.time == time)]
            cost = "" if check.roll and check.roll.passed else _cost(check.state, own[-1].state)
            stair = stair._replace(roll=check.roll, cost=cost, is_now=own[-1] is playback.line)
        stairs.append(stair)
    return stairs


def climb(playback: Playback, what: str, ahead: Sequence[tuple[int, int]] = (), since: int = 0) -> Scene:
    """A drain is a flight of steps, each as high as its DL, after a level stretch for its grace.

    `ahead` are the times and DLs of checks that the story does not reach.
    """
    bodies = (playback.story.play.at(since), *(note.state for note in playback.notes))
    drain = next(filter(None, (running(body, what) for body in bodies)), None)
    stairs = _stairs(playback, check_of(drain), since) if drain else []
    stairs += [Stair(time - since, dl, is_beyond=True) for time, dl in ahead]
    grace, unit = max(0, drain.first - since) if drain else 0, unit_of(drain)
    made, room = sum(stair.roll is not None for stair in stairs), MOST_STAIRS - 2 if grace else MOST_STAIRS
    first = max(0, min(made - room + 2, len(stairs) - room))
    alt = f"{count(made, 'check')} made, of which {sum(not each.roll.passed for each in stairs if each.roll)} failed."
    return _scene(
        "climb",
        alt,
        playback,
        mood=MOODS.get(what, "day"),
        duration=duration,
        stairs=stairs[first : first + room],
        on=made - first,
        skipped=first,
        grace=grace,
        time=max(0, playback.time - since),
        unit=unit,
        units=f"{UNITS[unit]}s",
    )


def _unit_for(time: int) -> int:
    return next((size for size in (1, MINUTE, HOUR) if time <= MOST_CELLS * size), DAY)


def _almanac(macro: str, alt: str, playback: Playback, cells: list[Cell], unit: int, **facts: Any) -> Scene:
    """Where a time such as "just after 3 days" would not match the lit box, the caption names the box."""
    scene, line = _scene(macro, alt, playback, cells=cells, unit=UNITS[unit], **facts), playback.line
    lit = next((cell.number for cell in cells if cell.is_now), None)
    if line and lit and moment_of(line) and (line.late or unit == DAY):
        return scene._replace(reel=playback.reel()._replace(when=f"{UNITS[unit].capitalize()} {lit}"))
    return scene


def hunger(playback: Playback, until: int, risks: Any = None, since: int = 0) -> Scene:
    """`risks` gives the chance of being dead by a time, for the days that are still to be played."""
    cells = [
        cell._replace(lost=0)
        for cell in playback.cells(DAY, until, since, (rule_of("starving"), rule_of("dehydrated")))
    ]
    if risks:
        cells = [cell if cell.body else cell._replace(risk=risks(cell.number * DAY)) for cell in cells]
    lacks = {what: running(playback.alive, what) is not None for what in ("starving", "dehydrated")}
    return _almanac("hunger", "A calendar of the days.", playback, cells, DAY, lacks=lacks, has_risks=bool(risks))


def _before_it_holds(playback: Playback, rolls: list[Landed]) -> str:
    """What can be said of a poison that no state has had."""
    if rolls and rolls[-1].passed:
        return "resisted"
    if playback.is_settled:
        return "did not take hold"
    return "not yet known" if playback.seen or playback.is_resting else "not yet taken"


def poison(playback: Playback, name: str, since: int = 0) -> Scene:
    """The flask holds the time that is left."""

    def doses_in(*bodies: Body) -> list[Poisoned]:
        return [dose for body in bodies for dose in body.doses if isinstance(dose, Poisoned) and same(dose.name, name)]

    resists = [note.roll for note in playback.seen if note.roll and note.rule == "poison.dose"]
    if dose := max(doses_in(playback.alive), key=lambda dose: dose.last, default=None):
        left = max(0, dose.last - playback.time)
        state, share = f"{count(left, 'round')} left" if left else "its last round", left / (dose.duration or 1)
    else:
        state, share = ("spent", 0) if doses_in(*playback.past) else (_before_it_holds(playback, resists), 1)
    until = max((dose.last for dose in doses_in(*(note.state for note in playback.notes))), default=since + 1)
    cells = [
        cell._replace(number=cell.number - since, rolls=tuple(roll for roll in cell.rolls if roll not in resists))
        for cell in playback.cells(1, until, since)
    ]
    facts = {"name": name, "share": share, "state": state, "resists": resists[-3:]}
    return _almanac("poison", f"The dose: {state}.", playback, cells, 1, **facts)


def bleeding(playback: Playback, ordeal: Ordeal) -> Scene:
    healer = next((each for each in ordeal.events if isinstance(each, Staunch) and each.modifier is not None), None)
    until = max([1, *(moment_of(note) for note in playback.notes)])
    rate, lost = playback.alive.wounds, max(0, playback.past[0].hp - playback.body.hp)
    wait = healer and max(0, healer.at - playback.time)
    alt = f"Losing {rate} HP a round, and {lost} HP down."
    cells = playback.cells(1, until)
    return _almanac("bleeding", alt, playback, cells, 1, rate=rate, lost=lost, wait=wait, arrives=healer and healer.at)


def illness(playback: Playback, until: int) -> Scene:
    body = playback.alive
    bouts = [(bout.name, body.marks.count(bout.mark)) for bout in body.bouts]
    alt = f"Ill with {', '.join(name for name, _ in bouts)}." if bouts else "Not ill."
    return _almanac("illness", alt, playback, playback.cells(DAY, until), DAY, bouts=bouts)


def symbiotes(playback: Playback, trying: Sequence[Symbiote], until: int) -> Scene:
    """Those that are kept out are shown too, since the odds count them."""
    guests = [guest.symbiote for guest in guests_of(playback.alive)]
    inside = {guest.name for guest in guests}
    shown = [*(guest for guest in guests if all(guest.name != each.name for each in trying)), *trying]
    effects = [
        (guest.heading(), "; ".join(each.words() for each in guest.effects), guest.name in inside) for guest in shown
    ]
    alt = f"Host to {', '.join(guest.name for guest in guests) or 'nothing'}."
    return _almanac("symbiotes", alt, playback, playback.cells(DAY, until), DAY, guests=effects)


def _flask(playback: Playback, dose: Concoction, name: str) -> tuple[str, float]:
    """Its label and how full it is. It holds the time left, or else the doses of a course."""

    def spans(*bodies: Body) -> list[tuple[int, int]]:
        expiries = (timer for body in bodies for timer in body.expiries if isinstance(timer, Expiry))
        ending = ((timer.first, active.source) for timer in expiries for active in timer.ending)
        return [(end, source.since) for end, source in ending if (source.kind, source.name) == (dose.do, name)]

    end, began = max(spans(playback.alive), default=(0, 0))
    if (left := end - playback.time) > 0:
        return f"{duration(left)} left", left / (end - began)
    reports = {note.rule: note.facts for note in playback.seen}
    if course := reports.get("concoction.medication"):
        return f"dose {course['taken']} of {course['doses']}", 1 - course["taken"] / course["doses"]
    if (line := playback.line) and line.rule == "concoction.check" and line.roll and not line.roll.passed:
        return "not resisted", 1
    if spans(*playback.past):
        return "worn off", 0
    if "hp.helpless" in reports or not playback.seen:
        return "not taken", 1
    return ("no lasting effect", 0) if playback.is_settled else ("no lasting effect so far", 1)


def concoction(playback: Playback, dose: Concoction, until: int) -> Scene:
    body, unit, name = playback.body, _unit_for(until), dose.label or dose.do
    state, share = _flask(playback, dose, name)
    is_down = any(
        isinstance(it := active.effect, Condition) and it.name in ("prone", "paralyzed") for active in body.effects
    )
    marks = Counter(f"from {mark.cause}" if mark.cause else "left to sleep off" for mark in body.marks)
    effects = [*(f"{count(many, 'Death Mark')} {why}" for why, many in marks.items()), *playback.card.ongoing]
    facts = {"name": name, "share": share, "state": state, "effects": effects, "is_down": is_down}
    return _almanac("concoction", f"The dose: {state}.", playback, playback.cells(unit, until), unit, **facts)


def track(playback: Playback) -> Scene:
    boxes = views.card(playback.alive, playback.character, playback.rules).boxes
    return _scene("track", "The Knockout Track.", playback, boxes=boxes, stage=stage(playback.alive, playback.rules))
