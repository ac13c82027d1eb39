"""Immortal Legacy's results, made ready for the shared page parts."""

from collections.abc import Callable, Sequence
from math import gcd, inf
from typing import Any, NamedTuple

from hazards_core.engine.chance import Chance, Spread
from hazards_core.engine.fields import count
from hazards_core.immortal_legacy.body import Body
from hazards_core.immortal_legacy.book import Rules
from hazards_core.immortal_legacy.character import Character
from hazards_core.immortal_legacy.checks import chance_to_pass
from hazards_core.immortal_legacy.outcome import STATUSES, CharacterOdds, OrdealOdds, Story, ongoing
from hazards_core.immortal_legacy.quantities import duration, during, elapsed, unit_for
from hazards_core.immortal_legacy.track import CONSCIOUS, DEAD, UNCONSCIOUS, penalty, sedated, stage, status

from .charts import Bars, Plot, Series

MOST_POINTS = 90
MOST_BARS = 40
TOKENS = {"mark": "a Death Mark", "tiring": "a tiring stage", "sedative": "held by a sedative", "": "empty"}


class Card(NamedTuple):
    """One body at a glance. Each of `boxes` is its token, its caption, and its words for a screen reader."""

    name: str
    status: str
    state: str
    detail: str
    boxes: list[tuple[str, str, str]]
    hp: int
    full_hp: int
    ongoing: list[str]


def card(body: Body, character: Character, rules: Rules, time: int = 0, name: str = "") -> Card:
    state, full_hp, length = status(body, rules), character.full_hp(rules), rules.knockout.stages
    if body.ended:
        return Card(name, state, f"Dead of {body.cause}", "", [], body.hp, full_hp, [])
    tokens = ["mark"] * len(body.marks) + ["tiring"] * body.tiring + ["sedative"] * sedated(body) + [""] * length
    captions = [f"−{number * rules.knockout.penalty_per_stage}" for number in range(1, length)] + ["out"]
    boxes = [(tokens[at], caption, f"Stage {at + 1}: {TOKENS[tokens[at]]}") for at, caption in enumerate(captions)]
    lost = penalty(body, rules)
    detail = f"at stage {stage(body, rules)}" + (f", −{lost} to checks" if lost else "")
    if body.marks:
        detail += f", with {len(body.marks)} of the {rules.knockout.fatal_marks} Death Marks that kill"
    return Card(name, state, state.capitalize(), detail, boxes, body.hp, full_hp, ongoing(body, time))


def story_card(story: Story, character: Character) -> Card:
    return card(story.body, character, story.rules, story.play.time)


def faces(rules: Rules, bonus: int, dl: int) -> list[tuple[int, int, Chance]]:
    """Each face of the die, the total that it makes, and the chance of passing with it."""
    return [(face, face + bonus, chance_to_pass(rules, bonus, dl, (face,))) for face in range(1, rules.check.die + 1)]


def verdict(chances: dict[str, Chance], well: str = "stay conscious") -> str:
    """The three chances as the end of a sentence that has `you` for its subject."""
    phrases = {CONSCIOUS: well, UNCONSCIOUS: "end up unconscious", DEAD: "die"}
    possible = [name for name in STATUSES if chances[name].possible]
    if len(possible) == 1 and not chances[DEAD].runs:
        return f"you are certain to {phrases[possible[0]]}"
    said = [f"{chances[name]} to {phrases[name]}" for name in possible]
    return f"your chances are {', '.join(said[:-1])}{' and ' * (len(said) > 1)}{said[-1]}"


def moments(odds: OrdealOdds, end: int | None = None) -> list[int]:
    """The times worth charting: every change if there are few, and otherwise an even spread."""
    end = odds.until if end is None else end
    times = sorted({0, end, *(time for each in odds.members for time in each.history.times if 0 < time < end)})
    if len(times) <= MOST_POINTS:
        return times
    return sorted({end * step // MOST_POINTS for step in range(MOST_POINTS + 1)})


def over_time(
    name: str, title: str, times: list[int], series: list[Series], marker: int | None = None, **style: Any
) -> Plot:
    size, unit = unit_for(times[-1] - times[0])
    # A stretch in which nothing charted changes needs only its ends.
    columns = list(zip(*(each.values for each in series), strict=True))
    kept = [at for at in range(len(times)) if at in (0, len(times) - 1) or _differ(columns[at], columns[at - 1])]
    return Plot(
        name,
        title,
        f"{unit.capitalize()}s",
        "Chance",
        [f"After {elapsed(times[at])}" if times[at] else "At the start" for at in kept],
        [each._replace(values=[each.values[at] for at in kept]) for each in series],
        x=[times[at] / size for at in kept],
        steps=True,
        marker=None if marker is None else (marker / size, duration(marker) if marker else "now"),
        **style,
    )


def _differ(these: Sequence[Any], those: Sequence[Any]) -> bool:
    return any(abs(this - that) > 1e-12 for this, that in zip(these, those, strict=True))


def status_chart(odds: OrdealOdds, title: str, marker: int | None = None, end: int | None = None) -> Plot:
    times = moments(odds, end)
    chances = [odds.statuses(time) for time in times]
    names = (
        ("All conscious", "Someone unconscious", "Someone dead")
        if len(odds.members) > 1
        else map(str.capitalize, STATUSES)
    )
    series = [Series(name, [each[key] for each in chances], key) for name, key in zip(names, STATUSES, strict=True)]
    return over_time("over-time", title, times, series, marker, stacked=True)


def chance_series(member: CharacterOdds, times: list[int], name: str, test: Callable[[Body], Any], tone: str) -> Series:
    return Series(name, [member.history.at(time).chance(test) for time in times], tone)


def down_series(member: CharacterOdds, times: list[int]) -> Series:
    return chance_series(member, times, "Unconscious or dead", member.down, "second")


def settled(odds: OrdealOdds, at_least: int = 0) -> int:
    """A little past the time after which the three chances barely move, as a whole number of chart units."""
    last, time = odds.statuses(), 0
    for time in reversed(moments(odds)):
        if any(abs(chance - last[name]) > 0.002 for name, chance in odds.statuses(time - 1 if time else 0).items()):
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
    spread = member.end.map(
        lambda body: (past if body.ended else stage(body, member.rules), status(body, member.rules))
    )
    chances = spread.chances()
    places = range(past + any(body.ended for body in member.end))
    nothing = Chance(0, False, runs=spread.runs)
    series = [Series(tone.capitalize(), [chances.get((at, tone), nothing) for at in places], tone) for tone in STATUSES]
    labels = ["dead" if at == past else str(at) for at in places]
    return Bars("stages", title, "Stage on the track", "Chance", labels, [each for each in series if any(each.values)])


def likely(time: int | None, until: int) -> str:
    return f"not within {duration(until)}" if time is None else during(time) if time else "at once"


def recovery(member: CharacterOdds) -> str:
    """The nights that a survivor needs to be whole, once every cause has ended."""
    nights = member.nights
    if not sum(nights.values()):
        return "no one survives"
    ordered = nights.map(lambda number: inf if number is None else number)
    usual, most = ordered.quantile(), max(ordered)
    if usual == inf:
        return "never, without a healer"
    usually = count(usual, "night") if usual else "no time"
    worst = "perhaps never" if most == inf else f"at worst {count(most, 'night')}"
    return usually if usual == most else f"usually {usually}, {worst}"


def turning_points(member: CharacterOdds) -> list[tuple[str, str]]:
    until = member.history.until
    return [
        ("Likely knocked out", likely(member.time_of_knockout(), until)),
        ("Likely dead", likely(member.time_of_death(), until)),
    ]
