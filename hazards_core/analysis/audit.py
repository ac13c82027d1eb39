"""An audit of the rules in force: what the maths says that the text does not."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from math import isclose
from typing import Any, NamedTuple

from hazards_core.engine.scheduler import Scheduler
from hazards_core.engine.tasks import Work, part
from hazards_core.errors import InputError
from hazards_core.games import GAMES
from hazards_core.schema.fields import count
from hazards_core.schema.finding import PROSE, TOPICS, Claim, Finding
from hazards_core.schema.game import Game, of_the_rules
from hazards_core.schema.lengths import IN_METRES
from hazards_core.schema.matchup import Matchup
from hazards_core.schema.names import unknown
from hazards_core.schema.rulebook import HouseRules, Overlay
from hazards_core.schema.shown import Columns, Shown
from hazards_core.timeline.game import TimelineGame
from hazards_core.timeline.ordeal import BaseOrdeal

from .goal import Goal, Verdict
from .hazard_audit import HazardAudit
from .ordeal_audit import OrdealAudit
from .outcomes import MeasureReader, lowered

SLIGHT = 0.02  # a finding's severity must move by this share to be better or worse


class Audit(Shown):
    def __init__(self, findings: list[Finding]) -> None:
        self.findings = sorted(findings, key=lambda finding: TOPICS.index(finding.topic))

    def sentence(self) -> str:
        flagged = sum(finding.flagged for finding in self.findings)
        return f"{count(len(self.findings), 'finding')}, of which {flagged} may need a designer's eye."

    def columns(self) -> Columns:
        return {
            key: [getattr(finding, key) for finding in self.findings] for key in ("topic", "flagged", "text", "page")
        }

    def rows(self) -> list[tuple[Any, ...]]:
        return [("!" if finding.flagged else "", finding.topic, finding.text) for finding in self.findings]


class FindingChange(NamedTuple):
    """A finding under two sets of rules. It is None under those that do not give it."""

    before: Finding | None
    after: Finding | None

    @property
    def how(self) -> str:
        """The kind of change. An alarm that is raised counts as added, and one that falls silent as removed."""
        if self.before is None or self.after is None:
            return "added" if self.after else "removed"
        if self.before.flagged != self.after.flagged:
            return "added" if self.after.flagged else "removed"
        return "changed"

    @property
    def finding(self) -> Finding:
        """The finding that was removed, or else the new one."""
        finding = self.before if self.how == "removed" else self.after
        assert finding
        return finding

    @property
    def latest(self) -> Finding:
        """The finding as it now reads, or as it last did if it has gone."""
        return self.after or self.finding

    @property
    def verdict(self) -> str:
        """For the rules: "worse", "better", or blank for neither. Only a concern can get worse or better."""
        was, now = (each.severity if each and each.flagged else None for each in self)
        if was is None or now is None:
            return "worse" if now is not None else "better" if was is not None else ""
        if isclose(was, now, rel_tol=SLIGHT):
            return ""
        return "worse" if now > was else "better"

    @property
    def label(self) -> str:
        """What a report says before the `latest` text."""
        if not self.verdict:
            return "Changed" if self.before and self.after else "New" if self.after else "Gone"
        since = {"added": ", a new concern", "removed": ", no longer a concern" if self.after else ", as this has gone"}
        return self.verdict.capitalize() + since.get(self.how, "")

    @property
    def was(self) -> str:
        """How it read before, if there is a newer and different text to set that against."""
        return self.before.text if self.before and self.before.text != self.latest.text else ""


def _by_subject(findings: Iterable[Finding]) -> dict[tuple[str, str], Finding]:
    """Findings without their asides, which only house rules have, and so would always differ from the book's."""
    bare = (each._replace(text=each.text.removesuffix(each.aside), aside="") for each in findings)
    return {(each.topic, each.subject or each.text): each for each in bare}


def finding_changes(before: Iterable[Finding], after: Iterable[Finding]) -> list[FindingChange]:
    """The findings that differ, in the order of their topics."""
    old, new = _by_subject(before), _by_subject(after)
    pairs = (FindingChange(old.get(key), new.get(key)) for key in old | new)
    changes = [
        each
        for each in pairs
        if each.verdict or not (each.before and each.after) or each.before.text != each.after.text
    ]
    return sorted(changes, key=lambda change: TOPICS.index(change.finding.topic))


def _promised(game: Game, claim: Claim, house_rules: Overlay) -> list[Finding]:
    with suppress(InputError):  # rules that do not allow its scenario promise nothing about it
        goal = Goal(*claim.promise)
        scenario = goal.under(house_rules)
        value = MeasureReader(goal.measure).read_at_once(scenario)
        verdict, who = Verdict(goal, value), scenario.character.name if isinstance(scenario, BaseOrdeal) else ""
        usual = (
            f"A promise, as we read the book: {lowered(goal.name)}. The {lowered(goal.measure.label)} is"
            f" {verdict.figure()}, and should be {goal.target.words()}."
        )
        text, page = claim.words(value) if claim.words else usual, claim.page or game.kinds[type(scenario)]
        return [Finding(PROSE, text, not verdict.met, page, scenario, f"{goal.name}: {who}", severity=verdict.miss)]
    return []


def _of_hazard(matchup: Matchup, house_rules: Overlay) -> list[Finding]:
    alone = isinstance(matchup.scenario, BaseOrdeal) and matchup.scenario.has_one_character
    return list((OrdealAudit if alone else HazardAudit)(matchup, house_rules).findings())


def _parts(game: Game, house_rules: Overlay, character: Any) -> Iterator[Callable[[], list[Finding]]]:
    """The audit in short pieces: the book's promises, each hazard, and what only its own game can ask."""
    if isinstance(game, TimelineGame):
        character = game.character.read(character or game.ordinary)
        claims, matchups = game.claims(character), list(game.audited(house_rules, character))
    else:
        claims, everyone = list(map(Claim, game.promises(character))), list(game.hazards([house_rules]))
        names = list(dict.fromkeys(each.who for each in everyone if each.who))
        matchups = [each for each in everyone if each.who in ("", *names[len(names) // 2 :][:1])]  # the middle sample
    yield from (partial(_promised, game, claim, house_rules) for claim in claims)
    yield partial(game.audit, house_rules, character)
    yield from (partial(_of_hazard, matchup, house_rules) for matchup in matchups)


@of_the_rules
@cache
def _by_the_book() -> dict[tuple[Game, bool], list[Finding]]:
    """The findings with no house rules, which nearly every impact report needs."""
    return {}


def auditing(game: Game, house_rules: Overlay) -> Work[list[Finding]]:
    """The findings for a game's usual sample."""
    if not house_rules and (key := (game, IN_METRES.get())) in _by_the_book():
        return _by_the_book()[key]
    findings, parts = [], list(_parts(game, house_rules, None))
    for index, ask in enumerate(parts):
        findings += yield from part(Scheduler().as_work(ask), index, len(parts))
        yield (index + 1) / len(parts)
    if not house_rules:
        _by_the_book()[key] = findings
    return findings


def audit(house_rules: Mapping[str, Any] | None = None, character: Any = None, game: str = next(iter(GAMES))) -> Audit:
    """Work every finding out afresh under these house rules, for this character or else the game's usual sample."""
    if game not in GAMES:
        raise unknown("game", game, GAMES)
    parts = _parts(GAMES[game], HouseRules(GAMES[game].book).read(house_rules or {}), character)
    return Audit([finding for ask in parts for finding in ask()])
