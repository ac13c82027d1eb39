"""What a reader does with links, in a notebook or on a published page."""

from ..serving import PATIENCE, READY

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def copy_link(tab, button="Copy link"):
    """The link, and what the page says of it."""
    tab.press(button).page.get_by_text("Link copied").wait_for()
    return tab.page.evaluate("navigator.clipboard.readText()"), tab.page.inner_text("output[data-copied]")


def offered_file(tab):
    with tab.page.expect_download() as download:
        tab.press("Save the file to send")
    return download.value.path()


def run_all(tab, url):
    """In JupyterLab or Notebook 7. Before they have a kernel they say "idle" too, and "Run" only clears the cells."""
    with tab.page.expect_websocket(lambda socket: "/api/kernels/" in socket.url):
        tab.page.goto(url)
    tab.page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for(state="attached")
    tab.page.get_by_role("menuitem", name="Run", exact=True).click()
    tab.page.get_by_text("Run All Cells", exact=True).click()


def run_notebook(tab, url):
    run_all(tab, url)
    return tab.settle()


def in_new_tab(tab, click):
    """The address of the chapter that a click opens."""
    with tab.page.context.expect_page() as opening:
        click()
    with opening.value as page:
        page.wait_for_selector(READY, timeout=PATIENCE * 1000)
        return page.url
