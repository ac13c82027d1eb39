"""Scenes in a real browser, on a phone."""

import pytest

from workbook.chapters import CHAPTERS

from ..pages.test_scenes import STAGED
from .phone import PHONE


def test_the_first_screen_has_the_question_the_scene_its_control_and_the_answer(visit):
    tab = visit("index", **PHONE)
    for slug in STAGED:
        tab.visit(tab.page.url.rpartition("/")[0] + f"/{slug}.ipynb")
        for part in ("h1 + p", ".hz-scene", ".hz-main", ".hz-headline"):
            box = tab.page.locator(part).first.bounding_box()
            assert (slug, part, box["y"] >= 0, box["y"] + box["height"] <= 844) == (slug, part, True, True)
        assert tab.page.get_attribute("meta[property='og:description']", "content") == CHAPTERS[slug].description


@pytest.mark.parametrize(("chapter", "words"), [("falling", "From 100 ft"), ("basics", "reaching DL 19")])
def test_a_finger_drags_the_handle_and_the_page_does_not_scroll(chapter, words, visit):
    tab = visit(chapter, **PHONE)
    box, touch = tab.page.locator(".hz-scene .grip").bounding_box(), tab.page.context.new_cdp_session(tab.page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, up in (("touchStart", 0), ("touchMove", 25), ("touchMove", 52)):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - up}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.page.locator(".hz-headline", has_text=words).wait_for()
    assert tab.page.evaluate("scrollY") == 0


def test_a_scene_plays_and_steps_by_keyboard_and_its_control_holds_still(visit):
    tab = visit("fire", **PHONE)
    main = tab.page.locator(".hz-main").bounding_box()
    tab.page.get_by_role("button", name="Play", exact=True).click()
    tab.page.locator(".hz-told", has_text="Round 1.").wait_for()
    tab.press("Pause").page.get_by_role("slider", name="Step through it").press("End")
    tab.page.locator(".hz-scene", has_text="Put out").wait_for()
    assert "Put out" not in tab.press("One step back").page.text_content(".hz-scene")
    assert tab.page.locator(".hz-main").bounding_box() == main


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "hz-tumble"), ("reduce", "none")])
def test_dice_roll_in_unless_motion_is_reduced(motion, animation, visit):
    die = visit("falling", reduced_motion=motion).page.locator(".hz-die").first
    assert (die.evaluate("(die) => getComputedStyle(die).animationName"), die.inner_text()) == (animation, "3")


def test_a_term_opens_in_place_and_labels_show_on_request(visit):
    tab = visit("falling", **PHONE)
    tab.page.locator(".hz-rules .hz-term", has_text="Guard").first.tap()
    assert tab.page.inner_text(".hz-meaning").startswith("Guard. ")
    tab.page.keyboard.press("Escape")
    assert tab.page.inner_text(".hz-meaning") == ""

    def labels():
        return set(tab.page.locator(".hz-working .hz-source:visible").all_inner_texts())

    assert labels() == {"ruling"}
    tab.tick("Show every rule's source")
    assert labels() == {"ruling", "chapter", "wiki"}


@pytest.mark.parametrize("text", ["100%", "200%"])
def test_the_step_buttons_fit_a_finger_and_play_stays_on_one_line(text, visit):
    page = visit("falling", **PHONE).page
    page.add_style_tag(content=f"html {{ font-size: {text} !important; }}")
    for button in page.locator(".hz-reel button").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["x"] + box["width"] <= 390
    lines = "(word) => { const all = new Range(); all.selectNodeContents(word); return all.getClientRects().length; }"
    assert [word.evaluate(lines) for word in page.locator(".hz-play > span").all()] == [1, 1]
