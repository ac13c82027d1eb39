// Moves between chapters without loading a new document, so that Python starts only once.

let python;
let current = null; // the chapter that is live: its slug, and how to close it
let moves = 0;

// Some hosts drop the ".html".
function slugOf({ origin, pathname }) {
  const slug = pathname.slice(ROOT.pathname.length).replace(/\.html$/, "") || "index";
  return origin === ROOT.origin && pathname.startsWith(ROOT.pathname) && SITE.chapters.includes(slug) ? slug : null;
}

const hideOthersAnswer = (slug) => document.body.toggleAttribute("data-own-work", hasOwnWork(slug, SITE.only_changes));

function openChapter(slug) {
  const el = document.querySelector(".hz-page");
  if (!el.firstChild) document.body.toggleAttribute("data-own-work", true);
  current = { slug, close: render({ model: python.modelFor(slug), el }) };
  el.inert = false;
  el.addEventListener("hz-early", () => python.isStarting() && tell("starting"));
}

function closeChapter() {
  current?.close();
  current = null;
  document.querySelector(".hz-page").inert = true;
  tell("starting", false);
}

// Null if it cannot be had, or is from another build.
async function fetchChapter(slug) {
  const text = await fetch(new URL(`${slug}.html`, ROOT))
    .then((response) => response.text())
    .catch(() => "");
  const fresh = new DOMParser().parseFromString(text, "text/html");
  return fresh.body.dataset.site === BUILD && fresh.querySelector(".hz-page") ? fresh : null;
}

// `how` is "assign" or "replace", as for `location`, or "reload" if the address has already changed.
async function goTo(url, how) {
  const [slug, move] = [slugOf(url), ++moves];
  const fresh = await fetchChapter(slug);
  if (move !== moves) return;
  if (!fresh) return location[how](url);
  closeChapter();
  if (how !== "reload") history[how === "assign" ? "pushState" : "replaceState"](null, "", url);
  hideOthersAnswer(slug);
  document.title = fresh.title;
  for (const meta of document.querySelectorAll("meta[data-chapter]")) meta.remove();
  document.head.append(...fresh.querySelectorAll("meta[data-chapter]"));
  for (const name of ["body > header", "main"]) document.querySelector(name).replaceWith(fresh.querySelector(name));
  scrollTo({ top: 0, behavior: "instant" });
  document.querySelector("main").focus({ preventScroll: true });
  openChapter(slug);
}

function returnHere() {
  closeChapter();
  goTo(new URL(location.href), "reload");
}

// This hears a click after page.js, which holds a link back until the reader's work has been answered.
addEventListener("click", (event) => {
  const anchor = event.target.closest("a[href]");
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || anchor?.target;
  if (!python || !(anchor instanceof HTMLAnchorElement) || event.defaultPrevented || elsewhere || !slugOf(anchor)) return;
  event.preventDefault();
  goTo(new URL(anchor.href), "assign");
});
addEventListener("hz-leave", (event) => {
  const url = new URL(event.detail.relative, location.href);
  if (!slugOf(url)) return;
  event.preventDefault();
  goTo(url, event.detail.how);
});
// And this before page.js, which sees to Back and Forward within a chapter.
addEventListener("popstate", () => {
  moves += 1;
  if (python && slugOf(location) !== current?.slug) returnHere();
});
// A page that the browser kept frozen has missed whatever was stored meanwhile.
addEventListener("pageshow", (event) => event.persisted && returnHere());

hideOthersAnswer(slugOf(location));
addEventListener("DOMContentLoaded", () => {
  python = startPython(keepOffline); // no sooner, or on a slow line numpy would hold up the first answer
  hideOthersAnswer(slugOf(location));
  openChapter(slugOf(location));
});
