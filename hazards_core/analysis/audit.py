"""An audit of the rules in force: what the maths says that the text does not."""

from collections.abc import Iterable, Mapping
from math import isclose
from typing import Any, NamedTuple

from hazards_core.games import GAMES
from hazards_core.schema.fields import count
from hazards_core.schema.finding import TOPICS, Finding
from hazards_core.schema.names import unknown
from hazards_core.schema.rulebook import HouseRules
from hazards_core.schema.shown import Columns, Shown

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
        since = {"added": ", a new concern", "removed": ", no longer " + ("a concern" if self.after else "so")}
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


def audit(house_rules: Mapping[str, Any] | None = None, character: Any = None, game: str = next(iter(GAMES))) -> Audit:
    """Work every finding out afresh under these house rules, for this character or else the game's usual sample."""
    if game not in GAMES:
        raise unknown("game", game, GAMES)
    return Audit(GAMES[game].audit(HouseRules(GAMES[game].book).read(house_rules or {}), character))
