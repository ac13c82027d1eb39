"""Immortal Legacy's results, made ready for the shared page parts."""

from collections.abc import Callable, Sequence
from math import gcd, inf
from typing import Any, NamedTuple

from hazards_core.engine.chance import Chance, Spread
from hazards_core.engine.notation import Dice, as_dice
from hazards_core.immortal_legacy.body import Body
from hazards_core.immortal_legacy.book import Rules
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.checks import chance_to_pass
from hazards_core.immortal_legacy.mechanics import ongoing
from hazards_core.immortal_legacy.quantities import duration, during, elapsed, unit_for
from hazards_core.immortal_legacy.track import penalty, sedated, stage, status
from hazards_core.schema.fields import count
from hazards_core.timeline.outcome import REVIVED, STATUSES, STEADY, CharacterOdds, OrdealOdds, Story
from hazards_core.timeline.state import CONSCIOUS, DEAD, UNCONSCIOUS, still_running

from ..ui.card import Card
from ..ui.charts import Bars, Plot, Series

MOST_POINTS = 90
MOST_BARS = 40
MOST_NAMED = 4
NAMES = {CONSCIOUS: "Conscious", STEADY: "Never out", REVIVED: "Came round", UNCONSCIOUS: "Unconscious", DEAD: "Dead"}
PARTY_NAMES = {
    CONSCIOUS: "All conscious",
    STEADY: "Nobody ever out",
    REVIVED: "All came round",
    UNCONSCIOUS: "Someone out",
    DEAD: "Someone dead",
}
TOKENS = {"mark": "a Death Mark", "tiring": "a tiring stage", "sedative": "held by a sedative", "": "empty"}


def card(body: Body, character: Character, rules: Rules, time: int = 0, name: str = "") -> Card:
    state, full_hp, length = status(body, rules), character.full_hp(rules), rules.knockout.stages
    if body.dead:
        return Card(name, state, f"Dead of {body.cause}", "", [], body.hp, full_hp, [])
    tokens = ["mark"] * len(body.marks) + ["tiring"] * body.tiring + ["sedative"] * sedated(body) + [""] * length
    captions = [f"−{number * rules.knockout.penalty_per_stage}" for number in range(1, length)] + ["out"]
    boxes = [(tokens[at], caption, f"Stage {at + 1}: {TOKENS[tokens[at]]}") for at, caption in enumerate(captions)]
    lost = penalty(body, rules)
    detail = f"at stage {stage(body, rules)}" + (f", −{lost} to checks" if lost else "")
    if body.marks:
        detail += f", with {len(body.marks)} of the {rules.knockout.fatal_marks} Death Marks that kill"
    return Card(name, state, state.capitalize(), detail, boxes, body.hp, full_hp, ongoing(body, time))


def hurts(who: Character) -> list[str]:
    """What is wrong with a character as they begin, other than lost HP."""
    stages = [count(who.stages, "tiring stage")] if who.stages else []
    return [*stages, *(each.words() for each in (*who.marks, *who.afflictions))]


def story_card(story: Story, character: Character) -> Card:
    return card(story.body, character, story.rules, story.play.time)


class Faces(NamedTuple):
    """A row has a roll of the dice, its chance of coming up, the total that it makes, and its chance of passing."""

    dice: Dice
    rows: list[tuple[int, Chance, int, Chance]]


def faces(rules: Rules, bonus: int, dl: int) -> Faces:
    dice = as_dice(rules.check.die)
    rolls = Spread(dice.odds).chances().items()
    return Faces(
        dice, [(roll, share, roll + bonus, chance_to_pass(rules, bonus, dl, (roll,))) for roll, share in rolls]
    )


def outlook(odds: OrdealOdds) -> dict[str, Any]:
    """How it ends, for the bar of chances. The conscious are parted in two only if someone could have come round."""
    can_revive = odds.endings(odds.until)[REVIVED].possible
    return {"chances": odds.endings() if can_revive else odds.statuses(), "names": names_for(odds)}


def names_for(odds: OrdealOdds) -> dict[str, str]:
    return PARTY_NAMES if len(odds.members) > 1 else NAMES


