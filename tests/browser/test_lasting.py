"""Work lasts through a closed browser, a friend's link and a move to another device: by touch, on a slow line."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from ..hosting.sharing import run_notebook
from ..pages.reader import Reader
from ..serving import BIN, CHROMIUM, NO_OTHER_HOST, PATIENCE, Tab, free_port, running
from .phone import PHONE, Phone

TITLE = "Title for the file and report"
COUNT_ASKING = "window.asked = 0; navigator.storage.persist = async () => void (asked += 1);"


def close(context):
    for page in context.pages:
        page.goto("about:blank")  # which ends its kernel
    context.close()


@pytest.fixture
def context(browser):
    yield (made := browser.new_context(**PHONE))
    close(made)


def test_an_ordeal_outlasts_the_browser_and_a_friends_link_and_moves_by_backup(browser, server, context, tmp_path):
    def launch():
        options = {"executable_path": CHROMIUM, "args": [NO_OTHER_HOST]} | PHONE
        return browser.browser_type.launch_persistent_context(tmp_path / "profile", **options)

    tab = Phone(today := launch())
    tab.page.add_init_script(COUNT_ASKING)
    tab.visit(server.page("party"))
    assert tab.page.evaluate("[asked, localStorage.length]") == [0, 0]
    tab.press("Add Farmer").press("Add Scholar")
    assert tab.page.evaluate("asked") == 1
    tab.follow(tab.button("Prepare an ordeal").tap).type(TITLE, "Next week").press("Keep by name")
    close(today)

    tab = Phone(tomorrow := launch()).visit(server.page(Reader("ordeal").set("scenario.title", "Theirs").link))
    assert "Your own work here is safe" in tab.type(TITLE, "Theirs, edited").text
    tab.go("Play", "Your party").go("Play", "Ordeals")
    assert (tab.box(TITLE).input_value(), "Scholar" in tab.text) == ("Next week", True)
    assert tab.follow(tab.page.go_back).follow(tab.page.go_back).box(TITLE).input_value() == "Theirs, edited"
    with tab.page.expect_download() as download:
        tab.press("Back up everything")
    download.value.save_as(tmp_path / "backup.json")
    close(tomorrow)

    other = Phone(context).visit(server.page("ordeal"))
    other.page.get_by_label("Restore a backup").set_input_files(tmp_path / "backup.json")
    assert other.until("Your backup is restored").box(TITLE).input_value() == "Next week"
    assert "Theirs, edited" in other.unfold("Your other work here").text
    assert tab.errors + other.errors == []


def test_a_second_tab_follows_and_its_backup_has_other_chapters_latest(server, context):
    first, second = (Phone(context).visit(server.page("falling")) for _ in range(2))
    first.type("Height", "85")
    second.until("From 85 ft")
    first.visit(server.page("ordeal")).type(TITLE, "Later")
    with second.page.expect_download() as download:
        second.press("Back up everything")
    assert json.loads(download.value.path().read_text())["kept"]["work:ordeal"]["file"]["title"] == "Later"


def test_the_menu_leads_from_a_friends_evening_to_mine(server, context):
    tab = Phone(context).visit(server.page("party")).press("Add Kulgeri porter")
    tab.visit(server.page(Reader("table").act("sample_party").link))
    assert "Veteran" in tab.body
    body = tab.go("Play", "Your party").go("Play", "The table").body
    assert ("Kulgeri porter" in body, "Veteran" in body) == (True, False)


def test_a_truncated_party_of_the_last_release_is_handed_over(server, context):
    cut = '{"format":1,"kind":"party","members":[{"name":"Wr'
    tab = Phone(context).visit(server.page("party"))
    tab.page.evaluate("(cut) => localStorage.setItem('hazards-workbook:party:immortal-legacy', cut)", cut)
    tab.reload().press("Add Farmer").reload()
    with tab.page.expect_download() as download:
        tab.press("Save it as a file")
    assert (download.value.path().read_text(), "1 member" in tab.text) == (cut, True)


def test_a_nearly_full_store_opens_backs_up_and_restores(server, context, tmp_path):
    tab = Phone(context).visit(server.page("glossary"))
    tab.page.evaluate("localStorage['hazards-workbook:later'] = JSON.stringify({ text: 'x'.repeat(4900000) })")
    with tab.reload().page.expect_download() as download:
        tab.press("Back up everything")
    download.value.save_as(tmp_path / "backup.json")
    tab.page.evaluate("localStorage.clear()")
    tab.reload().page.get_by_label("Restore a backup").set_input_files(tmp_path / "backup.json")
    tab.until("Your backup is restored")
    assert tab.page.evaluate("Object.values(localStorage).join().length") > 4_900_000


def test_in_jupyterlab_a_control_gets_its_keys(browser, tmp_path):
    code = "from workbook.pages.fire import FirePage\nFirePage()"
    cells = [nbformat.v4.new_markdown_cell("# Fire"), nbformat.v4.new_code_cell(code), nbformat.v4.new_code_cell("1")]
    notebook = nbformat.v4.new_notebook(cells=cells)
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "keys.ipynb")
    port, context = free_port(), browser.new_context(viewport={"width": 1400, "height": 3000})
    command = [BIN / "hazards", "lab", tmp_path, "--no-browser", "--port", port]
    with running(command, port, env={"JUPYTER_TOKEN": "a-test-token"}) as server:
        page = run_notebook(Tab(context), f"{server.url}/lab/tree/keys.ipynb?token=a-test-token").page
        expect(page.locator(".jp-OutputArea-executeResult").last).to_contain_text("1", timeout=PATIENCE * 1000)
        count, slider = page.locator(".jp-Cell").count(), page.locator(".hz-controls [type=range]").first
        before = int(slider.input_value())
        for presses in (1, 2):  # the second comes after a redrawing
            slider.press("ArrowLeft")
            page.wait_for_selector(".hz-page[aria-busy=false]")
            assert int(slider.input_value()) == before - presses
        for _ in range(2):
            page.locator(".hz-controls select").first.press("d")
        assert page.locator(".jp-Cell").count() == count
        expect(slider).to_be_visible()
        close(context)
