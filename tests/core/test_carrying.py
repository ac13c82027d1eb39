"""Whatever is running on someone goes on in the next ordeal just as it would have."""

from collections import Counter
from random import Random
from typing import Annotated, ClassVar

import pytest

from hazards_core import Character, InputError, dumps, loads, ordeal, register, samples
from hazards_core.engine.clock import FOREVER, Moment
from hazards_core.engine.values import replace
from hazards_core.immortal_legacy.body import CONTINUAL, DRAIN, FIRE, Process
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.mechanics import body_of, carrying
from hazards_core.immortal_legacy.track import hurt, stage
from hazards_core.schema.fields import Whole
from hazards_core.timeline.remainder import remainder

from .build import PLAIN, do, trial


def rounds(number):
    return f"{number} rounds"


def outcome(body, rules):
    return body.cause or (body.hp, stage(body, rules), body.tiring, len(body.marks), body.wounds, body.mp_lost)


def whole_odds(whole):
    odds = Counter()
    for body, chance in whole.odds().members[0].end.items():
        odds[outcome(body, whole.rules)] += chance
    return odds


def split_odds(whole, *cuts):
    """Each way that the first part can end is written down, read back, and plays the rest."""
    if not cuts:
        return whole_odds(whole)
    cut, odds, members = cuts[0], Counter(), Counter()
    for body, chance in whole.odds().members[0].history.at(cut).items():
        members[carrying(whole.members[0], whole.rules, body, Moment(cut, False, (FOREVER,)))] += chance
    for member, chance in members.items():
        rest = replace(remainder(whole, cut), character=Character(), party=(member,))
        assert Character.read(member.write()) == member
        for each, share in split_odds(loads(dumps(rest)), *cuts[1:]).items():
            odds[each] += chance * share
    return odds


def assert_splits(whole, *cuts):
    assert dict(split_odds(whole, *cuts)) == pytest.approx(dict(whole_odds(whole)), abs=1e-9)


# Everything takes a few rounds, so that things often fall due together.
QUICK = {
    **{f"{what}.interval": rounds(2) for what in ("starving", "exposed", "marching", "awake", "suffocating")},
    **{f"{what}.grace": rounds(1) for what in ("starving", "marching", "awake")},
    **{"recovery.night": rounds(3), "recovery.night_gap": rounds(5), "kit.uses": 2},
}
FLU = do("illness", name="flu", dl=13, severity=2, caught=True, fightable=rounds(3), progressive=rounds(4))


def any_event(dice, depth=0):
    def time(most=4):
        return rounds(dice.randint(1, most))

    def some(most):
        return [any_event(dice, depth + 1) for _ in range(dice.randint(1, most))]

    def effects():
        kinds = [
            {"effect": "damage", "amount": dice.randint(1, 4), "every": time(3)},
            {"effect": "drain", "what": dice.choice(["starving", "awake"])},
            {"effect": "stages", "stages": 2},
            {"effect": "skill", "skill": "stamina", "change": -3},
        ]
        return [each | dice.choice([{}, {"lasts": time(8)}]) for each in dice.sample(kinds, 2)]

    what, again = dice.choice(["starving", "exposed", "marching"]), {"repeat": time(), "times": dice.randint(2, 5)}
    makers = [
        lambda: do("start", what=what),
        lambda: do("start", what=what, lasts=rounds(2), repeat=rounds(dice.randint(2, 4))),
        lambda: do("start", what=what, lasts=time(6), bonus=2),
        lambda: do("start", what="rowing", dl=11, interval=time(), skill="might", lasts=time(8)),
        lambda: do(dice.choice(["stop", "relieve"]), what=what, **again),
        lambda: do(dice.choice(["sleep", "lie-down", "get-up"]), **again),
        lambda: do("poison", name=dice.choice("ab"), level=1, dl=14, duration=time()),
        lambda: do(dice.choice(["wound", "ignite", "extinguish", "antidote", "tire"])),
        lambda: do("staunch", modifier=0, kit=True, **again),
        lambda: do("heal", hp=6, **again),
        lambda: do("hurt", damage=dice.choice([5, 10]), unaided=True),
        lambda: FLU | {"limited": time(9), "effects": effects()},
        lambda: do("symbiote", name="leech", dl=15, lifespan=time(9), effects=effects()),
        lambda: do("sedative", stages=2, duration=time(6), effects=effects()),
        lambda: do("check", dl=9, step=dice.choice([-4, 2]), **again),
    ]
    if depth < 2:
        makers += 2 * [
            lambda: do("check", dl=12, on_failure=some(2), on_success=some(1)),
            lambda: do("check", dl=13, step=-1, stop_on="success", on_failure=some(1), **again),
        ]
    if not depth:
        makers += [
            lambda: do("hazard", name="storm", lasts=time(8), **dice.choice([{}, again])),
            lambda: do("medication", name="flu", doses=3, every=rounds(2), repeat=rounds(2)),
        ]
    return dice.choice(makers)() | {"at": rounds(dice.randint(0, 3))}


def any_ordeal(dice):
    events = [any_event(dice) for _ in range(dice.randint(2, 4))]
    events += [FLU] * any(event["do"] == "medication" for event in events)
    storm = {"name": "storm", "events": [any_event(dice, 1), any_event(dice, 2)]}
    rules = QUICK | {"rulings.relief": dice.choice(["afresh", "dl-resumes"])}
    return ordeal(PLAIN, rounds(9), events=events, hazards=[storm], house_rules=rules)