def verdict(odds: OrdealOdds, well: str = "stay conscious") -> str:
    """One character's outlook, as the end of a sentence that has `you` for its subject."""
    phrases = {STEADY: well, REVIVED: "pass out and come round", UNCONSCIOUS: "end up unconscious", DEAD: "die"}
    seen, endings = odds.endings(odds.until), odds.endings()
    possible = {name: chance for name, chance in endings.items() if seen[name].possible}
    if odds.is_cut_short:
        return f"it may not be over after {duration(odds.until)}, and your chance to die is {endings[DEAD]}"
    if odds.exact and (certain := [name for name, chance in endings.items() if chance.certain]):
        return f"you are certain to {phrases[certain[0]]}"
    *first, last = (f"{chance} to {phrases[name]}" for name, chance in possible.items())
    joint = ", and " if REVIVED in possible else " and "
    return "your chances are " + (", ".join(first) + joint + last if first else last)


def verdict_so_far(odds: OrdealOdds) -> str:
    """The verdict at a time that the reader chose. If the hazard outlasts that, it says so, and the harm done."""
    if not odds.unfinished.possible:
        return verdict(odds)
    marks = odds.members[0].track("marks")
    have = "have" if len(marks) == 1 and not odds.dead.possible else "may have up to"
    hurt = f", and you {have} {count(max(marks), 'Death Mark')}" if odds.exact and max(marks) else ""
    going = "is not" if odds.unfinished.certain and odds.exact else "may not be"
    return f"{verdict(odds, 'be conscious so far')}. It {going} over{hurt}"


def not_over(odds: OrdealOdds) -> str:
    """What a headline must add if something outlasts its answer. One that was cut short says so itself."""
    if not odds.unfinished.possible or odds.is_cut_short:
        return ""
    going = "It is not over" if odds.unfinished.certain and odds.exact else f"It may not be over ({odds.unfinished})"
    return f" That is for the first {duration(odds.until)}. {going} by then."


def still_going(odds: OrdealOdds) -> list[str]:
    """A caveat for a page whose reader chose when to stop looking."""
    if not odds.unfinished.possible:
        return []
    bodies = (body for member in odds.members for body in member.end if still_running(body, odds.until))
    things = list(dict.fromkeys(words for body in bodies for words in ongoing(body, odds.until)))
    listed = f" ({', '.join(things[:MOST_NAMED])}{', …' if things[MOST_NAMED:] else ''})" if things else ""
    return [f"It does not all end there: the chance that something is still going on is {odds.unfinished}{listed}."]


