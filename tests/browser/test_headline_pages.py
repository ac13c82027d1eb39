"""The front page, the three headline calculators, and sharing, under Voila in Chromium."""

import pytest

from hazards_core import load


@pytest.mark.smoke
def test_the_root_opens_the_front_page_with_no_code(visit, server):
    tab = visit(server.url + "/")
    assert tab.page.inner_text("h1") == "Hazards Workbook"
    assert "import" not in tab.page.content().replace("important", "").split("<main")[1].split("</main>")[0]
    tab.follow(tab.page.get_by_role("link", name="See why, step").click)
    assert tab.headline.startswith("From 55 ft, your chances are 55% to walk away")


@pytest.mark.smoke
def test_falling(visit):
    tab = visit("falling")
    assert "45% to die" in tab.headline
    tab.page.get_by_role("slider", name="Height").press("ArrowRight")
    assert "From 65 ft" in tab.settle().headline
    assert "From 69 ft" in tab.type("Height", "21 m").headline
    assert "25 damage" in tab.unfold("your own totals").press("Load the book's example").headline
    assert "27 damage" in tab.unfold("Farmer").press("Kulgeri").headline
    assert "13 damage" in tab.tick("Land on something soft").headline
    tab.page.locator(".hz-plot").last.hover()
    assert "Walk away" in tab.page.inner_text(".hz-readout")


def test_a_bad_value_keeps_what_was_typed(visit):
    tab = visit("falling").type("Height", "a long way")
    assert tab.page.get_by_role("textbox", name="Height").input_value() == "a long way"
    assert "Give a height" in tab.text
    assert tab.type("Height", "10").page.locator(".hz-problem").count() == 0


def test_a_fast_drag_ends_on_its_last_value_with_no_queue_of_redraws(visit):
    tab = visit("falling")
    # Counted by headline, since the second figure comes in replies of its own.
    tab.page.locator(".hz-page").evaluate(
        "(page) => { window.drawn = new Set(); new MutationObserver(() =>"
        " drawn.add(page.querySelector('.hz-headline').textContent))"
        ".observe(page, {attributeFilter: ['data-drawn']}); }"
    )
    drag = (
        "(slider) => { for (let at = 0; at <= 120; at += 5) { slider.value = at; slider.dispatchEvent(new"
        " Event('input', {bubbles: true})); } }"
    )
    tab.page.get_by_role("slider", name="Height").evaluate(drag)
    assert "From 120 ft" in tab.settle().headline
    assert tab.page.evaluate("drawn.size") == 2


def test_fire(visit):
    tab = visit("fire")
    assert "for 6 AP: you take 10 damage" in tab.headline
    assert "not enough" in tab.choose("How", "Pour water").headline
    assert "for 3 AP: you take 4 damage" in tab.type("Put it out in round", "2").headline


@pytest.mark.smoke
def test_hunger(visit):
    tab = visit("hunger")
    assert "dead on day 9" in tab.headline
    tab.tick("I will roll my own dice").press("Wait a day").press("Wait a day").press("I rolled 1")
    assert tab.page.locator(".hz-track .hz-box-mark").count() == 1
    assert "dead on day 7" in tab.headline
    assert tab.press("Eat").page.locator(".hz-track .hz-box-mark").count() == 0
    assert tab.press("Undo").page.locator(".hz-track .hz-box-mark").count() == 1
    assert "After 2 days 12 hours" in tab.tick("I will roll my own dice").press("Half a day").text
    assert "The first morning" in tab.press("Restart").text


@pytest.mark.smoke
def test_the_character_and_house_rules_follow_the_reader_and_survive_going_back(visit):
    tab = visit("falling").type("Height", "90")
    tab.go("Design", "House rules").unfold("Fire").type("Damage in the first round", "9")
    tab.go("Immortal Legacy", "Fire").unfold("Farmer").press("Veteran")
    assert "you take 20 damage" in tab.headline
    assert "House rules in force" in tab.text
    tab.follow(tab.page.go_back).follow(tab.page.go_back)
    assert "From 90 ft" in tab.headline
    assert "Veteran" in tab.text


@pytest.mark.smoke
def test_links_files_and_downloads(visit, tmp_path):
    tab = visit("falling", permissions=["clipboard-read", "clipboard-write"]).type("Height", "75")
    tab.unfold("Change these rules").type("Falling: Damage per step", "4").press("Copy link")
    tab.page.get_by_text("Link copied").wait_for()
    other = visit(tab.page.evaluate("navigator.clipboard.readText()"))
    assert other.headline == tab.headline

    saved = {}
    tab.unfold("Numbers and downloads")
    for button in ("Save file", "Download report", "Chart as SVG", "Numbers as CSV"):
        with tab.page.expect_download() as download:
            tab.press(button)
        download.value.save_as(saved.setdefault(button, tmp_path / download.value.suggested_filename))
    assert [path.suffix for path in saved.values()] == [".toml", ".html", ".svg", ".csv"]
    assert load(saved["Save file"]).house_rules == (("fall.damage_per_step", 4),)
    assert tab.headline in saved["Download report"].read_text(encoding="utf-8")

    other.go("Incarna", "Chi")
    (huge := tmp_path / "huge.toml").write_text("#" * 12_000_000)
    other.page.get_by_label("Open file").set_input_files(huge)
    other.page.get_by_text("larger than 1 MB").first.wait_for()
    other.follow(lambda: other.page.get_by_label("Open file").set_input_files(saved["Save file"]))
    assert other.headline == tab.headline
    other.page.evaluate("location.hash = location.hash.slice(0, 30)")
    other.page.get_by_text("This link is damaged").first.wait_for()
    assert other.headline == tab.headline
