"""What the pages hand over for a game that is not ours."""

import re

import pytest

from hazards_core.games import GAMES
from workbook.hosting.folder_games import defining
from workbook.hosting.game_cells import define
from workbook.hosting.notebook import read
from workbook.hosting.paths import GAME_STARTER, NOTEBOOKS
from workbook.ui.bench_question import TOOLS
from workbook.ui.links import link

from .reader import Reader

OUR_GAMES = r"immortal|legacy|incarna|fifth.edition|\bsrd\b|\bfate\b|death.mark|\bNSD|berger|wizards|CC BY|unofficial"
OURS = r"\bours\b|\bour\b|\bHP\b"
# What the workbook does is still its own.
TRULY_OURS = ("these thresholds are ours", "The findings are ours")
GAMES_TRIED = {"delve": ("A flood", "flood.target", "miner"), "salt-road": ("Storm", "storm.target", "carter")}


def words_of_ours(text):
    text = re.sub(r"base64,[\w+/=]+|#s=[\w-]+", "", text)
    prose = re.sub(r"<style>.*?</style>|<[^>]*>", " ", text, flags=re.S)
    prose = re.sub("|".join(TRULY_OURS), "", prose)
    found = (*re.finditer(f"(?i){OUR_GAMES}", text), *re.finditer(f"(?i){OURS}", prose))
    return {each.string[max(0, each.start() - 40) : each.end() + 20] for each in found}


@pytest.fixture(params=GAMES_TRIED)
def game(request):
    if request.param == "delve":
        yield request.getfixturevalue("delve").book.game
    else:
        define("your-game", "The Salt Road", defining(read(NOTEBOOKS / GAME_STARTER)))
        yield request.param
        del GAMES[request.param]


def handed_over(reader):
    """Each file that a button on the page gives: its name, and then its text."""
    reader.wait()
    folds = [tag["data-fold"] for _, tag in reader.tags() if "data-fold" in tag]
    reader.batch(*({"type": "fold", "name": fold, "is_open": True} for fold in folds)).wait()
    for _, button in reader.tags():
        if "data-download" in button:
            text = reader.download(button["data-download"], button.get("data-chart", ""))
            yield reader.reply["file"]["name"], text


@pytest.mark.slow
def test_no_file_or_report_has_a_word_of_our_games(game):
    (event, number, sample), store, files = GAMES_TRIED[game], {}, {}
    Reader("house-rules", store).set("game", game).set(f"{game.replace('-', '_')}.{number}", "9")
    workshop = Reader(link("workshop", game=game), store).set("hazard.name", "rockfall")
    workshop.act("line", "hazard.events", event).act("shelve", "hazard")
    party = Reader(link("party", game=game), store).act("enlist", sample)
    ordeal = Reader(link("ordeal", game=game), store).act("event", event).act("event", "shelf: rockfall")
    ordeal.set("scenario.until", "3 hours" if game == "salt-road" else "3 minutes")
    table = Reader(ordeal.link, store).act("send", "table").act("begin").act("go_on")
    variants = Reader("variants", store).act("capture", game).set("variant.name", "Harder").act("save")
    benches = [Reader(ordeal.link, store).act("send", "bench").act("tool", tool) for tool in TOOLS]
    for reader in (workshop, party, ordeal, table, variants, *benches):
        assert reader.page.book.game == game and not reader.page.error
        files |= {f"{reader.page.slug} {len(files)} {name}": text for name, text in handed_over(reader)}
    files["table log.html"] = table.download("html")
    for ending in ("html", "md"):
        variants.act("edition", ending)
        edition = (variants if "file" in variants.reply else variants.wait()).reply["file"]
        files[f"edition {edition['name']}"] = edition["text"]
    files["sheet"] = Reader(link("sheet", game=game), store).wait().html.partition("hz-paper")[2]
    kinds = {(name.split()[0], name.rpartition(".")[2]) for name in files}
    assert kinds >= {
        *(("bench", ending) for ending in ("toml", "svg", "csv")),
        *((slug, "html") for slug in ("ordeal", "workshop", "table", "variants", "bench", "edition")),
        *(("variants", "md"), ("edition", "md"), ("party", "toml")),
    }
    assert "house rule" in files["sheet"]
    assert {name: found for name, text in files.items() if (found := words_of_ours(f"{name} {text}"))} == {}


@pytest.mark.parametrize("slug", ["table", "workshop", "party", "ordeal", "house-rules"])
def test_no_page_calls_its_samples_ours(game, slug):
    reader = Reader(link(slug, game=game)).unfold("character").wait()
    assert reader.page.book.game == game
    assert not re.findall(r"(?i)\bour (?:sample|ruling|default)", reader.html)


def test_a_link_from_the_menu_goes_on_with_the_readers_work_in_that_game(delve):
    store, door = {}, link("workshop", game="delve")
    assert door.startswith("workshop.ipynb?game=delve#")
    Reader("workshop", store).set("hazard.name", "fumes")
    first = Reader(door, store)
    assert first.send(type="link", link=door.partition("#")[2]).page.inputs.hazard.name == "my hazard"
    assert "not opened" not in first.text
    first.set("hazard.name", "rockfall")
    assert Reader(door, store).page.inputs.hazard.name == "rockfall"
    assert Reader("workshop", store).page.inputs.hazard.name == "fumes"
