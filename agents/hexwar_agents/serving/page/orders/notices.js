// What stands above an order: the lesson's tip, and the turns that the player's units went without.
import { html } from "../dom.js";
import { commas } from "../words.js";

const MOST_LINES = 3;
const MOST_NAMES = 3;

/** The record's `lesson` says at which moment each tip was shown. */
export function lessonTip({ kept, cast, position }) {
  const { lesson } = kept.record;
  if (!lesson) return null;
  const [{ tips }, moment] = [cast.primer.lesson, `${position.round} ${position.phase}`];
  const due = ({ phase }, number) => phase === position.phase && (lesson[number] ?? moment) === moment;
  const number = tips.findIndex(due);
  if (number < 0) return null;
  kept.update({ lesson: { ...lesson, [number]: moment } });
  return html("p", { class: "coach" }, tips[number].words);
}

export function passedOver(match) {
  const { steps, state, cast } = match;
  const isOwn = (side) => side != null && !state.players[side];
  const since = steps.findLastIndex(({ side }) => isOwn(side));
  const lines = new Map();
  for (const { phase, unit, words } of steps.slice(Math.max(since, 0)).flatMap(({ notes }) => notes ?? [])) {
    const key = `${phase} ${words}`;
    if (isOwn(match.unit(unit)?.side))
      lines.set(key, { phase, words, units: [...(lines.get(key)?.units ?? []), unit] });
  }
  const names = (units) =>
    units.length > MOST_NAMES ? `${units.length} units` : commas(units.map(cast.tag));
  return [...lines.values()]
    .slice(-MOST_LINES)
    .map(({ phase, units, words }) =>
      html("p", { class: "passed" }, `${cast.phaseName(phase)} · `, names(units), `: ${words}.`),
    );
}
