"""Sample characters. They are ours, and the first is an ordinary person."""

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
