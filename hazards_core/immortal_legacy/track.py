"""The Knockout Track, Death Marks and HP."""

from hazards_core.engine.values import Bundle, replace
from hazards_core.timeline.state import CONSCIOUS, DEAD, UNCONSCIOUS

from .body import Body, Mark, Table
from .book import Rules


def sedated(body: Body) -> int:
    """The stages that sedatives and the like are holding."""
    return sum(active.effect.holds() for active in body.effects)


def stage(body: Body, rules: Rules) -> int:
    held = body.mark_count + body.tiring + (sedated(body) if body.effects else 0)
    return held if held < rules.knockout.stages else rules.knockout.stages


def lifted(body: Body) -> int:
    """The stages whose penalty remedies and stimulants are lifting."""
    eased = {mark for active in body.effects for mark in body.marks if active.effect.eases(mark)}
    by_remedy = sum(active.effect.lifts_marks() for active in body.effects if any(map(active.effect.eases, eased)))
    by_stimulant = sum(active.effect.lifts_tiring() for active in body.effects)
    return min(by_remedy, sum(mark in eased for mark in body.marks)) + min(by_stimulant, body.tiring)


def penalty(body: Body, rules: Rules) -> int:
    """What the track takes off every check."""
    felt = stage(body, rules) - (lifted(body) if body.effects else 0)
    return felt * rules.knockout.penalty_per_stage if felt > 0 else 0


def status(body: Body, rules: Rules) -> str:
    if body.dead:
        return DEAD
    return UNCONSCIOUS if body.has_no_hp or stage(body, rules) == rules.knockout.stages else CONSCIOUS


class Standing(Bundle):
    """Where a body is on the track."""

    body: Body
    rules: Rules

    def stage(self) -> int:
        return stage(self.body, self.rules)

    def penalty(self) -> int:
        return penalty(self.body, self.rules)

    def at_the_end(self) -> bool:
        return self.stage() == self.rules.knockout.stages


def collapse(body: Body, table: Table) -> Body:
    """If the character is unconscious, remember it, and end whatever needs them awake."""
    if status(body, table.rules) != UNCONSCIOUS:
        return body
    body = replace(body, fainted=True)
    for process in (body.drains if body.is_tiring else ()) + body.processes:
        body = process.on_collapse(body, table)
    return body


def tire(body: Body, table: Table, stages: int = 1) -> Body:
    """Move down the track, no further than its end. Tiring never kills."""
    if not stages or not (room := table.rules.knockout.stages - stage(body, table.rules)):
        return body
    body = replace(body, tiring=body.tiring + min(stages, room))
    table.note("track.stages", body, track=Standing(body, table.rules))
    return collapse(body, table) if stages >= room else body


def add_mark(body: Body, table: Table, mark: Mark) -> Body:
    knockout, number = table.rules.knockout, len(body.marks) + 1
    if number >= knockout.fatal_marks:
        body = Body(hp=body.hp, dead=True, cause=mark.cause)
        table.note("marks.fatal", body, number=number, cause=mark.cause)
        return body
    if body.tiring and stage(body, table.rules) == knockout.stages:
        table.note("marks.full_track", body)
        body = replace(body, tiring=body.tiring - 1)
    body = replace(body, marks=tuple(sorted((*body.marks, mark))))
    table.note("marks.hold", body, number=number, cause=mark.cause, track=Standing(body, table.rules))
    return collapse(body, table) if stage(body, table.rules) == knockout.stages else body


def release(body: Body, mark: Mark, number: int = 1) -> Body:
    """Take away up to `number` marks like this one."""
    marks = list(body.marks)
    for _ in range(min(number, marks.count(mark))):
        marks.remove(mark)
    return replace(body, marks=tuple(marks))


def end_cause(body: Body, table: Table, mark: Mark, rule: str) -> Body:
    """A cause is over: some of its marks go at once, and the rest linger."""
    others = [each for each in body.marks if not each.is_like(mark)]
    held = len(body.marks) - len(others)
    if not held:
        return body
    freed = min(held, table.rules.recovery.marks_on_relief)
    # A lingering mark keeps its cause only where sleep asks for it, so that more bodies are equal.
    cause = mark.cause if table.rules.rulings.sleep == "one-per-cause" else ""
    body = replace(body, marks=tuple(sorted(others + [Mark(cause, mark.illness, True)] * (held - freed))))
    table.note(f"{rule}.releases", body, freed=freed, left=held - freed)
    return body


def hurt(body: Body, table: Table, damage: int, cause: str) -> Body:
    if not damage:
        return body
    before, hp = body.hp, body.hp - damage
    if hp < 0:
        body = Body(hp=hp, dead=True, cause=cause)
        table.note("hp.zero.dead", body, before=before, hp=hp)
        return body
    body = replace(body, hp=hp)
    table.note("hp.zero", body, before=before, hp=hp)
    return body if hp else collapse(body, table)


def heal(body: Body, table: Table, hp: int) -> Body:
    healed = min(body.hp + hp, table.character.full_hp(table.rules))
    return body if healed == body.hp else replace(body, hp=healed)
