"""Reads a downloaded edition, in either format, and checks every number in it.

Rules are filled in from the rulebook, schedules and damage are worked out by arithmetic, and odds are asked through
scenarios as a file would give them. Only an example's scenario, opening words and seeds come from the edition's code:
its story is played again under the variant, and its sums are checked. A table that this does not know is a failure.
"""

import re
from html.parser import HTMLParser
from math import inf
from xml.etree.ElementTree import TreeBuilder

import mistune

from hazards_core import InputError, trial
from hazards_core.engine.effort import BRIEFLY
from hazards_core.engine.notation import as_dice
from hazards_core.games import GAMES
from hazards_core.schema.dice_fields import DICE_FORMS
from hazards_core.schema.names import capital
from hazards_core.timeline.hazard import BaseHazard
from workbook.edition.composing import parts_of
from workbook.edition.examples import SKIPPED, Sample, seeds

from .edition_tables import expected_examples, expected_table

FIGURE = re.compile(r"\d+(?:\.\d+)?")
SUM = re.compile(r"rolled (?:\d+ then \d+ \()?(−?\d+)\)?(?: \(the [^)]*\))? ([+−]) (\d+) = (−?\d+)")
VERDICT = re.compile(r"= (−?\d+) against \w+ ([−-]?\d+): (passed|failed)")
# Rules that are about the workbook's models, or that a table states.
NOT_FOR_PLAYERS = {"disease.outbreak", "journey.sample", "fall.table"}
# The only notes with figures in them: those that `edition_tables` works from, and a reader's own name for a thing.
NOTES = ("Steps 3 and 4 together", "The chance to live through one dose at DL 14 that lasts 10 rounds.", "“")
NAMES = {"fate.plan": "Spending Fate", "exposed.grace": "Time in the open"}


def plain(text):
    return " ".join(text.replace("’", "'").split())


# Reading


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()
        self.tree.start("root", {})

    def handle_starttag(self, tag, attrs):
        if tag != "meta":
            self.tree.start(tag, dict(attrs))

    def handle_endtag(self, tag):
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


def parsed(text):
    """Either format as a tree of HTML."""
    if not text.lstrip().startswith("<!DOCTYPE"):
        text = mistune.create_markdown(escape=False, plugins=["table", "strikethrough"])(text)
    parser = _Parser()
    parser.feed(text)
    parser.tree.end("root")
    return parser.tree.close()


def words(element, without=("del",), skip=0):
    """An element's text, less its first few children and those of some tags."""

    def inner(each, skip=0):
        children = list(each)
        start = children[skip - 1].tail if skip else each.text
        rest = (("" if it.tag in without else inner(it)) + (it.tail or "") for it in children[skip:])
        return (start or "") + "".join(rest)

    return re.sub(r" (?=[.,;:](?: |$))", "", plain(inner(element, skip)))


class Printed:
    """An edition's `entries`, `tables` and `examples`, as they now read or with `old` as the marks say they did."""

    def __init__(self, text, old=False):
        root = parsed(text)
        self.without = ("ins", "strong") if old else ("del",)
        self.title = words(root.find(".//h1"))
        self.entries, self.tables, self.examples, self.headings, self.asides = [], [], [], [], []
        for each in [it for section in root.iter("section") for it in section] or root:
            self._add(each)

    def _add(self, each):
        if each.tag in ("h2", "h3"):
            self.caption = words(each)
            if each.tag == "h2" and self.caption != "Contents":
                self.headings.append(self.caption.partition(". ")[2])
        elif not self.headings:
            return
        elif each.tag in ("figure", "table"):
            title = words(each.find("figcaption")) if each.tag == "figure" else self.caption
            rows = [[words(cell, self.without) for cell in row] for row in each.iter("tr")]
            self.asides += map(words, each.findall("p"))
            self.tables.append((title, rows[0], [row for row in rows[1:] if any(row)]))
        elif each.tag in ("blockquote", "div"):
            first, *last = each.findall("p")
            title = words(first[0]).removeprefix("Example: ")[:-1]
            self.examples.append(
                (title, words(first, skip=1), [*map(words, each.iter("li"))], "".join(map(words, last)))
            )
        elif len(each) and each[0].tag in ("b", "strong"):
            label = words(each[1]).strip("()") if len(each) > 1 and each[1].tag in ("small", "em") else ""
            text = words(each, self.without, skip=1 + bool(label))
            self.entries.append((self.headings[-1], words(each[0])[:-1], label, text))
        elif self.headings[-1] != "Credits":
            self.asides.append(words(each))