def moments(odds: OrdealOdds, end: int | None = None) -> list[int]:
    """The times worth charting: every change if there are few, and otherwise an even spread."""
    end = odds.until if end is None else end
    times = sorted({0, end, *(time for each in odds.members for time in each.history.times if 0 < time < end)})
    if len(times) <= MOST_POINTS:
        return times
    return sorted({end * step // MOST_POINTS for step in range(MOST_POINTS + 1)})


def a_little_past(odds: OrdealOdds) -> int:
    """The end of a chart that shows how a story that ran to its end was left."""
    return odds.until if odds.left_going.possible else odds.until + odds.until // 5 + 1


def over_time(
    name: str,
    title: str,
    times: list[int],
    series: list[Series],
    marker: int | None = None,
    in_rounds: bool = False,
    **style: Any,
) -> Plot:
    size, unit = (1, "round") if in_rounds else unit_for(times[-1] - times[0])
    say = rounds if in_rounds else elapsed
    # A stretch in which nothing charted changes needs only its ends.
    columns = list(zip(*(each.values for each in series), strict=True))
    kept = [at for at in range(len(times)) if at in (0, len(times) - 1) or _differ(columns[at], columns[at - 1])]
    labels = [f"After {say(times[at])}" if times[at] else "At the start" for at in kept]
    lines = [each._replace(values=[each.values[at] for at in kept]) for each in series]
    x = [times[at] / size for at in kept]
    mark = None if marker is None else (marker / size, say(marker) if marker else "now")
    return Plot(name, title, f"{unit.capitalize()}s", "Chance", labels, lines, x=x, steps=True, marker=mark, **style)


def _differ(these: Sequence[Any], those: Sequence[Any]) -> bool:
    return any(abs(this - that) > 1e-12 for this, that in zip(these, those, strict=True))


def status_chart(
    odds: OrdealOdds, title: str, marker: int | None = None, end: int | None = None, in_rounds: bool = False
) -> Plot:
    times = moments(odds, end)
    chances = [odds.endings(time) for time in times]
    if not any(each[REVIVED].possible for each in chances):
        chances = [odds.statuses(time) for time in times]
    series = [Series(names_for(odds)[key], [each[key] for each in chances], key) for key in chances[0]]
    return over_time("over-time", title, times, series, marker, in_rounds, stacked=True)


def chance_series(member: CharacterOdds, times: list[int], name: str, test: Callable[[Body], Any], tone: str) -> Series:
    return Series(name, [member.history.at(time).chance(test) for time in times], tone)


def down_series(member: CharacterOdds, times: list[int]) -> Series:
    return chance_series(member, times, "Unconscious or dead", member.down, "second")


def settled(odds: OrdealOdds, at_least: int = 0) -> int:
    """A little past the time after which the chances barely move, as a whole number of chart units."""
    last, time = odds.endings(odds.until), 0
    for time in reversed(moments(odds)):
        if any(abs(chance - last[name]) > 0.002 for name, chance in odds.endings(time - 1 if time else 0).items()):
            break
    end = max(time or odds.until, at_least)
    size = unit_for(end)[0]
    return min(odds.until, max(at_least, (end * 11 // 10 // size + 1) * size))


def spread_chart(
    name: str, title: str, x_title: str, spread: Spread[tuple[int, str]], names: dict[str, str] | None = None
) -> Bars:
    """Bars for a spread of (number, tone). Too many numbers are gathered into equal ranges."""
    values = sorted({value for value, _ in spread})
    gap = gcd(*(value - values[0] for value in values)) or 1
    width = gap * -(-((values[-1] - values[0]) // gap + 1) // MOST_BARS)
    starts = range(values[0], values[-1] + 1, width)
    chances = spread.map(lambda outcome: (outcome[0] - (outcome[0] - values[0]) % width, outcome[1])).chances()
    nothing = Chance(0, False, runs=spread.runs)
    series = [
        Series(words, [chances.get((start, tone), nothing) for start in starts], tone)
        for tone, words in (names or {tone: tone.capitalize() for tone in STATUSES}).items()
        if any(each == tone for _, each in chances)
    ]
    labels = [str(start) if width == gap else f"{start}–{start + width - gap}" for start in starts]
    return Bars(name, title, x_title, "Chance", labels, series)


def stage_chart(member: CharacterOdds, title: str) -> Bars:
    """The dead stand one past the end of the track."""
    past = member.rules.knockout.stages + 1
    spread = member.end.map(lambda body: (past if body.dead else stage(body, member.rules), status(body, member.rules)))
    chances = spread.chances()
    places = range(past + any(body.dead for body in member.end))
    nothing = Chance(0, False, runs=spread.runs)
    series = [Series(tone.capitalize(), [chances.get((at, tone), nothing) for at in places], tone) for tone in STATUSES]
    labels = ["dead" if at == past else str(at) for at in places]
    return Bars("stages", title, "Stage on the track", "Chance", labels, [each for each in series if any(each.values)])


def rounds(time: int) -> str:
    return count(time, "round")


def likely(time: int | None, until: int, in_rounds: bool = False) -> str:
    if time is None:
        return f"not within {rounds(until) if in_rounds else duration(until)}"
    if not time:
        return "at once"
    return f"in round {time}" if in_rounds else during(time)


def recovery(member: Any) -> str:
    """The nights that a survivor needs to be whole, once every cause has ended."""
    nights = member.nights
    if not sum(nights.values()):
        return "(nobody survives)"
    ordered = nights.map(lambda number: inf if number is None else number)
    usual, most = ordered.quantile(), max(ordered)
    if usual == inf:
        return "a healer, since sleep alone will not do"
    usually = count(usual, "night") if usual else "no time"
    worst = (
        "perhaps never"
        if most == inf
        else f"{'in the worst run' if nights.runs else 'at worst'} {count(most, 'night')}"
    )
    return usually if usual == most else f"usually {usually}, {worst}"


def turning_points(member: CharacterOdds, in_rounds: bool = False) -> list[tuple[str, str]]:
    until = member.history.until
    return [
        ("Likely knocked out", likely(member.time_of_knockout(), until, in_rounds)),
        ("Likely dead", likely(member.time_of_death(), until, in_rounds)),
    ]
