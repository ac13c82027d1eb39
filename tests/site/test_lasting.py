"""What the site keeps: a store for each copy, and the reader's place."""

import json
from functools import partial

import pytest

from .host import PATH, Handler

WREN = json.dumps(json.dumps({"name": "Wren"}))


class TwoCopies(Handler):
    def do_GET(self):
        self.path = self.path.replace("/other/", PATH)
        super().do_GET()


def test_a_reload_and_back_return_to_the_readers_place(host, phone):
    phone.visit(host.page("falling")).type("Height", "85")
    phone.page.evaluate("scrollTo({ top: 1500, behavior: 'instant' })")
    assert phone.reload().page.evaluate("scrollY") == pytest.approx(1500, abs=2)
    phone.follow(lambda: phone.page.locator("nav a[href='fire.html']").first.dispatch_event("click"))
    phone.page.locator("h1", has_text="Fire").wait_for()
    phone.follow(phone.page.go_back).until("From 85 ft")
    assert phone.page.evaluate("scrollY") == pytest.approx(1500, abs=2)


def test_two_copies_on_a_host_each_have_a_store_and_both_find_the_last_releases(built, host, phone):
    host.RequestHandlerClass = partial(TwoCopies, directory=built)
    phone.page.add_init_script(f"if (location.host) localStorage['hazards-workbook:character'] = {WREN}")
    first = host.page("falling")
    assert "Wren" in phone.visit(first).type("Height", "85").text
    phone.unfold("Wren").press("Veteran")
    phone.visit(first.replace(PATH, "/other/"))
    assert ("Wren" in phone.text, "From 60 ft" in phone.headline) == (True, True)
    phone.type("Height", "20").visit(first)
    assert ("Wren" in phone.text, "From 85 ft" in phone.headline) == (False, True)
