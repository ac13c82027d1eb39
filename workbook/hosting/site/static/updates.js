// Has offline.js keep the site on this device, passes on its news, and offers a new build once all of that is here.

const workers = navigator.serviceWorker; // plain HTTP has none
const KEEPER = new URL("offline.js", ROOT).href;
// A copy of the site in a folder above this one controls the page until this one's worker does.
const isControlled = () => workers?.controller?.scriptURL === KEEPER;
let keeping, registration;

// While a new build waits, a plain reload would only bring back the old one.
function reloadNewest() {
  if (registration?.active && registration.waiting) registration.waiting.postMessage("take over");
  else location.reload();
}

async function register() {
  let controlled = isControlled();
  // The old build's files go as the new one takes over, so every tab must follow. Each keeps its work over a reload.
  workers.addEventListener("controllerchange", () => {
    if (!isControlled()) return;
    if (controlled) return location.reload();
    controlled = true;
    workers.controller.postMessage("check");
  });
  workers.addEventListener("message", ({ data }) => {
    if (data?.scope !== ROOT.href) return;
    if ("whole" in data) document.querySelector("[data-offline]").hidden = !data.whole;
    if ("gone" in data) tell("gone", data.gone);
  });

  registration = await workers.register(KEEPER);
  function offer() {
    if (!registration.waiting || !registration.active) return;
    controlled = true;
    tell("update");
  }
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();

  const check = () => registration.active?.postMessage("check");
  check();
  // An installed site may stay open for weeks, and never load a page.
  for (const change of ["visibilitychange", "online"]) {
    addEventListener(change, () => {
      if (document.hidden) return;
      check();
      registration.update().catch(() => {});
    });
  }
}

function keepOffline() {
  if (workers) keeping ??= register().catch(console.warn); // the site works without it, and the footer promises nothing
}

// A first visit leaves the line to Python. A later one must hear of a mended build even if this one's Python hangs.
addEventListener("DOMContentLoaded", () => isControlled() && keepOffline());
