"""The docs pages that are made from the rule data and the pages' own answers."""

from hazards_core import example, ordeal, samples
from hazards_core.games import GAMES, KINDS
from hazards_core.immortal_legacy.event import Event
from hazards_core.immortal_legacy.fall_table import triangular
from hazards_core.schema.dice_fields import Amount
from hazards_core.schema.fields import Choice, Flag, ListOf, Whole
from hazards_core.schema.records import REQUIRED, Many, Part, Tagged, slots_of
from hazards_core.schema.rulebook import HouseRules
from hazards_core.schema.times import TimeOrDice
from hazards_core.timeline.book import TIMING
from hazards_core.timeline.character import IN_A_PARTY, BaseCharacter
from hazards_core.timeline.event import BaseEvent
from tests.books import BOOKS
from workbook.chapters import CHAPTERS
from workbook.ui.links import link

from .pages.reader import Reader

GENERATED = "<!-- Written by `make refresh`. -->"
LOCAL = "http://127.0.0.1:8866/voila/render/"


def table(heads, rows):
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in (heads, ["---"] * len(heads), *rows))


def document(title, *parts):
    return "\n\n".join([GENERATED, f"# {title}", *parts]) + "\n"


def rules():
    parts = []
    for book in BOOKS.values():
        stated = (
            (each.name, book.fill(each.text), each.label, each.source, CHAPTERS[each.page].title, f"`{each.test}`")
            for each in book.rules.values()
        )
        numbers = (
            (f"`{key}`", book.name(key), book.show(key), allowed(each.field), each.label)
            for key, each in book.numbers.items()
        )
        parts += [f"## {book.title}", table(["Rule", "In our words", "Label", "Source", "Page", "Test"], stated)]
        parts += [f"### Numbers of {book.title}", table(["House rule", "Name", "Default", "Allowed", "Label"], numbers)]
    intro = (
        "Every rule that the workbook runs. For Immortal Legacy, **chapter** is the hazards chapter and **wiki** is"
        " elsewhere on the game's wiki. For Incarna, **source** is the game's posts on these topics, **site** is"
        " elsewhere on its site, and **SRD** is borrowed. For fifth edition, **SRD** is the SRD 5.2.1: see the"
        " [credits](credits.md). A **ruling** is ours: see [rulings](rulings.md). Tests are in"
        " `tests/core/`."
    )
    return document("Rules", intro, *parts)


def rulings():
    parts = []
    for book in BOOKS.values():
        rows = [
            (
                each.name,
                book.fill(each.text),
                "<br>".join(switch(book.numbers[key]) for key in each.numbers if book.numbers[key].label == "ruling"),
            )
            for each in book.rules.values()
            if each.label == "ruling" or any(book.numbers[key].label == "ruling" for key in each.numbers)
        ]
        parts += [f"## {book.title}", table(["Point", "Our default", "To change it"], rows)]
    intro = (
        "Where a game is silent, we had to choose. None of these is the game's own rule. Change one on the House rules"
        " page, or under `[house_rules]` in a scenario file."
    )
    return document("Rulings", intro, *parts)


def switch(number):
    if not isinstance(number.field, Choice):
        return f"`{number.key}`"
    return "<br>".join(
        f'`{number.key} = "{name}"`: {words}' for name, words in number.field.options.items() if name != number.value
    )


def allowed(field):
    if isinstance(field, Whole):
        dice = ", or dice" if isinstance(field, Amount | TimeOrDice) else ""
        return f"{field.show(field.low)} to {field.show(field.high)}{dice}"
    if isinstance(field, Choice):
        return ", ".join(field.options)
    if isinstance(field, ListOf):
        return f"a list: {allowed(field.item)}"
    if isinstance(field, Many):
        return f"up to {field.most:,}: {allowed(field.item)}"
    if isinstance(field, Tagged):
        return f"tables, by `{field.tag}`"
    if isinstance(field, Part):
        return f"see {field.record.__name__}"
    others = {"TypedFace": "die faces", "FallTable": "rows of height: damage", "HouseRules": "see [rules](rules.md)"}
    others["JournalField"] = "see [journals](scenario-files.md#journals)"
    return "true, false" if isinstance(field, Flag) else others.get(type(field).__name__, "text")


def keys():
    """One table for each kind of record, in the order in which a reader meets them."""
    first, seen = [(f'`kind = "{kind}"`', record) for kind, record in KINDS.records.items()], set()
    first.insert(1, ("Every event", Event))
    fifth = [('`kind = "ordeal"` with `game = "srd"`', GAMES["srd"].ordeal)]
    parts = [*tables_of(first, seen), *tables_of(fifth, seen, "Fifth edition, ")]
    return document("Every key of a scenario file", "[Scenario files](scenario-files.md) explains the format.", *parts)


