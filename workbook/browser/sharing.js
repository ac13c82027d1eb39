// Handing links and files to the reader.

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

// Safari opens the clipboard only during the tap itself, so it is given a promise of the text.
async function writeClipboard(coming) {
  const blob = coming.then((text) => (text ? new Blob([text], { type: "text/plain" }) : Promise.reject()));
  blob.catch(() => {}); // no text is no fault, and leaves the clipboard as it was
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    await navigator.clipboard.writeText(await (await blob).text());
  }
}

// `coming` gives the link, or null if the page has none to give.
async function copyLink(button, coming) {
  const row = button.parentElement;
  row.querySelector("output")?.remove();
  const copied = await writeClipboard(coming).then(
    () => true,
    () => false,
  );
  const url = await coming;
  if (!url) return;
  const box = row.querySelector("output") ?? row.appendChild(document.createElement("output"));
  box.dataset.copied = copied;
  // A page served over plain HTTP, as in a classroom, has no clipboard.
  box.textContent = copied ? "Link copied." : url;
  if (copied) setTimeout(() => box.remove(), 4000);
  else getSelection().selectAllChildren(box);
}
