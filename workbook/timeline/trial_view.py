"""What the workshop says of a hazard's trial, beyond its odds."""

from typing import Any

from hazards_core.analysis.target import read_target
from hazards_core.engine.chance import NEGLIGIBLE
from hazards_core.engine.values import replace
from hazards_core.errors import InputError
from hazards_core.schema.names import same
from hazards_core.timeline.calibration import DLS, RISKS, dl_for, dls_of, open_ended, risk_of
from hazards_core.timeline.hazard import BaseHazard, Meet
from hazards_core.timeline.mechanics import mechanics_of
from hazards_core.timeline.ordeal import BaseOrdeal
from hazards_core.timeline.outcome import OrdealOdds

from ..games import ui_of
from ..ui.charts import LINE_TONES, Bars, Chart, Series
from . import odds_charts


def followed(odds: OrdealOdds, lasts: int) -> str:
    """What the headline adds when the odds go on past the hazard's time."""
    time, calendar = odds.until - lasts, odds.calendar
    if odds.unfinished > NEGLIGIBLE and not odds.is_cut_short:
        after = f" after {calendar.duration(odds.until)}" if odds.until else ""
        can = "can" if odds.exact and not odds.left_going.possible else "is likely to"
        goes = "goes" if odds.unfinished.certain else "may go"
        return f" Some of it {goes} on, but nothing more {can} change{after}."
    if not time or odds.is_cut_short:
        return ""
    if odds.left_going.possible or not odds.exact:
        return " That is by the time that it is all over."
    odd_rounds = time % calendar.minute if time > calendar.hour else 0
    words = ("about " if odd_rounds else "") + calendar.duration(time - odd_rounds)
    return f" That includes its after-effects, for {words}." if lasts else f" It is all over within {words}."


def assumed(hazard: BaseHazard, ordeal: BaseOrdeal) -> list[str]:
    """A caveat if some of the hazard has no end that its designer chose."""
    if hazard.usually or not open_ended(Meet.in_game(hazard.book)(name=hazard.name).linked((), ordeal.hazards)):
        return []
    return ["“It usually lasts” is blank, so it goes on for as long as it can. Fill that in to stop it sooner."]


def everyone(ordeal: BaseOrdeal, risk: str) -> Chart:
    """The risk for the reader's character and for each of our samples."""
    cast = {each.name: each for each in mechanics_of(ordeal).samples.values()}
    cast = cast if ordeal.character in cast.values() else {"Your character": ordeal.character, **cast}
    answers = {name: replace(ordeal, character=who).odds() for name, who in cast.items()}
    title = f"Chance of {RISKS[risk]} for each of {ui_of(ordeal.book.game).our} samples"
    if not any(odds.until for odds in answers.values()):
        bars = Series("Chance", [risk_of(odds, risk) for odds in answers.values()], "first")
        return Bars("everyone", title, "Character", "Chance", list(answers), [bars])
    end = max(odds_charts.settled(odds, ordeal.until) for odds in answers.values())
    end = min([end, *(odds.until for odds in answers.values() if odds.is_cut_short)])
    times = sorted({time for odds in answers.values() for time in odds_charts.moments(odds, end)})
    lines = [
        Series(name, [risk_of(odds, risk, time) for time in times], LINE_TONES[place % len(LINE_TONES)])
        for place, (name, odds) in enumerate(answers.items())
    ]
    return odds_charts.over_time(ordeal.book.calendar, "everyone", title, times, lines)


def solving(inputs: Any, ordeal: BaseOrdeal) -> Any:
    """What gives the DL for the wanted risk: its path on this page, its value, its risk, and any shortfall."""
    paths = [each.path for each in dls_of(ordeal)]
    if not inputs.wanted or not paths:
        return lambda: None
    try:
        wanted = read_target(inputs.wanted, ordeal.measure(inputs.risk))
    except InputError as error:
        raise error.under("wanted") from None
    path = inputs.which if inputs.which in paths else paths[0]
    _, number, rest = path.split(".", 2)
    name = ordeal.hazards[int(number) - 1].name
    place = next((f"uses.{at}" for at, each in enumerate(inputs.uses, 1) if same(each.name, name)), "hazard")

    def solve() -> tuple[str, int, Any, bool]:
        dl, chance = dl_for(ordeal, path, wanted, inputs.risk)
        ends = [risk_of(ordeal.with_input(path, end).odds(), inputs.risk) for end in (DLS[0], DLS[-1])]
        return f"{'hazard' if number == '1' else place}.{rest}", dl, chance, min(ends) <= wanted <= max(ends)

    return solve
