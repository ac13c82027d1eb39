// What the browser keeps: the reader's own settings for good, and for one tab what was borrowed and each visit's work.

const MOST_VISITS = 60;

// Each copy of the workbook on a host has its own keys, and so has each user of a hub. Binder's path changes every time.
const home = () => (onSite ? ROOT : new URL((!KERNEL.binder && jupyter.baseUrl) || "/", location.href)).pathname;
const STORES = "hazards-workbook@";
const ownKey = (name = "") => `${STORES}${home()} ${name}`;
const tabKey = (name) => `hazards-tab@${home()} ${name}`;
const revisionKey = () => `hazards-revision@${home()}`;
// Up to release 0.2.0 they all shared these. Each still reads them, under any of its own.
const [SHARED, SHARED_TAB] = ["hazards-workbook:", "hazards-tab:"];

// A browser may forbid storage, or run out of it. The page then works, and only forgets.
function storage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

const newId = () => Math.random().toString(36).slice(2);
const readTab = (key) => storage(() => JSON.parse(sessionStorage.getItem(tabKey(key)) ?? sessionStorage.getItem(SHARED_TAB + key)));

// The old value goes first: if there is no room for the new one, nothing is better than something out of date.
function writeTab(key, value) {
  storage(() => {
    for (const old of [tabKey(key), SHARED_TAB + key]) sessionStorage.removeItem(old);
    if (value) sessionStorage.setItem(tabKey(key), JSON.stringify(value));
  });
}

// What is not JSON goes to Python as text, to be set aside.
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function settingsIn(store, prefix) {
  const keys = Object.keys(store).filter((key) => key.startsWith(prefix));
  return Object.fromEntries(keys.map((key) => [key.slice(prefix.length), parsed(store.getItem(key))]));
}

// Each link or file starts a new set of borrowed settings, and a history entry remembers which it was under. The first
// is empty, unless an earlier release left one in the session's storage. Browsers hold these under the key "loan".
const borrowedId = () => readTab("loan") ?? "first";

function stored() {
  const own = storage(() => ({ ...settingsIn(localStorage, SHARED), ...settingsIn(localStorage, ownKey()) }));
  return { own: { ...own, ...unkept }, borrowed: readTab(`loan:${borrowedId()}`) ?? storage(() => settingsIn(sessionStorage, SHARED)) };
}

// To tell whether anything has changed the store.
const revision = () => storage(() => localStorage.getItem(revisionKey()));

// The name in the store that a key of the browser's holds, if it is one.
function nameOf(key) {
  const prefix = [ownKey(), SHARED].find((each) => key?.startsWith(each));
  return prefix && key.slice(prefix.length);
}

// Such as "work:ordeal", for any of that chapter's.
const familyOf = (name) => name.split(":", 2).join(":");

function write(name, value) {
  // A shared value's room is freed, unless another copy may be reading it.
  if (SHARED + name in localStorage && value === null) {
    const isAlone = Object.keys(localStorage).every((key) => !key.startsWith(STORES) || key.startsWith(ownKey()));
    if (isAlone) localStorage.removeItem(SHARED + name);
  }
  if (value === null && !(SHARED + name in localStorage)) localStorage.removeItem(ownKey(name));
  else localStorage.setItem(ownKey(name), JSON.stringify(value));
}

// Or a browser may clear the store of a site that goes unused. Firefox asks the reader, so this waits for their work.
function askToPersist() {
  if (readTab("persist")) return;
  writeTab("persist", true);
  navigator.storage?.persist?.();
}

const unkept = {}; // what the browser has refused, to be tried again with the next change

// Says whether all of the reader's own settings are now stored.
function remember({ keep, borrowed, newly_borrowed }) {
  if (borrowed && newly_borrowed) writeTab("loan", newId());
  if (borrowed) writeTab(`loan:${borrowedId()}`, borrowed);
  for (const [name, value] of Object.entries(Object.assign(unkept, keep))) {
    // Something damaged is not written over until there has been room to set it aside.
    if (Object.values(unkept).some((each) => each?.in_place_of === name)) continue;
    storage(() => {
      write(name, value);
      delete unkept[name];
    });
  }
  if (Object.keys(keep).length) {
    storage(() => localStorage.setItem(revisionKey(), newId()));
    askToPersist();
  }
  return Object.keys(unkept).length === 0;
}

