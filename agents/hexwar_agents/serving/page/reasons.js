// A hint, or the answer to "why did it do that?".
import { $, bar, classes, fill, html } from "./dom.js";
import { FACES, neighbour } from "./hexes.js";
import { featureWords, spoken } from "./words.js";

/** An action without its unit, which the heading names. */
export function actionWords(cast, action) {
  switch (action.kind) {
    case "allocation":
      return `${spoken(action.ability)}: ${action.charges || "no"} charge${action.charges === 1 ? "" : "s"}${action.extra_crew ? `, +${action.extra_crew} crew` : ""}`;
    case "movement":
      return `to [${action.to.join(", ")}]`;
    case "facing":
      return `face ${action.face}`;
    case "targeting":
      return action.weapon ? `${spoken(action.weapon)} at ${cast.name(action.target)}` : "hold fire";
    case "activation":
      return action.unit
        ? `${cast.short(action.unit)}, ${action.first === "move" ? "moving" : "shooting"} first`
        : "end the turn";
    default:
      return action.target ? `fight ${cast.name(action.target)}` : "do not fight";
  }
}

function placeOf(action, units) {
  const at = (name) => units.find((unit) => unit.name === name)?.at;
  if (action.kind === "facing")
    return at(action.unit) && neighbour(at(action.unit), FACES.indexOf(action.face));
  return action.to ?? at(action.kind === "activation" ? action.unit : action.target);
}

export function closeReasons(board) {
  board?.advise([]);
  if (document.body.dataset.tab === "reasons") document.body.dataset.tab = $("reasons").dataset.before;
}

/** `reasons` is null while they are being worked out. `top` and `bottom` are more content. */
export function showReasons(board, title, reasons, { top, bottom } = {}) {
  if (document.body.dataset.tab !== "reasons") $("reasons").dataset.before = document.body.dataset.tab;
  document.body.dataset.tab = "reasons";
  const close = html(
    "button",
    { class: "close", "aria-label": "Close", onclick: () => closeReasons(board) },
    "×",
  );
  fill(
    $("reasons"),
    close,
    html("h2", {}, title),
    top,
    reasons ? body(board.cast, reasons, bottom) : html("p", { class: "thinking" }, "Thinking"),
  );
  const pins = (reasons?.options ?? []).map(({ action }, rank) => ({
    at: placeOf(action, board.units),
    label: rank + 1,
    best: !rank,
  }));
  board.advise(pins.filter(({ at }) => at));
}

function body(cast, { options, influences, outlook }, bottom) {
  const scores = options.map(({ score }) => score).filter((score) => score != null);
  const [least, most] = [Math.min(...scores), Math.max(...scores)];
  const strongest = Math.max(...influences.map(({ effect }) => Math.abs(effect)));
  const share = (score) => 0.15 + (0.85 * (score - least + 1e-9)) / (most - least + 1e-9);
  return [
    html(
      "ol",
      { class: "options" },
      options.map(({ action, score }, rank) =>
        html(
          "li",
          { class: classes(!rank && "best"), title: score != null && `Score ${score.toFixed(3)}` },
          html("span", {}, actionWords(cast, action)),
          score != null && bar(share(score), 1, rank ? "plain" : "energy"),
        ),
      ),
    ),
    bottom,
    influences.length > 0 && html("h3", {}, "Compared with its other options"),
    influences.map(({ feature, meaning, value, average, effect }) =>
      html(
        "div",
        { class: "influence", title: meaning },
        html(
          "span",
          {},
          html("b", { class: effect > 0 ? "for" : "against" }, effect > 0 ? "For: " : "Against: "),
          featureWords(feature, value > average),
        ),
        bar(Math.abs(effect), strongest, effect > 0 ? "health" : "danger"),
      ),
    ),
    ...(outlook ? chances(cast, outlook) : []),
  ];
}

function chances(cast, outlook) {
  const first = Math.min(Math.max(Math.round(100 * outlook.chances[0]), 1), 99); // an estimate is never certain
  return [
    html("h3", {}, "Chance of winning between equal players"),
    html(
      "div",
      { class: "outlook" },
      outlook.chances.map((chance, side) =>
        html("i", { style: { flex: chance + 0.01, background: cast.art.colours[side] } }),
      ),
    ),
    html(
      "p",
      { class: "ends" },
      [first, 100 - first].map((chance, side) => html("span", {}, cast.sideTag(side), ` ${chance}%`)),
    ),
    html("small", {}, `From ${outlook.method}. A draw counts as half.`),
  ];
}
