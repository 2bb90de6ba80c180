// A double click or tap, or a held key, gives one order: its second half would answer a decision not yet seen.
const CLICK_MILLISECONDS = 500;
const KEY_MILLISECONDS = 300;
const SAME_PLACE = 32; // pixels

let last = null; // the latest click or key, as { event, time, ordered }

/** Call when the player has given an order. */
export function ignoreRepeats() {
  if (last) last.ordered = true;
}

const near = (event) =>
  Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY) < SAME_PLACE;

function screen(event, repeats) {
  if (!repeats) return void (last = { event, time: event.timeStamp });
  event.preventDefault();
  event.stopImmediatePropagation();
}

const within = (event, milliseconds) => last?.ordered && event.timeStamp - last.time < milliseconds;

addEventListener(
  "click",
  (event) => event.detail > 0 && screen(event, within(event, CLICK_MILLISECONDS) && near(event)),
  true,
);
addEventListener(
  "keydown",
  (event) =>
    screen(event, event.key === last?.event.key && within(event, event.repeat ? Infinity : KEY_MILLISECONDS)),
  true,
);
// A mouse that has been moved away is being aimed anew.
addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" && last?.event.type === "click" && !near(event)) last = null;
});
