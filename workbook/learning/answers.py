"""Answers and guesses as a learner says them: `45 ft left`, `no marks`, `about 30`, `3 in 10`."""

import re
from typing import Any

from hazards_core.schema.fields import Length, Whole
from hazards_core.schema.names import plain
from hazards_core.schema.numerals import in_figures

# In order, each turn of speech and what a field reads in its place.
SPEECH = (
    (r"^(?:(?:about|around|roughly|approximately|approx\.?|maybe|perhaps|i think|it['’]?s|it is) |[~≈] ?)+", ""),
    (r"(?:[ -]?ish| or so| left| remaining| in all| in total| total| at all|[.?!])+$", ""),
    (r"^(?:none|nothing|nil|no)\b", "0"),
    (r"(?<![a-z])dmg\b", "damage"),
    (r"(?<![a-z])action points?\b", "ap"),
)


def tidied(text: str) -> str:
    text = plain(text[:200])
    for speech, meaning in SPEECH:
        text = re.sub(speech, meaning, text)
    return text


class Answer(Whole):
    def parse(self, raw: Any) -> int | None:
        return super().parse(tidied(raw) if isinstance(raw, str) else raw)


class Feet(Answer, Length):
    """A length, as an answer."""


class Percent(Answer):
    """A chance, which may also be given as a share: `3 in 10`, `1/3`."""

    def __init__(self) -> None:
        super().__init__("Chance", 0, 100, unit="percent", step=5)

    def parse(self, raw: Any) -> int | None:
        share = re.fullmatch(r"(\d+) ?(?:in|out of|/) ?([1-9]\d*)(?: chance)?", in_figures(tidied(str(raw))))
        return round(100 * int(share[1]) / int(share[2])) if share else super().parse(raw)
