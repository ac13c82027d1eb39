// Carries the reader's input to the kernel and draws what comes back. No rule and no wording of an answer is here.

const PARTS = ["banner", "body", "rules", "keep", "notice"];
const STORE = "hazards-workbook:";
const PATIENCE = 30000;
const published = "voila" in document.body.dataset;

// A browser may forbid storage. The page then works, and only forgets.
function storage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function stored() {
  const read = (store) =>
    Object.fromEntries(
      Object.keys(store)
        .filter((key) => key.startsWith(STORE))
        .map((key) => [key.slice(STORE.length), storage(() => JSON.parse(store.getItem(key)))]),
    );
  return storage(() => ({ own: read(localStorage), lent: read(sessionStorage) })) ?? {};
}

function remember({ keep, lend }) {
  storage(() => {
    for (const [name, value] of Object.entries(lend)) sessionStorage.setItem(STORE + name, JSON.stringify(value));
    for (const [name, value] of Object.entries(keep)) {
      localStorage.setItem(STORE + name, JSON.stringify(value));
      sessionStorage.removeItem(STORE + name);
    }
  });
}

// In JupyterLab a link to a chapter means its published page, on the same server.
function address(relative) {
  if (published) return new URL(relative, location.href).href;
  const path = location.pathname.replace(/\/(lab|doc)(\/workspaces\/[^/]+)?(\/tree\/|\/?$)/, "/voila/render/");
  return new URL(relative, location.origin + path).href;
}

function save({ name, type, text }) {
  const url = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60000);
}

function valueOf(control) {
  if ("several" in control.dataset) {
    return [...control.closest("fieldset").querySelectorAll("input:checked")].map((box) => box.value);
  }
  return control.type === "checkbox" ? control.checked : control.value + (control.dataset.suffix ?? "");
}

