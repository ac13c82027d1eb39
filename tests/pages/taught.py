"""Every lesson, and every maker of practice problems."""

from workbook.games import game_uis
from workbook.learning.lessons import all_lessons

LESSONS = all_lessons()
MAKERS = {ui.book.game: ui.problems() for ui in game_uis() if ui.problems()}
