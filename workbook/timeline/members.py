"""How a game's members are shown, on the party page and in play."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from hazards_core.engine.values import replace
from hazards_core.timeline.ordeal_sitting import OrdealSitting

from ..ui.any_game import rules_path
from ..ui.card import Card
from ..ui.render import optional_macro


class Members:
    """These defaults serve any game with a timeline. A game names its subclass in its `GameUI`."""

    template = ""  # it may have the macros `track(card)`, for a whole card, and `pegs(card)`, for a line in play
    onward: tuple[str, str] | None = None  # the chapter that a party goes on to, and its button, if not the table

    def __init__(self, game: Any) -> None:
        self.game = game

    def html(self, macro: str, card: Card) -> Markup:
        return optional_macro(self.template, macro, card)

    def card(self, body: Any, character: Any, rules: Any, time: int = 0, name: str = "") -> Card:
        game, status = self.game, self.game.status(body, rules)
        if body.dead:
            return Card(name, status, f"Dead of {body.cause}")
        tracks = [(track.label, track.show(game.track(body, rules, key))) for key, track in game.tracks.items()]
        return Card(name, status, status.capitalize(), ongoing=game.ongoing(body, time), tracks=tracks)

    def cards_in_play(self, sitting: OrdealSitting) -> list[Card]:
        return [self.card(each.state, each.character, each.rules, sitting.now, each.name) for each in sitting.players]

    # On the party page

    @property
    def path(self) -> str:
        """The key of the page's input that lists them."""
        return f"{rules_path(self.game.book.game)}_members"

    def samples(self) -> Mapping[str, Any]:
        return dict(self.game.samples)

    def conditions(self) -> tuple[str, ...]:
        """The keys that say how someone is now."""
        return tuple(self.game.character.condition_keys())

    def hurts(self) -> list[str]:
        """The keys that "Make whole" clears."""
        return [key for key in self.conditions() if key not in self.game.character.belongings()]

    def is_hurt(self, member: Any) -> bool:
        return bool(member != member.unhurt())

    def validate(self, member: Any, rules: Any) -> None:
        member.validate_under(rules)

    def blanks(self, member: Any, rules: Any) -> dict[str, str]:
        """What each blank box stands for, so that its − and + start from there."""
        whole = self.game.body_of(replace(member.unhurt(), died_of=None), rules)
        return {key: str(getattr(whole, key)) for key in member.tracks if getattr(type(member)(), key) is None}

    def party_card(self, member: Any, number: int, rules: Any) -> Card:
        game, body = self.game, self.game.body_of(member.fitted(rules), rules)
        card = self.card(body, member, rules, 0, member.name)
        if body.dead or not game.points:
            return card
        return card._replace(ongoing=[*card.ongoing, f"{game.points_of(body)} {game.points.name}"])
