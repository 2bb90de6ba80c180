// The keyboard: shortcuts, and arrows that move among the choices.
import { defaultOrder, focusOrders, moveInOrders } from "./panel.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SHORTCUTS = {
  h: (view) => view.counsel?.hint(),
  u: (view) => view.undo?.(),
  a: (view) => view.delegate?.(),
  escape: (view) => (view.closeReasons(), view.board.choices.disarm(), focusOrders(true)),
  enter: (_, target) => target === document.body && defaultOrder()?.click(),
};

/** Returns whether the arrow had a use here. */
function steer(view, target, [across, down]) {
  if (target.closest(".chips")) return !down && (moveAlong(target, across), true);
  if (target !== document.body && !target.closest("#orders, #map")) return false;
  if (target.matches("[type=number], [type=range]") || (across && target.matches("[type=radio]")))
    return false;
  return view.steer?.(across, down) || (down !== 0 && moveInOrders(down));
}

const moveAlong = (chip, by) => (by < 0 ? chip.previousSibling : chip.nextSibling)?.focus();

export function listenForKeys(app) {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select")) return;
    if (!app.view || document.querySelector("dialog[open]")) return;
    if (key in ARROWS) return void (steer(app.view, target, ARROWS[key]) && event.preventDefault());
    SHORTCUTS[key?.toLowerCase()]?.(app.view, target);
  });
}