@pytest.mark.parametrize("seed", range(60))
def test_an_ordeal_split_at_any_moment_has_the_odds_of_the_whole(seed):
    dice = Random(seed)
    whole = any_ordeal(dice)
    assert_splits(whole, *(dice.randint(0, 4) for _ in range(dice.choice([1, 1, 2]))))


@pytest.mark.parametrize("spell_first", [True, False])
@pytest.mark.parametrize("cuts", [(0,), (2,), (1, 1)])
def test_a_carried_stop_keeps_its_place_among_the_events(spell_first, cuts):
    events = [do("start", what="exposed", lasts=rounds(4)), do("start", what="exposed", at=rounds(4))]
    whole = trial(rounds(12), do("tire"), *events[:: 1 if spell_first else -1], rules=QUICK)
    assert (whole.odds().unfinished > 0) == spell_first
    assert_splits(whole, *cuts)


def test_what_is_carried_comes_before_the_events_of_another_ordeal():
    member = carried(trial(rounds(2), do("tire"), do("tire"), do("start", what="exposed", lasts=rounds(4))))
    again = ordeal([member], rounds(3)).then("start", what="exposed", at=rounds(2))
    assert again.play(1).body.drains


def test_a_kit_is_not_refilled_by_a_split():
    first_aid = do("staunch", modifier=0, kit=True, repeat=rounds(1))
    assert_splits(trial(rounds(5), do("wound", count=5), first_aid, rules=QUICK), 1)


def test_the_remainder_has_only_what_is_still_to_come():
    meals = do("relieve", what="starving", repeat="1 day", times=4)
    whole = trial("5 days", do("tire", at="36 hours"), meals, do("wound", at="2 days"), dice=[3])
    rest = remainder(whole, whole.events[0].at)
    assert (rest.write()["until"], rest.dice) == ("3 days 12 hours", ())
    assert [(each.words(), each.aside()) for each in rest.events] == [
        ("Eat", "after 12 hours, then every day, 2 times in all"),
        ("Take 1 bleeding wound", "after 12 hours"),
    ]


def carried(first):
    body = first.play(1).body
    return carrying(first.members[0], first.rules, body, Moment(first.until, False, (FOREVER,)))


def test_a_body_that_is_written_down_and_taken_up_in_play_keeps_its_order():
    first = trial(rounds(2), do("tire"), do("start", what="exposed", lasts=rounds(4)))
    member = carried(first)
    assert body_of(member, first.rules, 2).processes[0].order == first.play(1).body.processes[0].order
    typed = [{key: value for key, value in each.items() if key != "place"} for each in member.write()["running"]]
    assert Character.read({"running": typed[::-1]}).runs_like(member)
    assert not replace(member, running=member.running[:1]).runs_like(member)


class Mould(Process):
    rate: int = 4
    called: str = "mould"

    def run(self, body, table):
        return hurt(body, table, self.rate, self.called)


class Fuse(Process):
    def run(self, body, table):
        return hurt(body.without(self), table, 20, "a blast")


CONSTANTS = [
    Mould(first=0, every=1, order=(FIRE,)),
    Mould(first=0, every=3, rate=9, called="rot"),
    Mould(first=0, every=1, order=(DRAIN,)),
    Mould(first=1, every=2, last=5, order=(FIRE,)),
]


class Spores(Event):
    do: ClassVar[str] = "spores"

    kind: Annotated[int, Whole("Kind", 0, 9)] = 0

    def happen(self, body, table):
        if self.kind < len(CONSTANTS):
            return body.running(CONSTANTS[self.kind])
        return body.running(Fuse(first=table.now + 4, order=body.turn(CONTINUAL, table.now)))


class Scrub(Spores):
    do: ClassVar[str] = "scrub"

    def happen(self, body, table):
        return body.without(CONSTANTS[self.kind]) if self.kind < len(CONSTANTS) else body


@pytest.fixture
def designer():
    yield register(Spores), register(Scrub)
    for name in ("spores", "scrub"):
        del BOOK.events.records[name], BOOK.events.choice.options[name], BOOK.events.choice._names[name]


def test_a_designers_process_is_carried_by_a_sitting_and_a_file(designer):
    sitting = trial("1 minute", do("spores")).sitting()
    sitting.wait(2)
    again = ordeal(sitting.members, "1 minute")
    assert [each.words() for each in again.party[0].running] == ["Mould"]
    assert (again.odds().dead, loads(dumps(again)).odds().dead) == (1, 1)


@pytest.mark.parametrize("kind", range(len(CONSTANTS) + 1))
@pytest.mark.parametrize("cuts", [(0,), (2,), (1, 2)])
def test_a_designers_process_keeps_its_turns_and_can_still_be_ended(designer, kind, cuts):
    whole = trial(rounds(9), do("spores", kind=kind), do("scrub", kind=kind, at=rounds(4)))
    assert 0 < whole.play().body.hp < 30
    assert_splits(whole, *cuts)


def test_a_process_that_is_not_defined_here_is_named(designer):
    text = dumps(ordeal([carried(trial(rounds(1), do("spores")))], "1 minute"))
    with pytest.raises(InputError, match="No process is called “Mildew” here"):
        loads(text.replace("Mould", "Mildew"))
    with pytest.raises(InputError, match="other fields"):
        loads(text.replace('rate\\":4', 'rate\\":[]'))


def test_a_process_that_cannot_be_written_down_says_so():
    class Whim(Process):
        then: object

    body = body_of(samples.FARMER, trial(rounds(1)).rules).running(Whim(first=5, then=len))
    with pytest.raises(InputError, match="Whim cannot be carried"):
        carrying(samples.FARMER, trial(rounds(1)).rules, body, Moment(1))