# Checking


def assert_agrees(text_or_html, variant, shelf=None):
    """Raises AssertionError at the first thing in an edition that the engine does not bear out."""
    text = text_or_html.decode() if isinstance(text_or_html, bytes) else text_or_html
    printed, things = Printed(text), shelf.things if shelf else {}
    assert printed.title == plain(variant.name)
    assert [each for each in printed.asides if FIGURE.search(each) and not each.startswith(NOTES)] == []
    with BRIEFLY.in_force():
        entries = [each for each in printed.entries if each[0] != "What has changed"]
        _check_entries(entries, variant, things)
        _check_tables(printed.tables, variant, shelf)
        _check_examples(printed.examples, variant, shelf)
        if "What has changed" in printed.headings:
            _check_marks(printed, Printed(text, old=True), variant, shelf)


def _shown(book, house, key, form=None):
    if key in book.constants:
        return book.constants[key]
    value = house.get(key, book.numbers[key].value)
    return DICE_FORMS[form](as_dice(value)) if form else book.numbers[key].field.show(value)


def expected_rules(variant):
    """Each rule's name, label, full text, and the start of that text which holds all of its numbers."""
    book, house = variant.book, dict(variant.overlay)
    values = {key: house.get(key, number.value) for key, number in book.numbers.items()}
    rules = [(it.id, it.name, it.label, it.text) for it in book.rules.values() if it.id not in NOT_FOR_PLAYERS]
    if "labor.step" in values:
        rise = "If the GM does not say by how much, the DL of labor rises by {labor.step} each time."
        rules.append(("labor.rise", "Labor's rise", "ruling", rise))
    for key, name, label, text in rules:
        numbers = set(re.findall(r"\{([\w.]+)", text))
        if key == "drain.suffocating" and values["suffocating.grace"]:
            text, numbers = text.replace("Once", "{suffocating.grace} after"), {*numbers, "suffocating.grace"}
        if key == "exposed.grace":
            text = "You have " + ("{exposed.grace} of" if values["exposed.grace"] else "no") + " safe time in the open."
        if key == "fall.distance" and values["fall.table"]:
            text = "What remains deals crushing damage, by the highest row that it reaches in the table of distances."
            numbers.add("fall.table")
        text = re.sub(r"at \{([\w.]+)\} higher", lambda it: it[0] if values[it[1]] else "at the same DL", text)

        def filled(text):
            text = re.sub(r"\{([\w.]+)(?::(\w+))?\}", lambda it: _shown(book, house, it[1], it[2]), text)
            return plain(re.sub(r"every 1 ([a-z]+)\b(?! \d)", r"every \1", text))

        label = "house rule" if numbers & house.keys() else "ruling" if label == "ruling" else ""
        yield key, plain(NAMES.get(key, name)), label, filled(text), filled(text[: text.rfind("}") + 1])


def _check_entries(entries, variant, things, shelved_under=None):
    """The shelf is never marked, so in the old reading it is still `shelved_under` the variant, as are the labels."""
    left = list(entries)

    def take(name, is_right, wanted):
        named = [each for each in left if each[1] == name]
        right = [each for each in named if is_right(each)]
        assert right, f"“{name}” should read {wanted!r}, and the edition has {named}"
        left.remove(right[0])

    has_hazards = any(isinstance(thing, BaseHazard) for thing in things.values())
    for key, name, label, text, least in expected_rules(variant):
        if has_hazards or not key.startswith(("own.", "choice.")):

            def is_right(each, label=label, text=text, least=least):
                is_whole = each[3].endswith(".") and each[3].startswith(least) and text.startswith(each[3])
                return is_whole and (each[2] == label or shelved_under)

            take(name, is_right, (label, text))
    for thing in things.values():
        wanted = _figures_of(thing, shelved_under or variant)
        name = plain(capital(thing.heading()))
        take(name, lambda each, wanted=wanted: each[2] == "house rule" and FIGURE.findall(each[3]) == wanted, wanted)
    book, house = variant.book, dict(variant.overlay)
    loose = {(plain(book.name(key)), f"{capital(_shown(book, house, key))}.") for key in book.numbers}
    assert [each for each in left if (each[1], each[3]) not in loose] == []


def _figures_of(thing, variant):
    duration = variant.book.calendar.duration
    if isinstance(thing, BaseHazard):
        return FIGURE.findall(f"{thing.about} {thing.rule()} {duration(thing.usually) if thing.usually else ''}")
    stats = thing.stat_line(variant.book.under(variant.overlay)).removeprefix(thing.heading())
    remedy = getattr(thing, "treatable", None)
    return FIGURE.findall(stats + (f" {remedy.marks} {duration(remedy.duration)}" if remedy else ""))


