// What the browser keeps: the reader's own settings for good, and for one tab what was borrowed and each visit's work.

const STORE = "hazards-workbook:";
const TAB = "hazards-tab:";
const MOST_VISITS = 60;

// A browser may forbid storage, or run out of it. The page then works, and only forgets.
function storage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

const newId = () => Math.random().toString(36).slice(2);
const readTab = (key) => storage(() => JSON.parse(sessionStorage.getItem(TAB + key)));

// The old value goes first: if there is no room for the new one, nothing is better than something out of date.
function writeTab(key, value) {
  storage(() => {
    sessionStorage.removeItem(TAB + key);
    if (value) sessionStorage.setItem(TAB + key, JSON.stringify(value));
  });
}

function settingsIn(store) {
  const keys = Object.keys(store).filter((key) => key.startsWith(STORE));
  return Object.fromEntries(keys.map((key) => [key.slice(STORE.length), storage(() => JSON.parse(store.getItem(key)))]));
}

// Each link or file starts a new set of borrowed settings, and a history entry remembers which it was under. The first
// is empty, unless an earlier release left one in the session's storage. Browsers hold these under the key "loan".
const borrowedId = () => readTab("loan") ?? "first";

function stored() {
  return storage(() => ({ own: { ...settingsIn(localStorage), ...unkept }, borrowed: readTab(`loan:${borrowedId()}`) ?? settingsIn(sessionStorage) })) ?? {};
}

// To tell whether anything has changed the store.
const storeText = () => storage(() => Object.keys(localStorage).filter((key) => key.startsWith(STORE)).sort().map((key) => key + localStorage.getItem(key)).join());

const unkept = {}; // what the browser has refused, to be tried again with the next change

// Says whether all of the reader's own settings are now stored.
function remember({ keep, borrowed, newly_borrowed }) {
  if (borrowed && newly_borrowed) writeTab("loan", newId());
  if (borrowed) writeTab(`loan:${borrowedId()}`, borrowed);
  for (const [name, value] of Object.entries(Object.assign(unkept, keep))) {
    storage(() => {
      if (value === null) localStorage.removeItem(STORE + name);
      else localStorage.setItem(STORE + name, JSON.stringify(value));
      delete unkept[name];
    });
  }
  return Object.keys(unkept).length === 0;
}

const visits = () => readTab("visits") ?? []; // the latest first
const latestVisit = (slug) => visits().find((each) => each.slug === slug)?.id;
const checksum = (link) => link.slice(-8);

// If the address changes while a reload is under way, Chromium loads the earlier one and drops the entry's state.
function reloadedEntry(slug, link) {
  const visit = latestVisit(slug);
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  return reloaded && readTab(`visit:${visit}`)?.addresses?.includes(checksum(link)) ? { own: link, visit } : null;
}

// The chapters whose opening answer each of these can change. Anything else in the store may change any chapter's.
const ONLY_CHANGES = { challenges: [], progress: ["course"], party: ["party", "table"], table: ["table"], evening: ["table"] };

// Whether a chapter may open on anything but its defaults.
function hasOwnWork(slug) {
  const { own, borrowed } = stored();
  const counts = (name) => ONLY_CHANGES[name.split(":")[0]]?.includes(slug) ?? true;
  const settings = Object.entries({ ...own, ...borrowed }).some(([name, value]) => counts(name) && value && Object.keys(value).length);
  return Boolean(location.hash.startsWith("#s=") || settings || latestVisit(slug) || readTab(`early:${slug}`));
}

let loading = true; // until the address changes without a new document

// A visit is one piece of work in a chapter. A reload or Back finds it through its history entry, the menu carries on
// with the chapter's latest, and a link starts a new one.
function findVisit(slug) {
  const link = location.hash.startsWith("#s=") ? location.hash.slice(1) : "";
  const entry = history.state ?? (loading ? reloadedEntry(slug, link) : null) ?? {};
  loading = false;
  const id = entry.visit ?? (link ? null : latestVisit(slug)) ?? newId();
  const kept = readTab(`visit:${id}`) ?? {};
  if (entry.loan) writeTab("loan", entry.loan);

  return {
    drawn: false,
    greeting: { link, own_link: Boolean(entry.own), draft: kept.draft, unanswered: kept.unanswered },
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

    mark(own) {
      const state = { own, visit: id, loan: borrowedId() };
      if (JSON.stringify(state) === JSON.stringify(history.state)) return;
      this.keep({ addresses: [checksum(own), ...(kept.addresses ?? [])].slice(0, 10) });
      history.replaceState(state, "", `#${own}`);
    },
  };
}

// A calculator that does not have the page's address to itself still keeps its work, under its place in the notebook.
function sideVisit(place) {
  const key = `side:${location.pathname}:${place}`;
  return { drawn: true, greeting: { draft: readTab(key) ?? "", joining: true }, keep: ({ draft }) => draft && writeTab(key, draft) };
}
