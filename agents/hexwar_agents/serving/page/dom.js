// Building elements. Text only ever becomes a text node, so no name can become markup.
const SVG = "http://www.w3.org/2000/svg";

export const $ = (id) => document.getElementById(id);
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Replaces the children. Lists are flattened, and false, null and undefined are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

function build(element, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "style") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    else element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, children);
}

export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);
export const classes = (...names) => names.filter(Boolean).join(" ");

const parsed = new Map();

/** A piece of the server's art, which holds shapes and colours alone. */
export function drawing(fragment) {
  if (!parsed.has(fragment)) {
    if (parsed.size > 200) parsed.clear();
    const source = `<g xmlns="${SVG}">${fragment}</g>`;
    parsed.set(fragment, new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
  }
  return document.importNode(parsed.get(fragment), true);
}

export function bar(amount, full, kind) {
  const width = `${(100 * Math.max(0, amount)) / Math.max(full, 1e-9)}%`;
  return html("span", { class: `bar ${kind}` }, html("i", { style: { width } }));
}

export const gauge = (name, amount, full, kind, words = `${amount} / ${full}`) =>
  html("div", { class: "gauge" }, html("span", {}, name), bar(amount, full, kind), html("b", {}, words));

export const button = (words, onclick, kind, more) =>
  html("button", { class: kind, onclick, ...more }, words);

let toastTimer;

export function toast(words) {
  clearTimeout(toastTimer);
  fill($("toast"), words).hidden = false;
  toastTimer = setTimeout(() => ($("toast").hidden = true), 7000);
}

export const complain = (error) => toast(error.message);

export function download(name, data) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(data)], { type: "application/json" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
