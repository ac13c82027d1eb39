"""Weeks of play in two tabs, against a plain model of how each member should be."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from random import Random

import pytest

from hazards_core import ordeal, samples
from workbook.ui.links import link
from workbook.ui.roster import Roster

from .reader import Reader
from .test_table import at_the_table, hurt, now

FULL_HP = 30


@dataclass(frozen=True)
class Person:
    name: str
    hp: int = FULL_HP
    agility: int = 4
    wounds: int = 0

    def after(self, damage):
        hp = self.hp - damage
        return replace(self, hp=hp) if hp >= 0 else replace(self, hp=-1, wounds=0)

    @property
    def lives(self):
        return self.hp >= 0


@dataclass
class Model:
    """`seats` is None until the table is first used. A press keeps who sat, and how they were, for Undo."""

    people: dict = field(default_factory=dict)
    seats: list | None = None
    done: list = field(default_factory=list)
    undone: list = field(default_factory=list)
    has_guests = False

    @property
    def seated(self):
        return self.living(self.people) if self.seats is None else self.seats

    def living(self, ids):
        return [id for id in ids if self.people[id].lives]

    def table(self):
        return {id: self.people[id] for id in self.seated}

    def press(self):
        self.seats, self.undone = self.seated, []
        self.done.append(self.table())

    def change(self):
        """Before anything has been played, an edit is only to how they begin."""
        if self.done:
            self.press()
        self.undone = []

    def step(self, source, target):
        """Names and scores stay. It is refused if someone who would come back has been hurt or healed since."""
        was = {id: replace(self.people[id], hp=each.hp, wounds=each.wounds) for id, each in source[-1].items()}
        if all(self.people[id] == was[id] for id in was if id not in self.seats):
            target.append(self.table())
            self.seats, self.people = list(source.pop()), self.people | was

    def open_evening(self, seats, has_guests=False):
        self.seats, self.done, self.undone, self.has_guests = list(seats), [], [], has_guests


class Weeks:
    def __init__(self, seed):
        self.random, self.model, self.store, self.names = Random(seed), Model(), {}, (f"N{n}" for n in range(999))
        self.tabs = [Reader("party", self.store), Reader("table", self.store)]
        self.saved, self.prepared = [], []
        self.friends = hurt(at_the_table(), "Farmer", "-1").link
        for _ in range(3):
            self.enlist()
            self.check()

    def at(self, slug):
        """A tab that is on the page already, if there is one."""
        tab = self.random.choice([tab for tab in self.tabs if tab.page.slug == slug] or self.tabs)
        tab = tab if tab.page.slug == slug else tab.visit(slug)
        return tab.act("back") if slug == "table" and tab.page.inputs.viewing else tab

    def at_play(self):
        """The table, and one who is alive at it."""
        table, living = self.at("table"), self.model.living(self.model.seated)
        return (table, self.random.choice(living)) if living and table.page.context["stage"] == "play" else (None, None)

    def enlist(self):
        if len(self.model.people) < 7:
            page, name = self.at("party").act("enlist", "farmer"), next(self.names)
            page.set(f"members.{len(self.model.people) + 1}.name", name)
            self.model.people[page.page.inputs.members[-1].id] = Person(name)

    def edit(self):
        place, (id, was) = self.random.choice(list(enumerate(self.model.people.items(), 1)))
        edits = {
            "name": next(self.names),
            "agility": self.random.randrange(20),
            "hp": self.random.randrange(1, FULL_HP),
        }
        key = self.random.choice(list(edits)[: 2 + was.lives])
        if getattr(was, key) != edits[key]:
            if key == "hp" and id in (self.model.seats or ()):
                self.model.change()
            self.at("party").set(f"members.{place}.{key}", edits[key])
            self.model.people[id] = replace(was, **{key: edits[key]})

    def hurt(self):
        table, id = self.at_play()
        if table:
            damage = self.random.choice([1, 2, 3, 40] if len(self.model.living(self.model.people)) > 2 else [0])
            if damage:
                self.model.press()
                hurt(table, self.model.people[id].name, f"-{damage}")
                self.model.people[id] = self.model.people[id].after(damage)

    def wound(self):
        table, id = self.at_play()
        if table:
            self.model.press()
            now(table, (was := self.model.people[id]).name, "A wound")
            self.model.people[id] = replace(was, wounds=was.wounds + 1)

    def wait(self):
        if table := self.at_play()[0]:
            self.model.press()
            table.act("wait", "1 round")
            self.model.people |= {id: each.after(each.wounds) for id, each in self.model.table().items()}

    def join(self):
        if away := [id for id in self.model.living(self.model.people) if id not in self.model.seated]:
            self.model.change()
            self.at("table").act("seat", self.model.people[id := self.random.choice(away)].name)
            self.model.seats = [*self.model.seated, id]

    def leave(self):
        if len(seated := self.model.seated) > 1:
            self.model.change()
            self.at("table").act("unseat", id := self.random.choice(seated), True)
            self.model.seats = [each for each in seated if each != id]

    def undo(self):
        if self.model.done:
            self.at("table").act("undo")
            self.model.step(self.model.done, self.model.undone)

    def redo(self):
        if self.model.undone:
            self.at("table").act("redo")
            self.model.step(self.model.undone, self.model.done)

    def new_evening(self):
        if seats := self.model.living(self.model.seated) or self.model.living(self.model.people):
            self.at("table").act("new_evening", "leave")
            self.model.open_evening(seats)

    def prepare(self):
        if seats := self.model.living(self.model.people):
            page = self.random.choice(self.tabs).visit(
                link("ordeal", ordeal(samples.FARMER, "1 hour").then("hurt", damage=2))
            )
            self.prepared.append((page.act("my_party").link, seats))

    def play_prepared(self):
        if self.prepared:
            address, seats = self.random.choice(self.prepared)
            self.random.choice(self.tabs).visit(address).act("send", "table").act("begin", True)
            self.model.open_evening(seats)
            self.model.press()
            self.model.people |= {id: each.after(2) for id, each in self.model.table().items()}

    def save(self):
        table = self.at("table")
        if table.page.context["shown"]:
            self.saved.append((table.link, table.download("toml")))

    def look(self):
        """At an old link, an old file or a friend's link, or by a reload."""
        before, tab = deepcopy(self.store), self.random.choice(self.tabs)
        address, text = self.random.choice(self.saved or [(self.friends, None)])
        ways = [tab.reload, lambda: tab.visit(address), lambda: tab.visit(self.friends)]
        self.random.choice(ways + [lambda: tab.upload(text)] * bool(text))()
        assert self.store == before

    def play_a_friends(self):
        hurt(self.random.choice(self.tabs).visit(self.friends).act("begin", True), "Farmer", "-3")
        self.model.open_evening([], has_guests=True)
        self.check()
        self.new_evening()

    def check(self):
        for tab in self.tabs:
            assert not tab.sync().reply["keep"]
        for page in (tab.page for tab in (*self.tabs, Reader("party", deepcopy(self.store)))):
            members = Roster(page.stored, "immortal-legacy").party().members
            assert {each.id: as_a_person(each) for each in members} == self.model.people
            if page.slug == "party":
                assert page.inputs.members == members
            if page.slug == "table" and not page.inputs.viewing and not self.model.has_guests:
                assert [each.id for each in page.evenings.shown.members] == self.model.seated


def as_a_person(member):
    wounds = sum(each.rate for each in member.running)
    return Person(
        member.name, -1 if member.died_of else FULL_HP if member.hp is None else member.hp, member.agility, wounds
    )


MOVES = {"enlist": 1, "edit": 5, "hurt": 4, "wound": 1, "wait": 2, "join": 3, "leave": 2, "undo": 5, "redo": 3}
MOVES |= {"new_evening": 1, "prepare": 1, "play_prepared": 1, "save": 2, "look": 3, "play_a_friends": 0.5}


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 12))])
def test_every_wound_is_where_it_belongs(seed):
    weeks = Weeks(seed)
    for move in weeks.random.choices(list(MOVES), MOVES.values(), k=60):
        print(move)
        getattr(weeks, move)()
        weeks.check()