def tables_of(pending, seen, whose=""):
    """For these records, and all that they hold."""
    parts = []
    for title, record in pending:
        if record in seen:
            continue
        seen.add(record)
        slots = slots_of(record, TIMING if issubclass(record, BaseEvent) and record is not Event else ())
        rows = [
            (f"`{key}`", field.label, allowed(field), default(field, value)) for key, (field, value) in slots.items()
        ]
        parts += [
            f"## {whose}{title}",
            table(["Key", "Meaning", "Allowed", "Default"], rows) if rows else "It has no keys of its own.",
        ]
        if issubclass(record, BaseCharacter):
            parts.append(f"Only a member of a party has {', '.join(f'`{key}`' for key in IN_A_PARTY)}.")
        for field, _ in slots.values():
            field = field.item if isinstance(field, Many) else field
            if isinstance(field, Tagged):
                pending += [
                    (f'{each.__name__}: `{field.tag} = "{name}"`', each) for name, each in field.records.items()
                ]
            elif isinstance(field, Part):
                pending.append((field.record.__name__, field.record))
    return parts


def default(field, value):
    if value is REQUIRED:
        return "**needed**"
    if value in (None, (), "") or isinstance(field, Part | HouseRules):
        return field.hint.removeprefix("Blank: ") if value is None else ""
    return str(field.write(value)).lower()


def questions():
    """Each question, where to look, and the link."""
    # A link that does not say "no house rules" would be answered under the reader's.
    farmer, veteran = ({"character": who.write(), "house_rules": {}} for who in (samples.FARMER, samples.VETERAN))
    own_table = example("a-fall").change({"fall.table": triangular()})
    five = [{"name": name, "agility": 6, "max_hp": 32} for name in ("First", "Second", "Third", "Fourth", "Fifth")]
    # Gymnastics +6 takes off the 10 ft that they need seven times in ten.
    party = ordeal(five, "0 rounds").then("fall", height=40, guard="none")
    march = example("a-long-march").change(until="20 hours", endurance=10, stamina=10)
    spiral = {"knockout": {"penalty_per_stage": 4}}
    return [
        (
            "From what height is a fall certain death? Is any fall survivable for a tough character?",
            "Read “Certain death”, under the bar.",
            link("falling", height=75, **veteran),
        ),
        (
            "How does my own falling-damage formula compare with the book's?",
            "Type your table under “Change its rules”.",
            link("bench", own_table, tool="compare"),
        ),
        (
            "Can three days of water be stretched over nine?",
            "Move “A drink every”.",
            link("hunger", food="plenty", water="rationed", drink_every="3 days", ahead="9 days", **farmer),
        ),
        (
            "Does eating every second or third day beat starvation?",
            "Move “A meal every”.",
            link("hunger", food="rationed", meal_every="3 days", **farmer),
        ),
        (
            "How long do I last on fire, and do I still take this round's damage if I douse it now?",
            "The timeline marks what you are spared.",
            link("fire", round=5, **farmer),
        ),
        (
            "How much does a healer's kit, or a reroll, help?",
            "The table compares them.",
            link("bleeding", compares=True, **farmer),
        ),
        (
            "What is the whole spread of a poison's damage? How do two doses stack?",
            "Change “Doses”.",
            link("poison", poison=samples.POISONS["reed adder venom"].write(), doses=2, **farmer),
        ),
        (
            "How many in a village does this disease take?",
            "Define your own in the form.",
            link("disease", example("ash-pox-in-the-village")),
        ),
        (
            "Would the heat rule kill ordinary farmers?",
            "Try clothing and shelter.",
            link("temperature", lasts="8 hours", **farmer),
        ),
        ("Can one roll stand in for a twenty-hour march?", "Print the table.", link("bench", march, tool="table")),
        (
            "Can a mule carry its own week of supplies?",
            "The supplies' ENC is our sample: type your own.",
            link("encumbrance", example("a-mules-week")),
        ),
        (
            "Does my house rule cause a death spiral?",
            "Read “Death spirals”, at the end.",
            link("audit", immortal_legacy=spiral, character=farmer["character"]),
        ),
        (
            "Each of five characters has a 70% chance: do they all make it?",
            "Each member's own chance is under the bar.",
            link("ordeal", party),
        ),
    ]


def answers():
    rows = [
        (f"[{question}]({LOCAL}{address})", Reader(address).wait().headline, tip)
        for question, tip, address in questions()
    ]
    intro = (
        "Each link opens the page that answers the question, while `make serve` is running. For another server, keep "
        "everything from `/voila/`. The characters and afflictions are our samples."
    )
    return document("Thirteen questions", intro, table(["Question", "What the page says", "Next"], rows))


PAGES = {"rules.md": rules, "rulings.md": rulings, "scenario-keys.md": keys, "questions.md": answers}
