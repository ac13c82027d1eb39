"""Whatever a reader does on any page, they get an answer or a message."""

import json
from random import Random

import pytest

from workbook.chapters import CHAPTERS

from ..seeded import then_slow
from .reader import Reader

TYPED = [
    "",
    "0",
    "1",
    "2",
    "3",
    "5",
    "9",
    "14",
    "-1",
    "40",
    "999999",
    "3 rounds",
    "2 h",
    "2 days",
    "0 rounds",
    "21 m",
    "d6",
    "1, 2",
    "flu",
    "<b>x</b>",
    "50%",
]


def moves(reader, random):
    """One message for each control that is on the page."""
    options, select = {}, None
    for tag, attrs in reader.tags():
        if tag == "select":
            select = attrs.get("data-path")
            options[select] = []
        elif tag == "option" and select in options:
            options[select].append(attrs["value"])
        elif tag == "datalist":
            select = "a list of suggestions"
        elif tag == "details" and "open" not in attrs:
            yield {"type": "fold", "name": attrs["data-fold"], "is_open": True}
        elif "data-act" in attrs and "aria-disabled" not in attrs:
            picked = [random.choice(options[None][1:])] if "data-picked" in attrs else []
            yield {"type": "act", "action": attrs["data-act"], "args": json.loads(attrs["data-args"]) + picked}
        elif "data-download" in attrs:
            yield {"type": "download", "what": attrs["data-download"], "chart": attrs.get("data-chart", "")}
        elif tag in ("input", "textarea") and "data-path" in attrs:
            value = {
                "range": lambda at: (
                    f"{random.randrange(int(at['min']), int(at['max']) + 1, int(at['step']))}{at['data-suffix']}"
                ),
                "radio": lambda at: at["value"],
                "checkbox": lambda at: (
                    [at["value"]] * ("checked" not in at) if "data-several" in at else "checked" not in at
                ),
            }.get(attrs.get("type"), lambda at: random.choice(TYPED))(attrs)
            yield {"type": "set", "path": attrs["data-path"], "value": value}
    yield from (
        {"type": "set", "path": path, "value": random.choice(values)} for path, values in options.items() if path
    )


def wander(slug, seed, steps):
    random, reader = Random(seed), Reader(slug)
    for _ in range(steps):
        move = random.choice(list(moves(reader, random)))
        if move.get("action") in ("send", "make_goal", "compare", "prepare"):  # these leave the page
            continue
        before = reader.page.entered.get(move["path"]) if move["type"] == "set" else None
        reader.send(**move)
        assert "<b>x</b>" not in reader.html
        if reader.page.error:
            assert reader.page.error.reason in reader.text or "Mend " in reader.text
            if move["type"] == "set":
                reader.set(move["path"], "" if before is None else before)
            if reader.page.error:
                reader.visit(reader.link, own_link=True)
    return reader


@pytest.mark.parametrize("slug", CHAPTERS)
@then_slow("steps", 25, 60)
def test_a_wandering_reader_never_breaks_a_page_and_its_link_restores_it(slug, steps):
    reader = wander(slug, seed=slug, steps=steps)
    other = Reader(reader.link)
    assert other.page.slug == slug
    assert other.page.document() == reader.page.document()
    ids = [attrs["id"] for _, attrs in other.tags() if "id" in attrs]
    assert len(ids) == len(set(ids))
