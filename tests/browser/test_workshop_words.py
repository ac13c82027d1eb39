"""What a screen reader is told in the workshop, and a restore's question on a phone."""

from playwright.sync_api import expect

from ..pages.reader import Reader
from ..pages.test_lasting import backup
from .phone import PHONE, Phone


def test_starting_from_nothing_is_heard_and_a_restore_lists_what_differs(browser, server, tmp_path):
    (tmp_path / "backup.json").write_text(backup(Reader("workshop").set("hazard.name", "Curse")))
    with browser.new_context(**PHONE) as context:
        tab = Phone(context).visit(server.page("workshop")).press("Start from nothing")
        expect(tab.page.locator("p.hz-unseen[role=status]")).to_contain_text("Nothing happens yet")
        tab.page.get_by_label("Restore a backup").set_input_files(tmp_path / "backup.json")
        expect(tab.page.get_by_role("alertdialog").get_by_role("listitem")).to_contain_text("yours is newer")
        tab.page.goto("about:blank")  # which ends its kernel
