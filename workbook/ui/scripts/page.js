// Carries the reader's input to the kernel and draws what comes back. No rule and no wording of an answer is here.

const PATIENCE = 30000;
const LULL = 200;
const LEAVING_PATIENCE = 3000;
const CONTROLS = "[data-act], [data-nudge], [data-download], [data-local], summary";

function valueOf(control) {
  if ("several" in control.dataset) {
    return [...control.closest("fieldset").querySelectorAll("input:checked")].map((box) => box.value);
  }
  return control.type === "checkbox" ? control.checked : control.value + (control.dataset.suffix ?? "");
}

const setting = (control) => ({ type: "set", path: control.dataset.path, value: valueOf(control) });
// The reader's work, as against a request for a file or for more of an answer.
const isWork = ({ type, action }) => ["set", "act", "fold"].includes(type) && action !== "continue";

function render({ model, el }) {
  const part = model.get("_part");
  const ownsAddress = claimAddress(part);
  el.classList.add("hz", "hz-page");
  el.classList.toggle("hz-part", Boolean(part));
  // On the static site it already has its opening answer.
  if (!el.firstChild) el.innerHTML = partsIn(part).map((name) => `<div data-part="${name}"></div>`).join("");
  el.insertAdjacentHTML("beforeend", '<p class="hz-unseen" role="status"></p>');
  const status = el.lastElementChild;
  followPointer(el);
  const shown = new AbortController();
  const { signal } = shown;
  watchScenes(el, signal);
  const slug = model.get("_slug");

  // One batch is in flight at a time, and a newer value replaces a waiting one, so a fast drag never queues.
  let waiting = [];
  const view = newId();
  let batches = 0;
  let inFlight = null; // its number, its messages, and the visit that they belong to
  let listeners = []; // who is waiting for the reply to which message
  let storeChanged = false;
  let wasRefused = false;
  let typing = null;
  let drawing = false;
  let screen = 0;
  let link = "";
  let game = ""; // the page's, unless that is one of ours. As in links.py, an address names it in its query
  let draft = ""; // the page, as of the last reply that was drawn
  let known; // the store's revision, as the kernel last knew it
  let ignored = []; // what other tabs may change in the store without this page's needing to hear
  let lull = null; // the timer that takes up a long answer again
  let visit, linkTimer, sayTimer, silence;
  const taps = watchTaps(() => screen, signal);

  function send(message) {
    const last = waiting.at(-1);
    if (message.type === "set" && last?.type === "set" && last.path === message.path) waiting.pop();
    waiting.push(message);
    if (!el.dataset.drawn && message.type !== "hello") {
      el.classList.toggle("hz-stale", unanswered().some(({ type }) => type !== "fold"));
      el.dispatchEvent(new Event("hz-early"));
    }
    flush();
    keepWork();
  }

  // Resolves with the reply, once it has been drawn.
  function ask(message) {
    return new Promise((resolve) => {
      listeners.push({ message, resolve });
      send(message);
    });
  }

  function tell() {
    known = revision();
    return stored();
  }

  function flush() {
    if (inFlight || !(waiting.length || storeChanged)) return;
    clearTimeout(lull);
    lull = null;
    // The store is read now and goes first, so that it never takes back a change that it has yet to hear of.
    if (storeChanged) waiting.unshift({ type: "stored", stored: tell() });
    storeChanged = false;
    inFlight = { visit, number: ++batches, messages: waiting.splice(0, 200) };
    el.setAttribute("aria-busy", "true");
    // A kernel that was restarted is alive, but knows nothing of this page and never answers.
    silence = setTimeout(() => (el.dataset.unanswered = ""), PATIENCE);
    transmit();
  }

  // A lost line may have swallowed the batch or its reply. Sending it again is safe: the kernel does each number once.
  function transmit() {
    if (inFlight) model.send({ messages: [{ type: "batch", view, number: inFlight.number }, ...inFlight.messages] });
  }

  function onReply(reply) {
    if (signal.aborted) return;
    if (reply.view !== view) keepUp(reply);
    else if (reply.number === inFlight?.number) receive(reply);
  }

  // Python, or another view of the same page, has changed it.
  function keepUp(reply) {
    draw({ ...reply, focus: null });
    if (ownsAddress && visit.drawn) record(reply);
    if (published && reply.draft) visit.keep({ draft: reply.draft });
    if (reply.again && !reply.view && !inFlight) send({ type: "act", action: "continue", args: [] });
  }

  function unanswered() {
    const sent = inFlight?.visit === visit ? inFlight.messages : [];
    return [...sent, ...waiting, ...(typing ? [setting(typing)] : [])].flatMap((each) => each.messages ?? each).filter(isWork);
  }

  const keepWork = () => ownsAddress && visit.keep({ unanswered: unanswered() });
  const keepPlace = () => ownsAddress && visit.drawn && visit.keep({ scroll: scrollY });

  const held = (element) =>
    element === typing ||
    waiting.some(({ path, name }) => (path && path === element.dataset.path) || (name && name === element.dataset.fold));

  function writeLink() {
    clearTimeout(linkTimer);
    if (ownsAddress && link && visit.drawn) visit.mark(link, location.pathname.endsWith(`/${slug}.ipynb`) ? game : null);
  }

  // At the start, and whenever the address changes within this chapter.
  function arrive() {
    clearTimeout(linkTimer);
    [waiting, listeners, typing] = [[], [], null];
    const opening = slug + model.get("_opening");
    if (ownsAddress) visit = findVisit(opening);
    else visit = published ? sideVisit(`${model.get("_number")}:${opening}`) : {};
    send({ type: "hello", stored: tell(), ...visit.greeting });
    visit.early?.forEach(send);
  }

  // Whether the reply would store work that was based on what another tab has since changed.
  const keeps = (reply) => Object.keys(reply.keep).length > 0;
  const isOvertaken = (batch, reply) =>
    keeps(reply) && draft && (storeChanged || known !== revision()) && !batch.messages.some(({ type }) => type === "hello");

  function receive(reply) {
    const batch = inFlight;
    inFlight = null;
    clearTimeout(silence);
    delete el.dataset.unanswered;
    // A reply for a visit that has been left is not shown: going back there sends its messages again.
    if (batch.visit === visit && isOvertaken(batch, reply)) {
      const messages = batch.messages.filter(({ type }) => type !== "stored");
      waiting.unshift({ type: "again", stored: tell(), draft, messages: messages.flatMap((each) => each.messages ?? each) });
      for (const listener of listeners) if (messages.includes(listener.message)) listener.message = waiting[0];
      storeChanged = false;
    } else if (batch.visit === visit) {
      const refused = !remember(reply);
      ignored = reply.ignore ?? ignored;
      if (keeps(reply)) known = revision();
      if (refused !== wasRefused) waiting.push({ type: "kept", refused: (wasRefused = refused) });
      // A link that is meant for another chapter must not show this one's defaults on its way.
      if (reply.go && ownsAddress && !visit.drawn) return leave(reply.go);
      draw(reply);
      if (reply.go) leave(reply.go);
      else record(reply);
      if (published && visit.drawn) visit.keep({ ...(reply.draft && { draft: reply.draft }), visiting: reply.visiting, unanswered: unanswered() });
      if (reply.file) save(reply.file);
      for (const { message, resolve } of listeners) if (batch.messages.includes(message)) resolve(reply);
      listeners = listeners.filter(({ message }) => waiting.includes(message));
      // One move of a slider is likely to be followed by another, which must not queue behind a slice of that work.
      const [carryOn, wasMoved] = [{ type: "act", action: "continue", args: [] }, batch.messages.some(({ type }) => type === "set")];
      if (reply.again && !waiting.length) {
        if (wasMoved) lull = setTimeout(() => signal.aborted || send(carryOn), LULL);
        else waiting.push(carryOn);
      }
    }
    flush();
    el.setAttribute("aria-busy", String(Boolean(inFlight || lull)));
    el.dataset.drawn = Number(el.dataset.drawn ?? 0) + 1;
  }

  function draw(reply) {
    const focused = el.contains(document.activeElement) ? document.activeElement : null;
    const region = focused?.closest("[data-region]")?.dataset.region;
    drawing = true;
    for (const [name, html] of Object.entries(reply.parts)) {
      if (!partsIn(part).includes(name)) continue;
      const fresh = document.createElement("template");
      fresh.innerHTML = html;
      if (part && name === "body") cutTo(part, fresh.content);
      if (!ownsAddress) setApart(fresh.content, view);
      morphChildren(el.querySelector(`[data-part="${name}"]`), fresh.content, held);
    }
    drawing = false;
    if (!typing?.isConnected) typing = null;
    if (reply.stale || reply.link !== link) forgetCopied(el);
    [screen, link, game, draft] = [reply.screen, reply.link ?? link, reply.game ?? game, reply.draft ?? draft];
    el.classList.toggle("hz-stale", reply.stale);
    moveFocus(reply.focus, focused && !focused.isConnected ? region : null);
    clearTimeout(sayTimer);
    if (part && part !== "answer") return; // or a screen reader would hear it from every part
    sayTimer = setTimeout(() => status.textContent !== reply.say && (status.textContent = reply.say), 300);
  }

  // Browsers limit how often the address may change, so while a slider is dragged it lags a little.
  function record(reply) {
    clearTimeout(linkTimer);
    const first = ownsAddress && !visit.drawn;
    el.dataset.drawn ??= 0; // the site hides a page until then, and a hidden one cannot be scrolled
    if (first) visit.begin();
    if (first || reply.newly_borrowed) writeLink();
    else linkTimer = setTimeout(writeLink, 200);
  }

  function leave(relative, inNewTab) {
    if (!published || inNewTab) return open(address(relative));
    writeLink();
    // A link that only passes through this chapter must not stay in the way of the Back button.
    const how = ownsAddress && !visit.drawn ? "replace" : "assign";
    // The static site goes there by itself.
    if (dispatchEvent(new CustomEvent("hz-leave", { cancelable: true, detail: { relative, how } }))) location[how](relative);
  }

  // When the control in use has gone, the keyboard carries on from the same part of the page.
  function moveFocus(key, region) {
    const target = key
      ? el.querySelector(`[data-key="${CSS.escape(key)}"]`)
      : region && el.querySelector(`[data-region="${region}"]`);
    if (!target) return;
    const usable = "summary, input:not([type=range]), button:not([aria-disabled])";
    (target.matches("[tabindex]") ? target : target.querySelector(usable))?.focus({ preventScroll: !key });
  }

  // Whatever the reader does next comes after what they were typing. On a phone the box may never lose the focus.
  function takeTyping() {
    const box = typing;
    typing = null;
    if (box) send(setting(box));
  }

  function commit(control) {
    if (control === typing) typing = null;
    takeTyping();
    send(setting(control));
  }

  function nudge(box, by) {
    const [low, high, now] = [box.dataset.low, box.dataset.high, box.value.replace("−", "-")].map(Number);
    box.value = Math.max(low, Math.min(high, (now || 0) + by));
    commit(box);
  }

  function openFile(input) {
    const reader = new FileReader();
    reader.onload = () => send({ type: "file", data: reader.result.split(",")[1] ?? "" });
    // One byte past the limit is enough for the kernel to refuse it.
    reader.readAsDataURL(input.files[0].slice(0, Number(input.dataset.largest ?? model.get("_largest")) + 1));
    input.value = "";
  }

  // Whether the page, with everything done so far, has an answer that is fit to hand over.
  const answered = async (purpose) => !(await ask({ type: "share", purpose })).stale;

  async function linkFor(button) {
    return (await answered("copy")) ? address(button.dataset.link ?? `${slug}${ENDING}${game && `?game=${game}`}#${link}`) : null;
  }

  // A link may hold the page's work, and the next chapter needs the latest character, so both wait for the kernel.
  async function follow(event, anchor) {
    const holdsWork = el.contains(anchor) && anchor.hash.startsWith("#s=");
    const behind = unanswered().length > 0 || (holdsWork && el.classList.contains("hz-stale"));
    if (published && (!behind || event.ctrlKey || event.metaKey || event.shiftKey)) return writeLink();
    event.preventDefault();
    if (behind && holdsWork && !(await answered("follow"))) return;
    if (behind && !holdsWork) {
      // A kernel that has gone must not trap the reader here.
      await Promise.race([ask({ type: "ping" }), new Promise((done) => setTimeout(done, LEAVING_PATIENCE))]);
    }
    if (!signal.aborted) leave(anchor.getAttribute("href"), anchor.target);
  }

  el.addEventListener("input", ({ target }) => {
    if (target.type === "range" || "live" in target.dataset) commit(target);
    if (["text", "textarea", "search"].includes(target.type)) {
      typing = target;
      keepWork();
    }
  });
  el.addEventListener("change", ({ target }) => {
    if (target.type === "file") openFile(target);
    else if (target.dataset.path && ["checkbox", "radio", "select-one"].includes(target.type)) commit(target);
    else if (target === typing && !drawing) takeTyping();
  });
  el.addEventListener("focusout", ({ target }) => target === typing && !drawing && takeTyping());
  el.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (target.dataset.low && (key === "ArrowUp" || key === "ArrowDown")) {
      event.preventDefault();
      nudge(target, key === "ArrowUp" ? 1 : -1);
    } else if (key === "Enter" && target.type === "text") {
      event.preventDefault();
      takeTyping();
      target.closest("[data-submits]")?.querySelector("[data-act]").click();
    }
  });
  el.addEventListener("click", (event) => {
    const target = event.target.closest(CONTROLS);
    if (!target || target.getAttribute("aria-disabled")) return;
    takeTyping();
    const { act, args, nudge: by, download, chart, local, url } = target.dataset;
    if (act) {
      const picker = "picked" in target.dataset ? target.previousElementSibling : null;
      if (picker && !picker.value) return picker.focus();
      send({ type: "act", action: act, args: [...JSON.parse(args), ...(picker ? [picker.value] : [])], screen: taps.screen() });
      if (picker) picker.value = "";
    } else if (by) nudge(target.parentElement.querySelector("input"), Number(by));
    else if (download) send({ type: "download", what: download, chart: chart ?? "" });
    else if (local === "link") copyLink(target, linkFor(target));
    else if (local === "qr") ask({ type: "qr", url }).then(({ qr }) => qr && showQr(el, url, qr));
    else if (local === "print") answered("print").then((fit) => fit && print());
    else {
      const { open, dataset } = target.parentElement;
      if (dataset.fold) send({ type: "fold", name: dataset.fold, is_open: !open });
    }
  });
  // The published page's menu and prose are outside the widget.
  (ownsAddress ? document : el).addEventListener(
    "click",
    (event) => {
      const anchor = event.target.closest("a[href]");
      if (!anchor || event.defaultPrevented) return;
      takeTyping();
      follow(event, anchor);
    },
    { signal },
  );

  if (ownsAddress) {
    history.scrollRestoration = "manual"; // the browser would try before there is a page to scroll
    addEventListener("pagehide", keepPlace, { signal });
    document.addEventListener("visibilitychange", keepPlace, { signal });
    addEventListener(
      "popstate",
      () => {
        keepPlace();
        arrive();
      },
      { signal },
    );
  }
  addEventListener(
    "storage",
    ({ key }) => {
      const name = nameOf(key);
      storeChanged ||= Boolean(name) && !ignored.includes(familyOf(name));
      flush();
    },
    { signal },
  );
  // JupyterLab's shortcuts match whatever has the focus, so only a mark on that very element keeps them from its keys.
  addEventListener("keydown", ({ target }) => el.contains(target) && (target.dataset.lmSuppressShortcuts = ""), { signal, capture: true });
  addEventListener("hz-connected", transmit, { signal });
  model.on("msg:custom", (reply) => taps.whenLifted(() => onReply(reply)));
  arrive();
  return () => {
    keepPlace();
    shown.abort();
    clearTimeout(linkTimer); // the address is about to be another chapter's
    if (ownsAddress) releaseAddress();
  };
}
