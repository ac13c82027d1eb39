"""Fifth edition, as the shared pages see it."""

from pathlib import Path

from ..games import GameUI

# The licence asks for these very words.
NOTICE = (
    'This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of the Coast LLC, '
    "available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons Attribution 4.0 "
    "International License, available at https://creativecommons.org/licenses/by/4.0/legalcode."
)


class FifthEditionUI(GameUI):
    folder = Path(__file__).parent
    credit = NOTICE
    worth_varying = "a height, a time, a score"
