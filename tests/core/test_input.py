"""What people type, and the limits."""

import copy
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hazards_core import InputError, dumps, example, example_names, files, load, loads
from hazards_core.immortal_legacy.book import BOOK
from hazards_core.immortal_legacy.fate import FATE
from hazards_core.immortal_legacy.quantities import CALENDAR, DAY, HOUR, LONGEST, Duration
from hazards_core.incarna.rules.checks import damage_field
from hazards_core.schema.dice_fields import TypedFace
from hazards_core.schema.documents import parse_toml
from hazards_core.schema.fields import Height, Length, ListOf, Whole
from hazards_core.schema.times import TimeOrDice
from workbook.cli import main
from workbook.ui import links

HEAD = 'format = 1\nkind = "ordeal"\nuntil = "3 days"\n'
CLEAN = HEAD + '[character]\nendurance = 4\n[[events]]\ndo = "start"\nwhat = "starving"\n'


def test_times_are_read_as_people_type_them():
    typed = ["1.5 Days", "36h", "36 HOURS", " 1 day 12 hrs ", "1d, 12h", "2,160 min", "1 day and 12 hours", "36\xa0hr."]
    assert {Duration("").read(each) for each in typed} == {36 * HOUR}
    assert [Duration("").read(each) for each in ("5s", "7 seconds", "8 sec", "1 Round", "1 week")] == [
        1,
        1,
        2,
        1,
        7 * DAY,
    ]


def test_heights_are_read_as_people_type_them():
    assert {
        Height("").read(each) for each in (70, 70.0, "70", "70 feet", "70ft", "70 FT.", "70'", "70-foot", "21.3 Metres")
    } == {70}
    assert Height("").read("21 m") == 69


@given(st.integers(0, LONGEST))
def test_every_time_is_written_so_that_it_reads_back(rounds):
    assert Duration("").read(Duration("").write(rounds)) == rounds


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('"starving"', '" Starving "').replace('"start"', '"START"').replace('"ordeal"', '"Ordeal"'),
        CLEAN.replace("endurance = 4", 'Endurance = "+4"').replace("[character]", "[Character]"),
        CLEAN.replace("= 4", "= 4.0") + "[house_rules]\nstarving.dl = 10\n",
    ],
)
def test_an_untidy_file_means_the_same(text, tmp_path):
    (path := tmp_path / "untidy.toml").write_bytes(text.encode())
    assert load(path) == loads(CLEAN)


def test_a_name_matches_however_its_accents_were_typed():
    ill = 'do = "illness", name = "Fi\u00e8vre", dl = 9, severity = 1 }, { do = "cure", name = "fie\u0300vre"'
    assert loads(event(ill)).odds().members[0].marks == {0: 1}


def event(keys):
    return f"{HEAD}events = [{{ {keys} }}]"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            CLEAN.replace("endurance", "endurence"),
            'character: "endurence" is not a known key. Did you mean "endurance"?',
        ),
        (
            CLEAN.replace("starving", "starvng"),
            'events.1.what: "starvng" is not a known drain. Did you mean "starving"?',
        ),
        (CLEAN.replace('"3 days"', "3"), 'until: "3" has no unit'),
        (CLEAN.replace("3 days", "1,5 days"), "decimal comma"),
        (CLEAN.replace("3 days", "3 years"), "to 2 years"),
        (CLEAN.replace("= 4", "= 400"), 'character.endurance: "400" is not allowed. Give a whole number from 0 to 50'),
        (CLEAN.replace("= 4", "= true"), "character.endurance"),
        (CLEAN.replace("= 4", "= 4\nhp = 31"), "character.hp: 31 is more HP"),
        (CLEAN.replace("format = 1", "format = 2"), "update the workbook"),
        (CLEAN.replace("format = 1", ""), "format: This is missing"),
        (CLEAN.replace('"start"', "“start”"), "straight quotes"),
        (CLEAN.replace("[[events]]", "[events]"), "[[double brackets]]"),
        (CLEAN + 'repeat = "1 day"', 'use "relieve"'),
        (CLEAN + "dl = 12", "Set the house rule starving.dl"),
        (CLEAN + "[house_rules]\nstarving.dc = 3", 'Did you mean "starving.dl"?'),
        (event('do = "sleep", repeat = "2 seconds"'), "events.1.repeat"),
        (event('do = "sleep", times = 3'), 'needs "repeat"'),
        (event('do = "fall"'), "events.1.height"),
        (event('do = "fall", height = "-5 ft"'), "events.1.height"),
        (event('do = "cure", name = "flu"'), "No event brings any illness"),
        (event('do = "sleep", who = "Bo"'), "events.1.who"),
        (event('do = "sleep", repeat = "1 round"').replace("3 days", "1 year"), "the limit is 100,000"),
        (HEAD + '[[events]]\ndo = "sleep"\n' * 1001, "Cut them to 1,000"),
        (HEAD + "#" * 1_000_000, "larger than 1 MB"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_bad_file_gets_one_message_and_status_two(text, message, tmp_path, capsys):
    (path := tmp_path / "bad.toml").write_text(text, encoding="utf-8")
    assert main(["odds", str(path)]) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)


