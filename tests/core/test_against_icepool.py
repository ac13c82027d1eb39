"""The same questions, written again from the book for an independent dice library."""

import icepool
import pytest
from icepool import Die, d10

from .build import do, trial


def chances(die):
    return pytest.approx({outcome: quantity / die.denominator() for outcome, quantity in die.items()}, abs=1e-12)


@pytest.mark.parametrize(("ranks", "days"), [(0, 6), (2, 9), (9, 15), (16, 30)])
def test_starvation(ranks, days):
    marks = Die([0])
    for dl in range(10, 10 + days - 1):
        marks = icepool.map(
            lambda held, roll, dl=dl: held + (held < 6 and roll + 4 + ranks - 2 * held < dl), marks, d10
        )
    ours = trial(f"{days} days", do("start", what="starving"), stamina=ranks).odds().members[0].end
    assert dict(ours.map(lambda body: 6 if body.dead else len(body.marks))) == chances(marks)


@pytest.mark.parametrize("height", [0, 9, 33, 60, 125])
@pytest.mark.parametrize(("size", "soft"), [(0, False), (2, True), (-6, False)])
def test_falling(height, size, soft):
    def damage(gymnastics, guard):
        left = max(0, height - gymnastics // 5 * 5)
        drops = (left - min(10 * stages, left // 2) for stages in range(guard // 5 + 1))
        return min(max(0, feet // 5 * 5 + feet // 10 * size) // (1 + soft) for feet in drops)

    ours = trial("0 rounds", do("fall", height=height, soft=soft), size=size, max_hp=999).odds().members[0].end
    assert dict(ours.map(lambda body: 999 - body.hp)) == chances(icepool.map(damage, d10 + 6, d10 + 6))


def test_two_doses_of_poison():
    fails = (d10 + 6 < 14).if_else(1, 0)
    dose = fails @ (5 @ fails) * 4
    poison = do("poison", level=3, dl=14, duration="5 rounds")
    ours = trial("1 minute", poison, poison, max_hp=999).odds().members[0].end
    assert dict(ours.map(lambda body: 999 - body.hp)) == chances(2 @ dose)
