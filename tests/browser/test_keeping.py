"""What is on the screen is what is kept: by touch, at 390 px, with 150 ms of delay."""

import json
import time

import pytest

from hazards_core import load
from workbook.ui.links import decode, link

from ..pages.reader import Reader
from .phone import PHONE, Phone


@pytest.fixture
def phone(browser, server):
    """Each call opens another tab on the same phone."""
    context, tabs = browser.new_context(**PHONE, permissions=["clipboard-read", "clipboard-write"]), []

    def open_tab(address, script=""):
        tabs.append(Phone(context))
        tabs[-1].page.add_init_script(f"if (location.host) {{ {script} }}")
        return tabs[-1].visit(server.page(address))

    yield open_tab
    for tab in tabs:
        tab.page.goto("about:blank")  # which ends its kernel
    context.close()
    assert [error for tab in tabs for error in tab.errors] == []


def held_in(url):
    return decode(url.partition("#")[2])


def double_tap(tab, name):
    """The reply comes between the two taps, which are stamped 0.1 s apart however long that takes."""
    where, start, touch = tab.middle(name), time.time(), tab.page.context.new_cdp_session(tab.page)
    for when in (start, start + 0.1):
        drawn = tab.page.get_attribute(".hz-page", "data-drawn")
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [where], "timestamp": when})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": when + 0.02})
        if when == start:
            tab.page.locator(f'.hz-page:not([data-drawn="{drawn}"])').wait_for()
    return tab.settle()


def two_taps_before_the_reply(tab, name):
    return tab.hold_replies().tap(name).tap(name).release_replies().settle()


DOUBLE_TAPS = pytest.mark.parametrize("twice", [double_tap, two_taps_before_the_reply])


def test_copy_link_takes_in_a_half_typed_box(phone):
    tab = phone("falling").half_type("Height", "120").tap("Copy link")
    assert held_in(tab.copied())["page"]["height"] == "120 ft"
    tab = phone("practice").half_type("Set number", "42").tap("Copy a link to this set")
    assert held_in(tab.copied())["page"]["set"] == 42


def test_a_tap_that_leaves_the_focus_in_the_box_takes_it_in_and_asks_for_the_clipboard_at_once(phone):
    """Both as in Safari."""
    spy = """
        addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
        const write = navigator.clipboard.write.bind(navigator.clipboard);
        navigator.clipboard.write = (items) => ((window.during = window.event?.type), write(items));
    """
    tab = phone("falling", spy).half_type("Height", "120").tap("Copy link")
    assert held_in(tab.copied())["page"]["height"] == "120 ft"
    assert tab.page.evaluate("during") == "click"


def test_with_no_clipboard_the_link_is_shown_for_as_long_as_it_is_true(phone):
    tab = phone("falling", "delete Navigator.prototype.clipboard").half_type("Height", "120").tap("Copy link")
    assert held_in(tab.page.inner_text("output"))["page"]["height"] == "120 ft"
    assert tab.type("Height", "30").page.locator("output").count() == 0


def test_links_and_the_bench_take_in_a_half_typed_box(phone):
    tab = phone("index").half_type("Drag the figure up the cliff", "120")
    assert "From 120 ft" in tab.follow(tab.page.get_by_role("link", name="See why, step").tap).headline
    tab.half_type("Height", "35").follow(tab.button("Take to the bench").tap)
    assert held_in(tab.link())["events"][0]["height"] == "35 ft"


def test_nothing_moves_under_a_finger(phone, tmp_path):
    tab = phone("temperature").hold_replies().half_type("Time in the open", "3 hours")
    tab.page.keyboard.press("Enter")
    where, touch = tab.middle("Save file"), tab.page.context.new_cdp_session(tab.page)
    before, heard = tab.headline, tab.page.evaluate("line.heard")
    tab.page.wait_for_function("line.held.length")
    with tab.page.expect_download() as download:
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [where]})
        tab.release_replies().page.wait_for_function(f"line.heard > {heard}")
        assert tab.headline == before
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    download.value.save_as(tmp_path / "saved.toml")
    assert load(tmp_path / "saved.toml").document()["until"] == "3 hours"


