// The published page's frame: it ends the kernel with the tab, says when the kernel has gone, and works the menus.

const xsrf = () => document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "";

// Voila's own request to end the kernel is refused without this cookie.
if (!xsrf()) {
  const token = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
  document.cookie = `_xsrf=${token.join("")}; path=/; SameSite=Strict`;
}

addEventListener("DOMContentLoaded", () => {
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const banner = document.querySelector(".hz-lost");

  // Asking after a kernel does not count as using it, so an idle one is still culled.
  async function ask() {
    const alive = await fetch(`${baseUrl}api/kernels/${kernelId}`, { cache: "no-store", headers: { "X-XSRFToken": xsrf() } })
      .then(async (reply) => reply.ok && !["dead", "restarting"].includes((await reply.json()).execution_state))
      .catch(() => false);
    banner.hidden = alive && !document.querySelector("[data-unanswered]");
    document.body.classList.toggle("hz-offline", !banner.hidden);
  }
  setInterval(() => document.hidden || ask(), 3000);
  document.addEventListener("visibilitychange", ask);

  // Phones close a tab without the event that Voila waits for.
  addEventListener("pagehide", () => {
    const form = new FormData();
    form.append("_xsrf", xsrf());
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  const closeMenus = (keep) => document.querySelectorAll(".hz-nav details[open]").forEach((menu) => (menu.open = menu === keep));
  addEventListener("click", (event) => closeMenus(event.target.closest(".hz-nav details")));
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.target.closest(".hz-nav details")?.querySelector("summary").focus();
    closeMenus(null);
  });
  // The address's fragment holds the reader's work, so skipping must not replace it.
  document.querySelector(".hz-skip").addEventListener("click", (event) => {
    event.preventDefault();
    document.getElementById("content").focus();
  });
});
