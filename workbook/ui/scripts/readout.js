// The numbers under the pointer, for any chart with a `data-readout`.

function followPointer(root) {
  const tip = Object.assign(document.createElement("div"), { className: "hz-readout", hidden: true });
  tip.setAttribute("aria-hidden", "true");
  root.append(tip);

  function show(event) {
    const plot = event.target.closest?.("[data-readout]");
    tip.hidden = !plot;
    if (!plot) return;
    const { at, names, rows, form } = JSON.parse(plot.dataset.readout);
    const box = plot.firstElementChild.getBoundingClientRect();
    const across = (100 * (event.clientX - box.left)) / box.width;
    const gaps = at.map((place) => (form === "steps" && place > Math.max(0, across) ? Infinity : Math.abs(place - across)));
    const [label, ...values] = rows[gaps.lastIndexOf(Math.min(...gaps))];
    let lines = values.map((value, index) => `${names[index]}: ${value}`);
    if (form === "heat" || form === "tiles") {
      const row = Math.floor((names.length * (box.bottom - event.clientY)) / box.height);
      lines = [lines[Math.max(0, Math.min(names.length - 1, row))]];
    }
    tip.textContent = [label, ...lines].join("\n");
    const frame = root.getBoundingClientRect();
    const left = event.clientX - frame.left;
    tip.style.left = `${Math.max(0, left + 190 > frame.width ? left - tip.offsetWidth - 14 : left + 14)}px`;
    tip.style.top = `${event.clientY - frame.top - tip.offsetHeight - 10}px`;
  }

  root.addEventListener("pointermove", show);
  root.addEventListener("pointerdown", show);
  root.addEventListener("pointerleave", (event) => (tip.hidden ||= event.pointerType === "mouse"));
}
