"""How the static site feels, beside the same pages under Voila.

Given the names of chapters, it measures only those.
"""

import gzip
import sys
import tempfile
from pathlib import Path
from statistics import median

from workbook.hosting.site.build import build_site

from ..serving import READY, Tab, chromium, eventually, serving
from ..site.host import OFFLINE, PATH, Host
from .feel import DRAWN, SLIDER, slide

CHAPTERS, VISITS = ("falling", "fire", "ordeal", "journey", "disease"), 3
ELSEWHERE = "glossary"  # the chapter from which each is reached by the menu
COLUMNS = "First answer", "Live, first visit", "Live, later", "From another chapter", "Slider to repaint"
# In each frame, notes when an answer was first there to be painted, and when the chapter's controls were first live.
CLOCK = f"""
window.clock = () => performance.timeOrigin + performance.now();
window.seen = {{}};
(function look() {{
  const chapter = (seen[location.pathname] ??= {{}});
  if (document.querySelector("[data-part=body] > *")?.checkVisibility()) chapter.answer ??= clock();
  if (document.querySelector("{READY}")) chapter.live ??= clock();
  requestAnimationFrame(look);
}})();
"""


def times(page, slug):
    page.wait_for_function("slug => location.pathname.includes(slug) && seen[location.pathname]?.live", arg=slug)
    return page.evaluate("({ ...seen[location.pathname], origin: performance.timeOrigin })")


def load(page, url, slug):
    """Milliseconds to the first answer, and to live controls."""
    page.goto("about:blank")
    page.goto(url, wait_until="commit")
    seen = times(page, slug)
    return seen["answer"] - seen["origin"], seen["live"] - seen["origin"]


def one_reader(browser, server, slug):
    """A figure for each of `COLUMNS`, in a new browser profile."""
    context = browser.new_context(viewport={"width": 1240, "height": 900})
    context.add_init_script(CLOCK)
    page = Tab(context).page
    answer, first = load(page, server.page(slug), slug)
    if isinstance(server, Host):
        page.wait_for_selector(OFFLINE)
    _, later = load(page, server.page(slug), slug)
    load(page, server.page(ELSEWHERE), ELSEWHERE)
    page.evaluate("sessionStorage.clear()")
    tapped = page.locator(f"nav a[href^='{slug}.']").evaluate("(link) => [clock(), link.click()][0]")
    moved = times(page, slug)["live"] - tapped
    repaint = slide(page, SLIDER, DRAWN)[1:] or [float("nan")]
    page.goto("about:blank")
    context.close()
    return answer, first, later, moved, *repaint


def first_visit_bytes(browser, host, folder):
    """All that a reader is sent, gzipped: until the front page is live, and until it works offline, less numpy."""

    def sent():
        names = {path.removeprefix(PATH) or "index.html" for path in list(host.asked) if "numpy" not in path}
        return sum(len(gzip.compress((folder / name).read_bytes(), 6)) for name in names)

    host.asked.clear()
    host.hold("offline.js")
    tab = Tab(browser.new_context()).visit(host.url)
    live = sent()
    host.release()
    tab.page.wait_for_selector(OFFLINE)
    tab.page.context.close()
    return live, sent()


def main(chapters):
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser, serving() as voila, Host(scratch) as host:
        files = build_site(Path(scratch))
        live, offline = first_visit_bytes(browser, host, Path(scratch))
        numpy = sum(len(data) for name, data in files.items() if "numpy" in name)
        print(
            f"\nA first visit, gzipped: {live / 1e6:.2f} MB until live, and {offline / 1e6:.2f} MB with every chapter."
            f" numpy is {numpy / 1e6:.2f} MB more.\n"
        )
        print(f"| Page | {' | '.join(COLUMNS)} |\n|---|{'---|' * len(COLUMNS)}")
        for slug in chapters:
            visits = []
            for _ in range(VISITS):
                eventually(lambda: not voila.kernels())
                visits.append([one_reader(browser, server, slug) for server in (host, voila)])
            ours, theirs = ([median(each) for each in zip(*side, strict=True)] for side in zip(*visits, strict=True))
            cells = [
                f"{mine / other:.2f}× ({mine:,.0f} / {other:,.0f})" if mine > 0 else "no slider"
                for mine, other in zip(ours, theirs, strict=True)
            ]
            print(f"| {slug} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or CHAPTERS)
