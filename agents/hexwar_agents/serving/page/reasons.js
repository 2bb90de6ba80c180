// A hint, or the answer to "why did it do that?".
import { $, bar, button, classes, fill, html } from "./dom.js";
import { FACES, neighbour } from "./map/hexes.js";
import { actionWords, capital } from "./words.js";

const VERDICTS = new Map([
  [true, ["for", "Better: "]],
  [false, ["against", "Worse: "]],
  [null, ["faint", "Also: "]],
]);

export function hideReasons(board) {
  board.advise([]);
  board.showCaption(null);
  document.body.classList.remove("reasoning");
}

export function showReasons(title, content, leave) {
  document.body.classList.add("reasoning");
  const close = button("×", leave, "close", { "aria-label": "Close" });
  fill($("reasons"), close, html("h2", {}, title), content);
  ($("reasons").querySelector(".primary") ?? close).focus({ preventScroll: true });
  $("reasons").scrollTop = 0;
}

export function pinsFor({ reasons, position }) {
  const at = (name) => position.units.find((unit) => unit.name === name)?.at;
  const placeOf = (action) => {
    if (action.kind === "facing") return neighbour(at(action.unit), FACES.indexOf(action.face));
    return action.to ?? at(action.kind === "activation" ? action.unit : action.target);
  };
  return reasons.options
    .map(({ action }, rank) => ({ at: placeOf(action), label: rank + 1, best: !rank }))
    .filter(({ at }) => at);
}

/** `top` and `play` are more content. */
export function reasonsBody(cast, { reasons, position }, { top, play }) {
  const words = ({ action }) => actionWords(cast, action, position.decision);
  const [chosen, other] = [reasons.options[0], reasons.options[reasons.compared]];
  return [
    top,
    play ?? html("p", { class: "chosen" }, capital(words(chosen))),
    reasons.slip &&
      html(
        "p",
        { class: "warning" },
        "It slipped on purpose, to be easier to beat. It thought option 2 the best.",
      ),
    other && [
      html("h3", {}, `Compared with ${reasons.compared + 1}: ${words(other)}`),
      comparison(cast, reasons.differences),
      !reasons.slip && unexplained(reasons.differences),
    ],
    other
      ? [html("h3", {}, "Its best options"), ranking(reasons.options, words)]
      : "This bot gives no reasons.",
    reasons.outlook && chances(cast, reasons.outlook),
  ];
}

function comparison(cast, differences) {
  if (!differences.length)
    return html("p", { class: "faint" }, "Nothing that shows in the figures sets them apart.");
  return differences.map((difference) => {
    const [kind, verdict] = VERDICTS.get(difference.better);
    return html(
      "p",
      { class: "difference" },
      html("b", { class: kind }, verdict),
      cast.sentence(difference.words, difference),
      difference.figures && html("small", {}, ` (${difference.figures})`),
    );
  });
}

const unexplained = (differences) =>
  differences.length > 0 &&
  differences.every(({ better }) => better === false) &&
  html("small", {}, "No figure here speaks for its choice. It may have seen further, or erred.");

function ranking(options, words) {
  const scores = options.map(({ score }) => score).filter((score) => score != null);
  const [least, most] = [Math.min(...scores), Math.max(...scores)];
  const share = (score) => 0.15 + (0.85 * (score - least + 1e-9)) / (most - least + 1e-9);
  return html(
    "ol",
    { class: "options" },
    options.map((option, rank) =>
      html(
        "li",
        {
          class: classes(!rank && "best"),
          title: option.score != null && `Score ${option.score.toFixed(3)}`,
        },
        html("span", {}, words(option)),
        option.score != null && bar(share(option.score), 1, rank ? "plain" : "energy"),
      ),
    ),
  );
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
