"""Whose keys are whose in the browser's storage. The page's script runs here with no kernel behind it."""

import json

import pytest

from workbook.ui.widget import page_script

KEEP = "(keep) => remember({ keep })"


@pytest.fixture
def at(browser):
    """Opens a page on a Jupyter server at a path, always on the same host and in the same browser."""
    context = browser.new_context()
    page = context.new_page()

    def open_page(base, **kernel):
        config = f'<script id="jupyter-config-data" type="application/json">{json.dumps({"baseUrl": base})}</script>'
        page.route("**/*", lambda route: route.fulfill(content_type="text/html", body=f"<body data-voila>{config}"))
        page.goto(f"http://workbook.test{base}voila/render/falling.ipynb")
        page.add_script_tag(content=f"const KERNEL = {json.dumps(kernel)};{page_script()}")
        return page

    yield open_page
    context.close()


def own(page):
    return {name: value for name, value in page.evaluate("stored().own").items() if value is not None}


def test_two_users_of_a_hub_have_their_own_stores_over_the_last_releases(at):
    at("/user/ana/").evaluate("localStorage['hazards-workbook:shelf'] = '{\"old\":1}'")
    at("/user/bo/").evaluate(KEEP, {"character": {"name": "Bo"}})
    at("/user/ana/").evaluate(KEEP, {"character": {"name": "Ana"}, "shelf": None})
    assert own(at("/user/ana/")) == {"character": {"name": "Ana"}}
    assert own(at("/user/bo/")) == {"character": {"name": "Bo"}, "shelf": {"old": 1}}


def test_a_lone_copy_frees_the_room_of_what_it_forgets(at):
    page = at("/")
    page.evaluate("localStorage['hazards-workbook:evening:old'] = '{}'")
    page.evaluate(KEEP, {"evening:old": None})
    assert "evening" not in page.evaluate("Object.keys(localStorage).join()")


def test_binders_next_session_finds_the_work(at):
    at("/user/repo-abc/", binder=True).evaluate(KEEP, {"character": {"name": "Ana"}})
    assert own(at("/user/repo-xyz/", binder=True)) == {"character": {"name": "Ana"}}


def test_with_no_room_to_set_damage_aside_it_is_not_written_over(at):
    page = at("/")
    cut = page.evaluate("localStorage[ownKey('shelf')] = '{' + 'x'.repeat(3000000)")
    assert not page.evaluate(KEEP, {"damaged:1": {"in_place_of": "shelf", "text": cut}, "shelf": {"new": 1}})
    assert page.evaluate("localStorage[ownKey('shelf')].length") == len(cut)
