"""Each rule names a test, and that test really tries the rule."""

import re
import sys
from contextlib import suppress
from importlib import import_module
from itertools import product
from pathlib import Path

import pytest

from hazards_core.engine.table import rule_of_key
from hazards_core.games import GAMES
from hazards_core.schema.fields import Choice, Flag, ListOf, Whole
from hazards_core.schema.wording import Wording
from workbook.chapters import CHAPTERS

BOOKS = [game.book for game in GAMES.values()]
RULES = [pytest.param(book, rule, id=rule.id) for book in BOOKS for rule in book.rules.values()]
MODULES = [import_module(f"{__package__}.{path.stem}") for path in Path(__file__).parent.glob("test_*.py")]
UNMENTIONED = {
    "check.benchmarks": "test_the_dls_that_suit_anyone_up_to_a_record_holder",
    "body.hp_by_size": "test_size_sets_hp",
    "labor.step": "test_labor_brings_its_own_numbers",
    "suffocating.grace": "test_breath_is_held_by_endurance",
}


def run(name):
    """Run a test, with each of its parameters."""
    (test,) = {getattr(module, name) for module in MODULES if hasattr(module, name)}
    grids = [mark.args for mark in getattr(test, "pytestmark", ()) if mark.name == "parametrize"]
    for rows in product(*(values for _, values in grids)):
        arguments = {}
        for (names, _), row in zip(grids, rows, strict=True):
            arguments |= {names: row} if isinstance(names, str) else dict(zip(names, row, strict=True))
        test(**arguments)


def wrong_values(field, value):
    """The nearest on each side. A test that tells these from the right value tells those further off too."""
    if isinstance(field, Whole):
        step = field.grain(value)
        return [other for other in (value - step, value + step) if field.low <= other <= field.high]
    if isinstance(field, ListOf):
        return [(*value[:at], each + step, *value[at + 1 :]) for at, each in enumerate(value) for step in (-1, 1)]
    if isinstance(field, Choice):
        return [option for option in field.options if option != value]
    return [not value] if isinstance(field, Flag) else [((10, 7),)]


def unnoticed(book, key, test):
    """The wrong values of a number with which a test still passes."""
    passing, wrong = [], wrong_values(book.numbers[key].field, book.numbers[key].value)
    assert wrong
    for value in wrong:
        with pytest.MonkeyPatch.context() as patch, suppress(Exception, pytest.fail.Exception):
            patch.setattr(book, "values", book.under(((key, value),)))
            run(test)
            passing.append(value)
    run(test)  # so it was the number that made it fail
    return passing


def reaches(rule):
    """Whether the test makes the rule report something, or runs the code that the rule says it is in."""
    seen = set()

    def watch(frame, event, argument):
        if event == "call":
            code, values = frame.f_code, frame.f_locals
            seen.add(code.co_qualname)
            if code.co_name == "note":
                seen.add(rule_of_key(values["key"]))
            elif code.co_name == "roll" and "roll" in values:
                seen.update(map(rule_of_key, (values["roll"].asks, values["roll"].says)))

    sys.setprofile(watch)
    try:
        run(rule.test)
    finally:
        sys.setprofile(None)
    return (rule.code or rule.id) in seen


@pytest.mark.parametrize(("book", "rule"), RULES)
def test_a_rules_named_test_tries_it(book, rule):
    """It fails if any one of the rule's numbers is wrong. For a rule with none, it must at least reach the rule."""
    assert rule.numbers or reaches(rule)
    assert {key: passing for key in rule.numbers if (passing := unnoticed(book, key, rule.test))} == {}


@pytest.mark.parametrize("book", BOOKS, ids=GAMES)
def test_a_number_that_no_rule_mentions_has_a_test_too(book):
    for key in book.numbers.keys() - {key for rule in book.rules.values() for key in rule.numbers}:
        assert unnoticed(book, key, UNMENTIONED[key]) == [], key


@pytest.mark.parametrize("book", BOOKS, ids=GAMES)
def test_every_rule_and_number_has_its_label_and_page(book):
    for each in (*book.rules.values(), *book.numbers.values()):
        assert each.label in {*book.labels, "ruling"}
        assert each.page in CHAPTERS
    assert not [rule.id for rule in book.rules.values() if "{" in book.fill(rule.text)]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_rules_cite_only_sentences_that_exist(game):
    book, source = game.book, "".join(path.read_text(encoding="utf-8") for path in game.folder.rglob("*.py"))
    families = "|".join({rule.split(".")[0] for rule in book.rules})
    cited = set(re.findall(rf'"((?:{families})\.[a-z_.]+)"', source))
    assert len(cited) > 20
    assert cited <= {*book.rules, *book.constants, *book.numbers, *book.wording.sentences, *book.wording.roll_names}
    assert set(re.findall(r'note\(\s*"([^"]+)"', source)) <= book.wording.sentences.keys()


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ("{name:capital} has {marks:count Death Mark}", "A|b {c} has 1 Death Mark"),
        ("{marks:many?marks|mark}, {hp:?some|no} HP, {hp:given?known}{none:given?!}", "mark, no HP, known"),
        ("{marks:?{hp:?a|{name}}|c}", "a|b {c}"),
        (["{marks:signed}", "{hp:?left out}", "{marks:term}"], "+1; + 1"),
    ],
)
def test_templates(template, words):
    assert Wording().fill(template, {"name": "a|b {c}", "marks": 1, "hp": 0, "none": None}.__getitem__) == words