def test_a_slow_click_on_save_keeps_the_half_typed_box(phone):
    tab = phone("temperature").half_type("Time in the open", "3 hours")
    heard = tab.page.evaluate("line.heard")
    with tab.page.expect_download() as download:
        tab.page.mouse.move(**tab.middle("Save file"))
        tab.page.mouse.down()
        tab.page.wait_for_function(f"line.heard > {heard}")
        tab.page.mouse.up()
    assert load(download.value.path()).document()["until"] == "3 hours"


def test_an_invalid_box_stops_sharing_and_survives_a_reload(phone):
    tab = phone("falling").type("Height", "very high").tick("Land on something soft")
    tab.page.evaluate("navigator.clipboard.writeText('as it was')")
    assert "No link was copied. Mend Height first." in tab.press("Copy link").text
    assert tab.page.evaluate("navigator.clipboard.readText()") == "as it was"
    assert "Nothing was saved. Mend Height first." in tab.press("Save file").text
    assert tab.reload().box("Height").input_value() == "very high"
    assert tab.page.get_by_label("Land on something soft").is_checked()


def test_a_reload_before_the_reply_loses_nothing(phone):
    tab = phone("hunger").press("Wait a day").hold_replies().tap("Wait a day").tap("Half a day")
    tab.half_type("Title for the file and report", "Adri").reload()
    assert "After 2 days 12 hours" in tab.text
    assert tab.box("Title for the file and report").input_value() == "Adri"
    assert "After 2 days 12 hours" in tab.reload().text


def test_a_roll_that_was_shown_survives_a_reload_the_menu_and_back(phone):
    tab = phone("hunger").press("Wait a day").press("Wait a day")
    tab.page.evaluate("() => { history.replaceState = () => {}; }")  # the address has not caught up
    story = tab.press("Wait a day").body
    assert tab.reload().body == story
    assert tab.go("Immortal Legacy", "Fire").go("Immortal Legacy", "Hunger and thirst").body == story
    story = tab.press("Half a day").body
    assert tab.follow(tab.page.go_back).follow(tab.page.go_back).body == story


def test_a_reload_that_races_a_change_of_address_loses_nothing(phone):
    tab = phone("falling")
    earlier = tab.link()
    tab.type("Height", "85").link()
    tab.page.evaluate("(url) => history.replaceState(null, '', url)", earlier)  # as the race leaves the entry
    assert "From 85 ft" in tab.reload().headline


def test_a_followed_link_shows_what_it_holds_and_not_the_work_in_progress(phone, server):
    address = server.page(link("falling", height=85))
    tab = phone("fire").visit(address).type("Height", "20").go("Immortal Legacy", "Fire")
    assert "From 85 ft" in tab.visit(address).headline


def test_the_menu_waits_for_a_half_typed_character(phone):
    tab = phone("falling").unfold("Farmer").hold_replies().half_type("Name", "Wren")
    tab.page.locator("nav summary", has_text="Immortal Legacy").tap()
    tab.follow(lambda: (tab.page.get_by_role("link", name="Fire", exact=True).first.tap(), tab.release_replies()))
    assert "Wren" in tab.text


def test_back_from_a_lessons_chapter_finds_the_page_as_it_was_left(phone):
    tab = phone("course").unfold("All lessons").half_type("Your guess, in percent", "35").press("Show me")
    link = tab.page.get_by_role("link", name="All the controls are in")
    link.evaluate("(link) => link.scrollIntoView({block: 'center', behavior: 'instant'})")
    place = tab.page.evaluate("scrollY")
    assert place > 0
    tab.follow(link.tap).follow(tab.page.go_back)
    assert tab.page.evaluate("scrollY") == pytest.approx(place, abs=2)
    assert "35%" in tab.text
    assert tab.button("Forget my progress").is_visible()