def test_a_missing_or_misencoded_file_names_the_cause(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        load(tmp_path / "missing.toml")
    (path := tmp_path / "wide.toml").write_text(CLEAN, encoding="utf-16")
    with pytest.raises(InputError, match="Save it as UTF-8"):
        load(path)


FIELDS = [
    Duration(""),
    Height(""),
    Whole("", -9, 99, unit="days"),
    damage_field(),
    TimeOrDice("").on(CALENDAR),
    Length("Speed", 0, 500),
    ListOf("", TypedFace(FATE)),
    BOOK.numbers["fall.table"].field,
]
TYPED = st.text("0123456789 .,:;-+−/dhmft'e%²٣½x()kl\n", max_size=12) | st.text(max_size=8)
SCALARS = (
    st.booleans()
    | st.integers(-3, 40)
    | st.integers()
    | st.floats()
    | TYPED
    | st.dates()
    | st.sampled_from(["1 round", "2 years", "flu", "sleep"])
)
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TYPED, inner, max_size=2), max_leaves=4
)


@settings(max_examples=600)
@given(st.sampled_from(FIELDS), VALUES)
def test_a_field_reads_anything_or_says_why_not(field, raw):
    try:
        value = field.read(raw)
    except InputError as error:
        assert error.reason.endswith(".")
    else:
        assert field.read(field.write(value)) == value


def places(table):
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        yield table, key
        if isinstance(value, dict | list):
            yield from places(value)


@settings(max_examples=400)
@given(st.sampled_from(example_names()), st.data())
def test_a_mangled_scenario_gives_an_answer_or_a_message(name, data):
    document = copy.deepcopy(example(name).document())
    holder, key = data.draw(st.sampled_from(list(places(document))))
    holder[key] = data.draw(VALUES)
    try:
        scenario = files.read(document)
    except InputError:
        return
    assert loads(dumps(scenario)) == scenario
    with suppress(InputError):  # some mistakes show only in the running, such as a die that no roll can take
        assert scenario.odds().sentence().endswith(".")


@settings(max_examples=300)
@given(st.integers(0, len(CLEAN)), st.integers(0, 9), st.binary(max_size=6))
def test_mangled_bytes_give_a_scenario_or_a_message(at, cut, junk):
    data = CLEAN.encode()
    with suppress(InputError):
        assert files.read(parse_toml(data[:at] + junk + data[at + cut :])).kind == "ordeal"


@settings(max_examples=300)
@given(st.integers(2, 150), st.integers(0, 200), st.text(max_size=3))
def test_a_mangled_link_is_never_read_as_something_else(at, cut, junk):
    document = loads(CLEAN).document()
    link = links.encode(document)
    with suppress(InputError):
        assert links.decode(link[:at] + junk + link[at + cut :]) == document


def test_a_link_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(InputError, match="larger than 1 MB"):
        links.decode(links.encode({"title": " " * 50_000_000}))


LONG = HEAD.replace("3 days", "2 years")
AT_THE_LIMITS = {
    "1,000 events": LONG + '[[events]]\ndo = "poison"\nlevel = 1\ndl = 5\nduration = "2 years"\n' * 1000,
    "100,000 repeats": LONG + '[[events]]\ndo = "fall"\nheight = 12\n[[events]]\ndo = "sleep"\nrepeat = "11 min"\n',
    "a check each round": (
        LONG + 'events = [{ do = "illness", name = "x", dl = 99, severity = 5, fightable = "1 round" }]'
    ),
    "endless draining": (
        LONG + 'events = [{ do = "symbiote", name = "x", dl = 99, effects = [{ effect = "damage", of = "mp", every = "1'
        ' round" }] }]'
    ),
    "effects that pile up": LONG + 'events = [{ do = "stimulant", duration = "2 years", repeat = "11 min" }]',
    "nesting": HEAD + "dice = " + "[" * 400_000,
    "a key of dots": HEAD + "a." * 400_000 + "a = 1",
    "a long number": HEAD + "title = " + "9" * 900_000,
    "a long journey": (
        'format = 1\nkind = "journey"\nhunting = true\ncare = true\nrations = 300\n'
        + "[[party]]\nmax_hp = 500\nforages = true\n" * 12
        + '[[legs]]\nrests = 60\nchecks = [{ dc = 9, damage = "4d12" }, { dc = 9, damage = "d4", type = "malaise" }]\n'
        * 12
    ),
    "a city": (
        'format = 1\nkind = "outbreak"\nuntil = "2 years"\npeople = 100000\ncontacts = 100\n'
        + '[illness]\nname = "x"\ndl = 8\nseverity = 1\nfightable = "9 days"\ntransmission = ["air"]'
    ),
}
CAPPED = """
import os, resource, sys
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or each core's buffer would count against the cap
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
from workbook.cli import main
sys.exit(main(["odds", sys.argv[1]]))
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("name", AT_THE_LIMITS)
def test_the_limits_hold_under_a_cap_on_time_and_memory(name, tmp_path):
    """The cap is far above any honest answer: it catches a hang, and is no speed target."""
    (path := tmp_path / "big.toml").write_text(AT_THE_LIMITS[name])
    run = subprocess.run([sys.executable, "-c", CAPPED, path], capture_output=True, text=True)
    assert (run.returncode, bool(run.stdout), run.stderr.count("\n")) in [(0, True, 0), (2, False, 1)], run.stderr[
        -500:
    ]
