// What several kinds of order are made of.
import { classes, html } from "../dom.js";

export const line = (name, value) =>
  html("p", { class: "ends" }, html("span", {}, name), html("b", {}, value));
export const figureLines = ({ figures }) => figures.map(({ name, words }) => line(name, words));

/** A choice on the map, as a button in the panel. */
export function listed({ choose, preview, isDefault }, ...content) {
  const attributes = {
    class: classes("option", isDefault && "default"),
    onclick: choose,
    onpointerenter: () => preview(true),
    onpointerleave: () => preview(false),
    onfocus: ({ target }) => target.matches(":focus-visible") && preview(true),
    onblur: () => preview(false),
  };
  return html("button", attributes, content);
}
