"""Ordeals, in Immortal Legacy's terms."""

from typing import Any

from hazards_core.files import example

from ..timeline.odds_charts import spread_chart
from ..timeline.ordeal_extras import OrdealExtras
from ..ui.challenge import Challenge
from ..ui.charts import Chart
from . import views

SNOW = "lost-in-the-snow"
CHALLENGES = (
    Challenge(
        "cold",
        "Add some hours of cold, and make the ordeal deadly.",
        lambda inputs, view: (
            view["rating"] == "Deadly" and any(getattr(each, "lasts", None) for each in inputs.scenario.events)
        ),
    ),
    Challenge(
        "party",
        "Add a companion or two. How fast does the chance that everyone lives fall?",
        lambda inputs, view: len(inputs.scenario.party) > 1 and inputs.scenario.title == example(SNOW).title,
    ),
    Challenge(
        "fate",
        "Play it, and spend a Fate point.",
        lambda inputs, view: any(entry.do == "roll" and entry.die.tag for entry in inputs.scenario.journal),
    ),
)


class LegacyExtras(OrdealExtras):
    first_example, challenges, stock_use = SNOW, CHALLENGES, "Each meal or drink on the timeline"
    recovery = staticmethod(views.recovery)

    def easings(self) -> str:
        return (
            "half the time or the harm, one level or 2 DL less, proper clothes, sleep, twice the stock, "
            "and help that comes twice as soon"
        )

    def recovery_chart(self, member: Any) -> Chart | None:
        nights = member.nights.given(lambda number: number is not None).map(lambda number: (number or 0, "first"))
        title = "Nights to full recovery, if you live"
        return spread_chart("nights", title, "Nights", nights, {"first": "Survivors"}) if nights else None
