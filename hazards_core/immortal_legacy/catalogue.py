"""The book's events, and the things that can be running on someone, each with its words in a menu."""

from hazards_core.timeline.carrying import ToCome
from hazards_core.timeline.choose import Choose
from hazards_core.timeline.event import BaseEvent
from hazards_core.timeline.hazard import Meet

from .book import BOOK
from .hazards.bleeding import Bleeding, Heal, Staunch, Wound
from .hazards.blows import Check, Hurt, TakeMark, Tire
from .hazards.concoctions import CONCOCTIONS
from .hazards.drain_records import Respite
from .hazards.drains import Drain, Relieve, Start, Stop
from .hazards.effects import Dosed
from .hazards.falling import Fall
from .hazards.fire import Burning, Extinguish, Ignite
from .hazards.illness import Bout, Illness
from .hazards.medicine import BrewCure, Cure, Operate, Treat
from .hazards.poison import Poison, Poisoned
from .hazards.sleep import BeginNight, GetUp, Night, Rested, Sleep
from .hazards.symbiotes import Expel, Hosting, Symbiote

# A new hazard is a module with an Event in it, and a line here.
BOOKS_EVENTS: dict[type[BaseEvent], str] = {
    Start: "A drain starts",
    Stop: "A drain ends",
    Relieve: "A meal, drink or breath",
    Sleep: "A night's sleep ends",
    BeginNight: "Lie down for the night",
    GetUp: "Get up before morning",
    Fall: "Fall",
    Ignite: "Catch fire",
    Extinguish: "Put out the fire",
    Wound: "Bleeding wound",
    Staunch: "Apply pressure",
    Heal: "An item restores HP",
    Poison: "Poison",
    Illness: "Illness",
    Cure: "A cure at hand",
    BrewCure: "Brew a cure",
    Treat: "Brew a treatment",
    Operate: "Operate",
    **{concoction: concoction.do.capitalize() for concoction in CONCOCTIONS},
    Symbiote: "Symbiote",
    Expel: "Remove a symbiote",
    Hurt: "Plain damage",
    Tire: "Tiring stages",
    TakeMark: "A Death Mark",
    Check: "Any check",
    Choose.in_game(BOOK): "A choice",
    Meet.in_game(BOOK): "A hazard of your own",
}
RUNNING: dict[type, str] = {
    Drain: "Hunger, cold or another drain",
    Burning: "Fire",
    Bleeding: "Bleeding",
    Poisoned: "A poison",
    Bout: "An illness",
    Hosting: "A symbiote",
    Dosed: "A concoction or an immunity",
    Night: "A night under way",
    Rested: "A night just slept",
    ToCome.in_game(BOOK): "An event still to come",
    Respite: "A drain whose DL will resume",
}
BOOK.add(BOOKS_EVENTS, RUNNING)