@pytest.mark.parametrize("chapter", ["falling", "fire"])
def test_back_from_a_friends_link_my_character_is_mine(chapter, phone, server):
    tab = phone("falling").unfold("Farmer").press("Scholar")
    tab.page.goto(server.page(Reader(chapter).act("sample", "porter").link))
    tab.until("Your own are safe").page.go_back()
    tab.page.locator("main summary", has_text="Scholar").wait_for()
    assert "Your own are safe" not in tab.settle().text
    assert "Wren" in tab.type("Name", "Wren").text
    assert "Wren" in phone("hunger").text
    tab.page.go_forward()
    assert (
        "Kulgeri porter"
        in tab.until("Your own are safe").page.locator("main summary", has_not_text="well spent").first.inner_text()
    )


def test_what_the_first_release_stored_is_still_read(phone):
    own, borrowed = (json.dumps(json.dumps({"name": name})) for name in ("Wren", "Guest"))
    script = f"""
        localStorage.setItem("hazards-workbook:character", {own});
        sessionStorage.setItem("hazards-workbook:character", {borrowed});
    """
    tab = phone("falling", script)
    assert "Guest" in tab.text
    assert "Guest" not in tab.press("Go back to mine").reload().text
    assert "Wren" in tab.text


def test_a_browser_that_forbids_storage_still_reloads_from_the_address(phone):
    forbid = """
        const refuse = { get() { throw new Error("forbidden"); } };
        Object.defineProperties(window, { localStorage: refuse, sessionStorage: refuse });
    """
    tab = phone("falling", forbid).type("Height", "85")
    tab.link()
    assert "From 85 ft" in tab.reload().headline


def test_undo_in_one_tab_leaves_the_others_edits(phone):
    first = phone("illness").unfold("Exposed to marsh fever").press("Remove illness 1")
    second = phone("falling").unfold("Farmer").press("Veteran")
    assert "Exposed to marsh fever" in first.until("Veteran").press("Undo").text
    assert "Veteran" in first.text
    assert "Veteran" in second.reload().page.locator("main summary", has_not_text="well spent").first.inner_text()


def test_a_saved_illness_can_be_taken_alone(phone, tmp_path):
    saved = tmp_path / "ague.toml"
    saved.write_text(Reader("illness").act("sample", "scholar").set("illnesses.1.name", "ague").download("toml"))
    tab = phone("illness").unfold("Farmer").press("Veteran")
    tab.page.get_by_label("Open file").set_input_files(saved)
    assert "Exposed to ague" in tab.press("Keep my character").text
    assert "Veteran" in tab.page.locator("main summary", has_not_text="well spent").first.inner_text()


@DOUBLE_TAPS
def test_a_double_tap_on_a_die_face_is_one_die(twice, phone):
    tab = twice(phone("ordeal").press("Play it here ↓"), "I rolled 9")
    assert [entry["die"] for entry in held_in(tab.link())["journal"] if "die" in entry] == [9]


@DOUBLE_TAPS
def test_a_double_tap_on_next_problem_skips_nothing(twice, phone):
    reader = Reader("practice")
    while reader.page.context["step"]:
        reader.act("hint").act("solution")
    tab = twice(phone(reader.link), "Next problem")
    assert held_in(tab.link()) == reader.act("next").page.document()


def test_deliberate_taps_all_count_on_a_slow_line(phone):
    tab = phone("hunger").hold_replies().tap("Half a day").tap("Half a day").tap("Half a day")
    assert "After 1 day 12 hours" in tab.release_replies().settle().text
    tab = phone(link("practice", set=7)).hold_replies()
    for _ in range(3):
        tab.page.locator(".hz-stepper", has=tab.box("Set number")).get_by_text("+").tap()
    assert held_in(tab.release_replies().settle().link())["page"]["set"] == 10
