"""How the pages feel, beside a bare Voila page with one slider and one label.

Given the names of chapters, it measures only those.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import nbformat

from workbook.chapters import CHAPTERS
from workbook.ui.links import link

from ..hosting.classroom import READERS, classroom
from ..serving import BIN, READY, chromium, eventually, free_port, running, serving

VISITS, MOVES, GROUP = 4, 12, 4
BARE = """
import ipywidgets
slider, label = ipywidgets.IntSlider(50), ipywidgets.Label("50")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
ipywidgets.VBox([slider, label])
"""
# Pages whose slider needs a setting before it shows.
ADDRESSES = {"course": link("course", revealed=True)}
SLIDER = '[type=range]:not([data-path="@step"])'  # one that changes the odds
DRAWN = [".hz-page", {"attributeFilter": ["data-drawn"]}]
PREPARE = {"hunger": "Rationed", "journey": "Plan first"}
# From the key press to the changed page laid out, and to the end of the frame that paints it.
WATCH = """([selector, options]) => { window.timing = new Promise((done) => {
    let start;
    addEventListener("keydown", () => (start = performance.now()), { capture: true, once: true });
    new MutationObserver((_, watcher) => {
        watcher.disconnect();
        document.body.offsetHeight;
        const laidOut = performance.now() - start;
        requestAnimationFrame(() => setTimeout(() => done([laidOut, performance.now() - start])));
    }).observe(document.querySelector(selector), options);
}); }"""


def slide(page, slider, watched):
    """The median milliseconds from a key to layout and to paint; nothing, if the page has no slider."""
    timings = []
    for move in range(MOVES if page.locator(slider).count() else 0):
        page.locator(slider).first.focus()
        if watched is DRAWN:
            page.wait_for_selector(READY)
        page.wait_for_timeout(30 + move)  # so that presses fall at every point of a frame
        page.evaluate(WATCH, watched)
        page.keyboard.press("ArrowRight" if move % 4 < 2 else "ArrowLeft")
        timings.append(page.evaluate("timing"))
    return [median(each) for each in zip(*timings, strict=True)]


def one_visit(browser, server, url, ready, slider, watched, prepare=None):
    """Seconds until usable, the kernel's bytes, and milliseconds to layout and to paint."""
    eventually(lambda: not server.kernels())
    page = browser.new_page(viewport={"width": 1240, "height": 900})
    start = perf_counter()
    page.goto(url, wait_until="commit")
    page.wait_for_function("selector => document.querySelector(selector)", arg=ready)
    usable = perf_counter() - start
    if prepare:
        page.get_by_label(prepare).first.click()
        page.wait_for_selector(slider)
    timings = slide(page, slider, watched)
    memory = server.kernels()[0].memory_info().rss
    page.goto("about:blank")
    page.close()
    return usable, memory, *timings


def visit_bare(browser, server):
    watched = [".widget-label:not(label)", {"childList": True, "subtree": True}]
    figures = one_visit(browser, server, server.page("bare"), ".noUi-handle", ".noUi-handle", watched)
    for kernel in server.kernels():  # stock Voila's outlive their tabs
        kernel.kill()
    return figures


def visit_ours(browser, server, slug):
    url = server.page(ADDRESSES.get(slug, slug))
    return one_visit(browser, server, url, READY, SLIDER, DRAWN, PREPARE.get(slug))


def main(chapters):
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BARE)]), Path(folder, "bare.ipynb"))
        port = free_port()
        options = [f"--port={port}", "--Voila.ip=127.0.0.1", "--KernelRestarter.restart_limit=0"]
        with running([BIN / "voila", folder, "--no-browser", *options], port) as stock, serving() as ours:
            bare, ratios = [], {}
            # A few pages at a time, each few beside its own visits to the bare page, since a machine's speed drifts.
            for first in range(0, len(chapters), GROUP):
                slugs = chapters[first : first + GROUP]
                rounds = [
                    [visit_bare(browser, stock), *(visit_ours(browser, ours, slug) for slug in slugs)]
                    for _ in range(VISITS)
                ]
                beside, *pages = (
                    [min(each) for each in zip(*visits, strict=True)] for visits in zip(*rounds, strict=True)
                )
                bare.append(beside)
                for slug, page in zip(slugs, pages, strict=True):
                    ratios[slug] = [f"{mine / theirs:.2f}×" for mine, theirs in zip(page, beside, strict=False)]
    usable, memory, laid_out, painted = map(median, zip(*bare, strict=True))
    print(
        f"\nThe bare page: usable in {usable:.2f} s, {memory / 2**20:.0f} MiB, laid out in {laid_out:.1f} ms, painted"
        f" in {painted:.1f} ms.\n"
    )
    print("| Page | Usable | Memory | Slider to layout | Slider to repaint |")
    print("|---|---|---|---|---|")
    for slug, each in ratios.items():
        print(f"| {slug} | {' | '.join([*each, 'no slider', 'no slider'][:4])} |")
    with serving() as server:
        start = perf_counter()
        replies, memory = classroom(server)
        errors = sum(reply["stale"] for reply in replies)
        print(
            f"\n{READERS} readers at once: {errors} errors, {memory / 1e9:.2f} GB, all served in"
            f" {perf_counter() - start:.0f} s."
        )


if __name__ == "__main__":
    main(sys.argv[1:] or list(CHAPTERS))
