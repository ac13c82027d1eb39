"""Immortal Legacy, as the shared pages see it."""

from ..games import GameUI


class LegacyUI(GameUI):
    chapters = (
        ("basics", "basics:BasicsPage", "Basics", "Checks, the track and Death Marks."),
        ("falling", "falling:FallingPage", "Falling", "Can I survive this drop?"),
        ("fire", "fire:FirePage", "Fire", "How long have I got?"),
        ("hunger", "hunger:HungerPage", "Hunger and thirst", "A day at a time, with no food or water."),
        ("bleeding", "bleeding:BleedingPage", "Bleeding", "Can the healer stop it in time?"),
        ("exertion", "exertion:ExertionPage", "Exertion", "How far can I push?"),
        ("temperature", "temperature:TemperaturePage", "Heat and cold", "How soon must I find shelter?"),
        ("suffocation", "suffocation:SuffocationPage", "Suffocation", "How long can I stay under?"),
        ("wakefulness", "wakefulness:WakefulnessPage", "Wakefulness", "What does a sleepless week cost?"),
        ("illness", "illness:IllnessPage", "Illness", "Will I shake it off?"),
        ("disease", "disease:DiseasePage", "Disease", "How many does an outbreak take?"),
        ("poison", "poison:PoisonPage", "Poison", "How bad is this dose?"),
        ("concoctions", "concoctions:ConcoctionsPage", "Concoctions", "What does this bottle do?"),
        ("symbiotes", "symbiotes:SymbiotesPage", "Symbiotes", "Guest or parasite?"),
        ("ordeal", "ordeal:OrdealPage", "Ordeals", "Everything at once, for a whole party."),
    )