def _check_tables(tables, variant, shelf):
    assert tables
    for title, heads, rows in tables:
        if title == "Living through them":
            wanted = [[row[0], *(_lives(row[0], who, variant, shelf) for who in heads[1:])] for row in rows]
        else:
            wanted = expected_table(title, heads, [row[0] for row in rows], variant)
        wanted = [[plain(str(cell)) for cell in row] for row in wanted]
        assert rows == wanted, f"“{title}” has {rows}, and should have {wanted}"


def _lives(name, who, variant, shelf):
    (thing,) = (each for each in shelf.things.values() if plain(capital(each.heading())) == name)
    (who,) = (each for each in GAMES[variant.game].samples.values() if each.name == who)
    try:
        odds = trial(thing, who, shelf.hazards).with_house_rules(variant.house_rules).odds()
    except InputError:
        return "—"
    return odds.at_worst(odds.dead).opposite


def _samples(variant, shelf):
    parts = parts_of(variant.game, variant.overlay)
    topics = dict.fromkeys(parts.topic(rule.id, rule.page) for rule in parts.rules())
    samples = [each for topic in topics for each in parts.extras(topic) if isinstance(each, Sample)]
    for thing in shelf.things.values() if shelf else ():
        try:
            samples.append(parts.meeting(thing, shelf))
        except InputError:
            continue
    return samples


def _check_examples(examples, variant, shelf):
    assert examples
    samples, unrolled = _samples(variant, shelf), expected_examples(variant)
    for title, opening, lines, ending in examples:
        if title in unrolled:
            found = FIGURE.findall(" ".join([opening, *lines, ending]))
            assert found == unrolled[title], f"“{title}” has {found}, and should have {unrolled[title]}"
            continue
        named = [each for each in samples if (plain(each.title), plain(each.opening)) == (title, opening)]
        assert named, f"No example “{title}” opens with {opening!r}"
        assert any(_is_a_story(each, variant, lines, ending) for each in named), f"No dice give “{title}”: {lines}"
        for line in lines:
            for value, sign, modifier, total in SUM.findall(line):
                assert _number(value) + _number(sign + modifier) == _number(total), line
            for total, target, verdict in VERDICT.findall(line):
                assert (_number(total) >= _number(target)) == (verdict == "passed"), line


def _number(text):
    return int(text.replace("−", "-"))


def _is_a_story(sample, variant, lines, ending):
    """Whether one of its seeds tells this story, under the variant's rules whatever the sample's own may be."""
    asked = type(sample.scenario).read(sample.scenario.write()).with_house_rules(variant.house_rules)
    asked = asked.ended() if getattr(asked, "runs_on", False) else asked
    head, _, tail = " ".join(lines).partition(f" {SKIPPED[1]} ")
    for seed in seeds(sample.title):
        story = asked.play(seed)
        notes, told, last = [note for note in story.log if note.text], [], inf
        is_timed = asked.kind == "ordeal" and any(note.time for note in notes)
        for note in notes:
            when = (asked.book.calendar.duration(note.time) if note.time else "At first") if is_timed else ""
            told.append((f"{when}. " if when else "", note.time != last, plain(note.text)))
            last = note.time

        def told_from(start, told=told):
            return " ".join(when * (is_new or not at) + text for at, (when, is_new, text) in enumerate(told[start:]))

        if tail:
            is_told = told_from(0).startswith(head) and any(told_from(-back) == tail for back in range(1, 12))
        else:
            is_told = told_from(0) == head
        if is_told and ending == (plain(story.sentence()) if asked.kind == "ordeal" else ""):
            return True
    return False


def _check_marks(new, old, variant, shelf):
    """Without its insertions, an edition is the book's."""
    book, house, things = variant.book, dict(variant.overlay), shelf.things if shelf else {}
    unchanged = type(variant)("The book", game=variant.game)
    _check_entries([each for each in old.entries if each[0] != "What has changed"], unchanged, things, variant)
    _check_tables([each for each in old.tables if each[2] and each[0] != "Living through them"], unchanged, None)
    for printed, rules in ((new, house), (old, {})):
        listed = [(name, text) for heading, name, _, text in printed.entries if heading == "What has changed"]
        wanted = [(plain(book.name(key)), f"{_shown(book, rules, key)}.") for key in book.numbers if key in house]
        assert [each for each in listed if each[0] != "New in this edition"] == wanted
