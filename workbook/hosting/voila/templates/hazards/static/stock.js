// What stock widgets need beyond stock.css. Only a page that has something besides our calculators loads this.

{
  const { styles } = document.currentScript.dataset;

  // Voila's own page gets its icons from another host, though its bundle of styles has them too.
  // The rest of that bundle is JupyterLab's look, which would undo ours.
  function loadIcons() {
    const script = Object.assign(document.createElement("script"), { src: styles });
    const append = document.head.appendChild;
    const added = [];
    document.head.appendChild = (node) => {
      if (document.currentScript === script) added.push(node);
      return append.call(document.head, node);
    };
    script.onload = script.onerror = () => {
      delete document.head.appendChild;
      for (const style of added) if (!style.textContent.includes("Font Awesome")) style.remove();
    };
    document.head.append(script);
  }

  new MutationObserver((_, watcher) => {
    if (!document.querySelector("main .fa")) return;
    watcher.disconnect();
    loadIcons();
  }).observe(document.body, { childList: true, subtree: true });
}
