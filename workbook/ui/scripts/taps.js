// Keeps a tap on what it was aimed at, though the page may be redrawn at any moment.

const TAPPED = "button, a, summary, label, [data-nudge]";
const DOUBLE_TAP = { time: 350, distance: 30 }; // for phones that do not count taps themselves
const CLICK_DELAY = 400; // the longest that a click takes to follow the lifting of a finger

// `screenNow()` is the number of the screen that is showing.
function watchTaps(screenNow, signal) {
  const listen = (type, handler) => addEventListener(type, handler, { capture: true, signal });
  let pressed = false;
  let touch = false;
  const deferred = [];
  let first = null; // a tap on a button, which the next may turn out to double
  let aimedAt, liftTimer;

  function release() {
    pressed = false;
    for (const work of deferred.splice(0)) work();
  }

  function releaseIn(delay) {
    clearTimeout(liftTimer);
    liftTimer = setTimeout(release, delay);
  }

  function doubles(event) {
    if (!first || !event.detail) return false;
    const near = Math.hypot(event.clientX - first.x, event.clientY - first.y) < DOUBLE_TAP.distance;
    return near && (touch ? event.timeStamp - first.time < DOUBLE_TAP.time : event.detail > 1);
  }

  listen("pointerdown", (event) => {
    clearTimeout(liftTimer);
    touch = event.pointerType === "touch";
    pressed = event.button === 0 && Boolean(event.target.closest?.(TAPPED));
    if (!pressed) release();
  });
  listen("pointerup", () => releaseIn(CLICK_DELAY));
  listen("pointercancel", release);
  listen("contextmenu", release);
  listen("click", (event) => {
    releaseIn(0);
    const { act, args } = event.target.closest?.("[data-act]")?.dataset ?? {};
    const earlier = doubles(event) ? first : null;
    // The second half of a double tap was aimed before the first was answered.
    aimedAt = earlier ? earlier.screen : screenNow();
    first = act && !earlier ? { act, args, screen: aimedAt, time: event.timeStamp, x: event.clientX, y: event.clientY } : null;
    if (earlier && aimedAt !== screenNow() && (act !== earlier.act || args !== earlier.args)) {
      event.preventDefault();
      event.stopPropagation();
    }
  });

  return {
    // The screen that the latest click was meant for.
    screen: () => aimedAt,
    // Nothing may move between a finger's landing on a button and its click.
    whenLifted: (work) => (pressed ? deferred.push(work) : work()),
  };
}
