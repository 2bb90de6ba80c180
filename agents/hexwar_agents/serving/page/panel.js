// The orders panel, and which panel is in front where there is no room for them all.
import { $, button, fill, html } from "./dom.js";

/** `tab` is `orders`, `sheet` or `log`. Only a phone ever hides the orders. */
export function showTab(tab) {
  document.body.dataset.front = tab === "orders" ? "orders" : "info";
  if (tab !== "orders") document.body.dataset.tab = tab;
}

/** While busy, the page is not waiting for the player. Unless `usable`, the panel takes no input. */
export function setBusy(busy, usable = !busy) {
  $("orders").inert = !usable;
  $("orders").ariaBusy = busy ? "true" : null;
}

/** The control marked `default` takes the focus. */
export function showPanel({ title, notices, help, body, summary, buttons, aids }) {
  const scroll = html(
    "div",
    { class: "scroll" },
    notices,
    help && html("p", { class: "faint help" }, help),
    body,
  );
  fill(
    $("orders"),
    html("h2", { id: "asked" }, title),
    scroll,
    summary && html("div", { class: "summary" }, summary),
    html("div", { class: "buttons" }, aids, html("span", { class: "gap" }), buttons),
  );
  if (!scroll.querySelector("button, input")) scroll.tabIndex = 0; // so that keys can scroll it
  defaultOrder()?.setAttribute("aria-describedby", "asked");
  focusOrders();
}

export const defaultOrder = () => $("orders").querySelector(".default");

/** Unless forced, the focus is not taken from someone who is busy elsewhere, as in the log. */
export function focusOrders(forced = false) {
  const { activeElement } = document;
  const free = activeElement === document.body || activeElement.closest("#orders, #map, dialog:not([open])");
  if (forced || free) defaultOrder()?.focus({ preventScroll: true });
}

/** To the next or the previous choice in the panel, going round at the ends. */
export function moveInOrders(by) {
  const stops = [...$("orders").querySelectorAll(".option, input:checked, .pass, .primary")];
  const next = stops.at((stops.indexOf(document.activeElement) + by) % stops.length);
  next?.focus();
  return Boolean(next);
}

/** A finger cannot hover, so a tapped choice is described over the panel, where it hides none of the map. */
export function showConfirm(choice, cancel) {
  $("orders").querySelector(".confirm")?.remove();
  if (!choice) return;
  showTab("orders");
  const buttons = [
    button("Cancel", cancel),
    html("span", { class: "gap" }),
    button("Confirm", choice.choose, "primary"),
  ];
  $("orders").append(
    html(
      "div",
      { class: "confirm" },
      html(
        "div",
        { class: "scroll" },
        choice.tip(),
        html("p", { class: "goal" }, "Tap it again, or confirm."),
      ),
      html("div", { class: "buttons" }, buttons),
    ),
  );
}
