"""Sample characters and hazards. They are ours. The first character is an ordinary person."""

from .character import Character

CHARACTERS = {
    "villager": Character(name="Villager", max_hp=4),
    "apprentice": Character(name="Apprentice", max_hp=14, strength=8, dexterity=14, constitution=9, intelligence=16),
    "scout": Character(
        name="Scout",
        max_hp=24,
        dexterity=16,
        constitution=12,
        wisdom=14,
        proficient=("dexterity", "acrobatics", "survival"),
        armor="light",
        inspiration=1,
    ),
    "hero": Character(
        name="Hero",
        max_hp=44,
        strength=16,
        dexterity=12,
        constitution=14,
        proficiency=3,
        proficient=("strength", "constitution", "athletics"),
        armor="heavy",
        inspiration=1,
    ),
}

# As a file holds them, since only the finished game can read a hazard.
_FALL, _SPIKES = {"do": "fall", "height": "20 ft"}, {"do": "hurt", "damage": "1d6", "type": "piercing"}
_BREATH = {"do": "check", "skill": "constitution", "dl": 10, "step": 1, "at": "1 minute", "repeat": "1 minute"}
HAZARDS = (
    {
        "name": "rotten floor",
        "about": "The boards give way over a cellar full of old tools.",
        "events": [{"do": "check", "skill": "dexterity", "dl": 12, "on_failure": [_FALL, _SPIKES]}],
    },
    {
        "name": "bad air",
        "about": "The deep gallery of a mine, where the lamps burn low.",
        "usually": "8 minutes",
        "events": [_BREATH | {"on_failure": [{"do": "exhaust"}]}],
    },
)