const visits = () => readTab("visits") ?? []; // the latest first
const latestVisit = (slug) => visits().find((each) => each.slug === slug)?.id;
const ownVisit = (slug) => visits().find((each) => each.slug === slug && !readTab(`visit:${each.id}`)?.visiting)?.id;
const checksum = (link) => link.slice(-8);

// If the address changes while a reload is under way, Chromium loads the earlier one and drops the entry's state.
function reloadedEntry(slug, link) {
  const visit = latestVisit(slug);
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  return reloaded && readTab(`visit:${visit}`)?.addresses?.includes(checksum(link)) ? { own: link, visit } : null;
}

// Whether a chapter may open on anything but its defaults. `onlyChanges` comes from stored_kinds.py.
function hasOwnWork(slug, onlyChanges) {
  const { own, borrowed } = stored();
  const counts = (name) => (onlyChanges[familyOf(name)] ?? onlyChanges[name.split(":")[0]])?.includes(slug) ?? true;
  const settings = Object.entries({ ...own, ...borrowed }).some(([name, value]) => counts(name) && value && Object.keys(value).length);
  return Boolean(location.hash.startsWith("#s=") || settings || ownVisit(slug) || readTab(`early:${slug}`));
}

let loading = true; // until the address changes without a new document

// A visit is one piece of work in a chapter. A reload or Back finds it through its history entry, the menu carries on
// with the chapter's latest that was the reader's own, and a link starts a new one.
function findVisit(slug) {
  const link = location.hash.startsWith("#s=") ? location.hash.slice(1) : "";
  const entry = history.state ?? (loading ? reloadedEntry(slug, link) : null) ?? {};
  loading = false;
  const game = new URLSearchParams(location.search).get("game") ?? "";
  const id = entry.visit ?? (link || game ? null : ownVisit(slug)) ?? newId();
  const kept = readTab(`visit:${id}`) ?? {};
  if (entry.loan) writeTab("loan", entry.loan);

  return {
    drawn: false,
    greeting: { link, game, own_link: Boolean(entry.own), draft: kept.draft, unanswered: kept.unanswered },
    // What the reader did to the site's opening answer, and then left before Python had started.
    early: (!link && readTab(`early:${slug}`)) || [],

    // Once the page is on the screen.
    begin() {
      this.drawn = true;
      if (!link) writeTab(`early:${slug}`, null);
      const all = [{ slug, id }, ...visits().filter((each) => each.id !== id)];
      for (const old of all.splice(MOST_VISITS)) writeTab(`visit:${old.id}`, null);
      writeTab("visits", all);
      if (entry.visit) scrollTo({ top: kept.scroll ?? 0, behavior: "instant" });
    },

    keep(changes) {
      if (this.drawn) writeTab(`visit:${id}`, Object.assign(kept, changes));
      else if (!link && changes.unanswered?.length) writeTab(`early:${slug}`, changes.unanswered);
    },

    // With no `game`, as in a chapter of someone's own, the query is left as it is.
    mark(own, game) {
      const state = { own, visit: id, loan: borrowedId() };
      if (JSON.stringify(state) === JSON.stringify(history.state)) return;
      this.keep({ addresses: [checksum(own), ...(kept.addresses ?? [])].slice(0, 10) });
      const url = new URL(`#${own}`, location.href);
      if (game) url.searchParams.set("game", game);
      else if (game === "" && url.searchParams.has("game")) url.searchParams.delete("game");
      history.replaceState(state, "", url);
    },
  };
}

// A calculator that does not have the page's address to itself still keeps its work, under its place in the notebook.
function sideVisit(place) {
  const key = `side:${location.pathname}:${place}`;
  return { drawn: true, greeting: { draft: readTab(key) ?? "", joining: true }, keep: ({ draft }) => draft && writeTab(key, draft) };
}