function render({ model, el }) {
  el.classList.add("hz", "hz-page");
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take Enter and the arrow keys for itself
  el.innerHTML = PARTS.map((name) => `<div data-part="${name}"></div>`).join("") + '<p class="hz-unseen" role="status"></p>';
  const status = el.lastElementChild;
  followPointer(el);

  // One batch is in flight at a time, and a newer value replaces a waiting one, so a fast drag never queues.
  let waiting = [];
  let inFlight = false;
  let typing = null;
  let link = "";
  let linkTimer, sayTimer, silence;

  function send(message) {
    const last = waiting.at(-1);
    if (message.type === "set" && last?.type === "set" && last.path === message.path) waiting.pop();
    waiting.push(message);
    flush();
  }

  function flush() {
    if (inFlight || !waiting.length) return;
    inFlight = true;
    el.setAttribute("aria-busy", "true");
    // A kernel that was restarted is alive, but knows nothing of this page and never answers.
    silence = setTimeout(() => (el.dataset.unanswered = ""), PATIENCE);
    model.send({ messages: waiting.splice(0, 200) });
  }

  const held = (element) =>
    element === typing ||
    waiting.some(({ path, name }) => (path && path === element.dataset.path) || (name && name === element.dataset.fold));

  function writeLink() {
    clearTimeout(linkTimer);
    if (published && link) history.replaceState({ own: link }, "", `#${link}`);
  }

  function draw(reply) {
    inFlight = false;
    clearTimeout(silence);
    delete el.dataset.unanswered;
    remember(reply);
    const focused = el.contains(document.activeElement) ? document.activeElement : null;
    const region = focused?.closest("[data-region]")?.dataset.region;
    for (const [name, html] of Object.entries(reply.parts)) {
      const fresh = document.createElement("template");
      fresh.innerHTML = html;
      morphChildren(el.querySelector(`[data-part="${name}"]`), fresh.content, held);
    }
    el.classList.toggle("hz-stale", reply.stale);
    moveFocus(reply.focus, focused && !focused.isConnected ? region : null);
    if (reply.file) save(reply.file);
    if (reply.go) published ? location[link ? "assign" : "replace"](reply.go) : open(address(reply.go));
    link = reply.link ?? link;
    clearTimeout(linkTimer);
    clearTimeout(sayTimer);
    if (!reply.go) linkTimer = setTimeout(writeLink, 200);
    sayTimer = setTimeout(() => status.textContent !== reply.say && (status.textContent = reply.say), 300);
    if (reply.again && !waiting.length) waiting.push({ type: "act", action: "continue", args: [] });
    flush();
    el.setAttribute("aria-busy", String(inFlight));
    el.dataset.drawn = Number(el.dataset.drawn ?? 0) + 1;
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

  function commit(control) {
    if (control === typing) typing = null;
    send({ type: "set", path: control.dataset.path, value: valueOf(control) });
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
    reader.readAsDataURL(input.files[0].slice(0, model.get("largest") + 1));
    input.value = "";
  }

  async function copyLink(button) {
    writeLink();
    const box = button.parentElement.querySelector("output") ?? button.parentElement.appendChild(document.createElement("output"));
    const url = address(button.dataset.link ?? `${model.get("slug")}.ipynb#${link}`);
    try {
      await navigator.clipboard.writeText(url);
      box.textContent = "Link copied.";
      setTimeout(() => box.remove(), 4000);
    } catch {
      // A page served over plain HTTP, as in a classroom, has no clipboard.
      box.textContent = url;
      getSelection().selectAllChildren(box);
    }
  }

  el.addEventListener("input", ({ target }) => {
    if (target.type === "range" || "live" in target.dataset) commit(target);
    if (["text", "textarea", "search"].includes(target.type)) typing = target;
  });
  el.addEventListener("change", ({ target }) => {
    if (target.type === "file") openFile(target);
    else if (target.dataset.path && (target === typing || ["checkbox", "radio", "select-one"].includes(target.type))) commit(target);
  });
  el.addEventListener("focusout", ({ target }) => target === typing && (typing = null));
  el.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (target.dataset.low && (key === "ArrowUp" || key === "ArrowDown")) {
      event.preventDefault();
      nudge(target, key === "ArrowUp" ? 1 : -1);
    } else if (key === "Enter" && target.type === "text") {
      event.preventDefault();
      if (target === typing) commit(target);
      target.closest("[data-submits]")?.querySelector("[data-act]").click();
    }
  });
  el.addEventListener("click", (event) => {
    const target = event.target.closest("[data-act], [data-nudge], [data-download], [data-local], summary, a[href]");
    if (!target || target.getAttribute("aria-disabled")) return;
    const { act, args, nudge: by, download, chart, local } = target.dataset;
    if (act) {
      const picker = "picked" in target.dataset ? target.previousElementSibling : null;
      if (picker && !picker.value) return picker.focus();
      send({ type: "act", action: act, args: [...JSON.parse(args), ...(picker ? [picker.value] : [])] });
      if (picker) picker.value = "";
    } else if (by) nudge(target.parentElement.querySelector("input"), Number(by));
    else if (download) send({ type: "download", what: download, chart: chart ?? "" });
    else if (local === "link") copyLink(target);
    else if (local === "print") print();
    else if (target.nodeName === "SUMMARY") {
      const { open, dataset } = target.parentElement;
      if (dataset.fold) send({ type: "fold", name: dataset.fold, is_open: !open });
    } else if (published) writeLink();
    else {
      event.preventDefault();
      open(address(target.getAttribute("href")));
    }
  });

  const fragment = () => (published && location.hash.startsWith("#s=") ? location.hash.slice(1) : "");
  const follow = () => fragment() && fragment() !== link && send({ type: "link", link: fragment() });
  const shown = new AbortController();
  const { signal } = shown;
  addEventListener("hashchange", follow, { signal });
  addEventListener("beforeunload", writeLink, { signal });
  addEventListener("storage", ({ key }) => key?.startsWith(STORE) && send({ type: "stored", stored: stored() }), { signal });
  model.on("msg:custom", draw);
  send({ type: "hello", stored: stored(), link: fragment(), own_link: history.state?.own === fragment() });
  return () => shown.abort();
}

export default { render };
