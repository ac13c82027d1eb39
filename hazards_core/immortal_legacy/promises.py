"""What the chapter promises about food and water. The figures, and who they are tried on, are ours."""

from hazards_core.schema.promise import Promise

from .character import Character
from .hazards.drains import Start
from .ordeal import Ordeal
from .quantities import DAY
from .samples import FARMER, VETERAN

HUNGER, THIRST = Start(what="starving"), Start(what="dehydrated")


def promises(character: Character | None = None) -> list[Promise]:
    """What is said of people in general is tried on the farmer, and what is said of everyone on our hardiest sample."""
    usual, hardy = character or FARMER, character or VETERAN
    famine = Ordeal(title="No food", until=30 * DAY, character=usual, events=(HUNGER,))
    drought = Ordeal(title="A week with no water", until=7 * DAY, character=hardy, events=(THIRST,))
    one_day = Ordeal(title="A day with no food or water", until=DAY, character=usual, events=(HUNGER, THIRST))
    return [
        Promise("Most of a month without food", famine, "time-to-death", "15 days", "30 days"),
        Promise("A week without water kills", drought, "death", at_least="95%"),
        Promise("One day without either does no harm", one_day, "stage", at_most="0"),
    ]
