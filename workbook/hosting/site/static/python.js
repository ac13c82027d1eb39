// Stands in for a widget's model: it takes page.js's messages to the worker, and brings back the replies.

const BUILD = document.body.dataset.site;
const ROOT = new URL("..", document.currentScript.src);

function tell(news, shown = true) {
  const words = document.querySelector(`[data-news="${news}"]`);
  words.hidden = !shown;
  return words;
}

// `onSettled` is called after the first reply, and on a failure.
function startPython(onSettled) {
  let worker, hear;
  let live = false;
  let failed = false;

  // No reply is shown after this. The page then holds the reader's last action as unanswered, and a reload does it.
  function fail(reason) {
    failed = true;
    console.error(reason);
    for (const news of ["starting", "numpy"]) tell(news, false);
    tell("failed");
    document.body.classList.add("hz-offline");
    onSettled();
  }

  function receive({ reply, numpy, failure }) {
    if (failure) fail(failure);
    if (failed) return;
    tell("numpy", Boolean(numpy));
    tell("starting", false);
    if (!reply) return;
    hear(JSON.parse(reply));
    if (!live) onSettled();
    live = true;
  }

  try {
    worker = new Worker(new URL(`${BUILD}/worker.js`, ROOT), { type: "module" });
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = fail;
  } catch (error) {
    fail(error); // as when the page was opened as a file
  }

  return {
    isStarting: () => !live && !failed,
    modelFor(slug) {
      const traits = { _slug: slug, _part: "", _opening: "", _largest: SITE.largest };
      let view;
      return {
        get: (name) => traits[name],
        on: (event, listener) => (hear = (reply) => reply.view === view && listener(reply)),
        send({ messages }) {
          view = messages[0].view;
          worker?.postMessage(JSON.stringify({ slug, messages }));
        },
      };
    },
  };
}
