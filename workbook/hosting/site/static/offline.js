// The service worker. It holds one whole build, and answers from that alone. It never touches what the reader stored.

const { scope } = registration;
const NAME = "hazards-workbook";
const FAMILY = `${NAME} ${scope} `; // another copy of the site may share this host
const CACHE = FAMILY + SITE.build;
const FILES = [...SITE.pages, ...Object.keys(SITE.lasting)];
const GONE = "gone-since"; // in the cache, while something else answers at this address
const GRACE = 24 * 60 * 60 * 1000;

const kept = (path) => caches.match(path, { cacheName: CACHE });

async function tell(news) {
  for (const page of await clients.matchAll({ includeUncontrolled: true })) {
    if (page.url.startsWith(scope)) page.postMessage({ scope, ...news });
  }
}

async function dropCaches(spared) {
  for (const name of await caches.keys()) if (name.startsWith(FAMILY) && name !== spared) await caches.delete(name);
}

// Its path has its version, so an earlier build's copy will do, or the browser's own, unless that was cut short.
async function lastingFile(path) {
  for (const source of [() => caches.match(path), () => fetch(path), () => fetch(path, { cache: "reload" })]) {
    const response = await source();
    if (!response?.ok) continue;
    const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
    if (btoa(String.fromCharCode(...new Uint8Array(digest))) === SITE.lasting[path]) return response;
  }
  throw new Error(`${path} is missing or damaged`);
}

async function pageFile(path) {
  const response = await fetch(path, { cache: "reload" });
  const text = await response.text();
  if (!response.ok || !text.includes(SITE.build)) throw new Error(`${path} is missing, or from another build`);
  return new Response(text, { headers: { "Content-Type": response.headers.get("Content-Type") } });
}

// A host that is half way through an update fails the whole attempt, and a later one fetches what is still missing.
async function fill() {
  const cache = await caches.open(CACHE);
  const keep = (paths, get) => Promise.all(paths.map(async (path) => (await cache.match(path)) ?? cache.put(path, await get(path))));
  await keep(SITE.pages, pageFile);
  await keep(Object.keys(SITE.lasting), lastingFile);
}

// Any script on this origin may clear the cache, and the browser installs a worker only once.
let refilling;

async function checkCache() {
  const isWhole = async () => (await Promise.all(FILES.map(kept))).every(Boolean);
  if (!(await isWhole())) {
    await tell({ whole: false });
    await fill().catch(console.warn);
  }
  await tell({ whole: await isWhole() });
}

const refill = () => (refilling ??= checkCache().finally(() => (refilling = null)));

// Whether the host has this site's file there. Null for no answer, or for an error that says nothing either way.
async function hostHas(path, sign) {
  try {
    const response = await fetch(path, { cache: "no-store", redirect: "manual" });
    if (response.ok) return (await response.text()).includes(sign);
    return response.type === "opaqueredirect" || [404, 410].includes(response.status) ? false : null;
  } catch {
    return null;
  }
}

// A browser keeps a worker whose script has gone, so this one must notice for itself. A host may look just the same in
// the middle of an upload, so at first the worker only stands aside. It keeps its files until that has lasted a day.
async function checkHost() {
  const here = await hostHas("offline.js", NAME);
  if (here === null) return;
  const gone = !here && !(await hostHas("./", 'data-site="build-'));
  const [cache, since] = [await caches.open(CACHE), await kept(GONE)];
  if (!gone) await cache.delete(GONE);
  else if (!since) await cache.put(GONE, new Response(Date.now()));
  else if (Date.now() - Number(await since.text()) > GRACE) {
    await registration.unregister();
    await dropCaches();
    await tell({ whole: false });
  }
  await tell({ gone });
}

async function answer(event, path) {
  const { request } = event;
  if (request.mode === "navigate" && (await kept(GONE))) {
    const theirs = await fetch(request, { cache: "no-store" }).catch(() => null);
    if (theirs && theirs.status < 500) return theirs;
  }
  const ours = await kept(path);
  if (!ours) event.waitUntil(refill());
  return ours ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(fill()));
addEventListener("activate", (event) => event.waitUntil(dropCaches(CACHE).then(() => clients.claim())));
addEventListener("message", (event) => {
  if (event.data === "take over") skipWaiting();
  if (event.data === "check") event.waitUntil(Promise.all([refill(), checkHost()]));
});
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  // While the worker stands aside, no page of ours opens to ask for this.
  if (request.mode === "navigate") event.waitUntil(kept(GONE).then((gone) => gone && checkHost()));
  const name = request.url.slice(scope.length).split(/[?#]/)[0] || "index";
  const path = [name, `${name}.html`].find((each) => FILES.includes(each));
  if (path) event.respondWith(answer(event, path));
});
