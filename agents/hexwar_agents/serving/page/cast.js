// Who is in a battle: each unit's name, badge, colour and design.
import { drawing, html, svg } from "./dom.js";
import { abilityWords, aimWords, capital, counted, joined, spoken, weaponWords } from "./words.js";

// For a replay of a game that this server does not have.
const NO_PRIMER = { title: "", about: "", health: "health", scored_every: "round", phases: {}, glossary: {} };

/** What stands between a unit and its destruction: its vital location where it has one, or else all its health. */
export const lifeOf = ({ vital, health, full_health: full }) => vital ?? { left: health, full };

export const isWreck = ({ alive, away }) => !alive && !away;

/** Of a unit that is not on the table in plain view. */
export function whereabouts({ away, arrives, alive, unseen, last_seen: last }) {
  if (away) return away === "left" ? "has left" : arrives ? `arrives in round ${arrives}` : "yet to come";
  return unseen && alive && (last ? `last seen in round ${last}` : "not seen yet");
}

export class Cast {
  #members = new Map();

  /** `scenario.units` is missing in a replay, which holds no designs. `games` has the server's primers. */
  constructor(scenario, art, units, games) {
    const primer = Object.hasOwn(games, scenario.ruleset) ? games[scenario.ruleset] : NO_PRIMER;
    Object.assign(this, { scenario, art, primer });
    this.enlist(units);
  }

  /** Missiles join as they are launched. */
  enlist(units) {
    const plain = ({ name, side, type }) => {
      const stem = `${this.side(side)}-${type}-`;
      return name.startsWith(stem) && /^\d+$/.test(name.slice(stem.length)) ? name.slice(stem.length) : null;
    };
    for (const unit of units.filter(({ name }) => !this.#members.has(name))) {
      const alone = units.filter(({ side, type }) => side === unit.side && type === unit.type).length === 1;
      const number = plain(unit) && !alone ? plain(unit) : "";
      const owner =
        unit.kind === "missile" &&
        [...this.#members.keys()].findLast((name) => unit.name.startsWith(`${name}-`));
      const short = plain(unit)
        ? `${spoken(unit.type)} ${number}`.trim()
        : owner
          ? spoken(unit.type)
          : unit.name;
      const full = plain(unit)
        ? `${this.side(unit.side)} ${short}`
        : owner
          ? `${this.name(owner)}'s ${short}`
          : short;
      const words = (plain(unit) ? spoken(unit.type) : short).match(/[\p{L}\p{N}]+/gu) ?? ["?"];
      const letters =
        words.length > 1
          ? words.slice(0, 2).map(([first]) => first.toUpperCase())
          : [...words[0]].slice(0, 2);
      this.#members.set(unit.name, { ...unit, short, full, badge: capital(letters.join("")) + number });
    }
  }

  /** As [name, guide], in the order of a round. */
  get phases() {
    const { deployment, ...others } = this.primer.phases;
    return Object.entries(deployment ? { deployment, ...others } : others);
  }

  get hasAims() {
    return this.art.victory.flat().length > 0;
  }

  /** Whether a victory condition asks for its destruction. */
  isHunted = (name) => this.art.victory.flat().some(({ targets }) => targets.includes(name));
  has = (name) => this.#members.has(name);
  side = (side) => this.scenario.sides[side].name;
  name = (name) => this.#members.get(name)?.full ?? name;
  short = (name) => this.#members.get(name)?.short ?? name;
  badge = (name) => this.#members.get(name).badge;
  colour = (name) => this.art.colours[this.#members.get(name)?.side];
  design = (unit) => this.scenario.units?.[unit.type];
  phaseName = (phase) => this.primer.phases[phase]?.title ?? capital(spoken(phase));

  /** How near a unit is to its end, in a few words. */
  condition(unit) {
    const { vital, health, full_health: full, fuel, target } = unit;
    const all = full > 1 && `${health} of ${full} ${this.primer.health}`;
    return joined(
      whereabouts(unit),
      vital && vital.full < full
        ? `${spoken(vital.location)} ${vital.left} of ${vital.full} (in all, ${all})`
        : all,
      target && `after ${this.name(target)}`,
      fuel != null && (fuel ? `fuel for ${counted(fuel, "more round")}` : "its fuel ends with this round"),
    );
  }

  /** A mech's abilities or a model's weapons, as [name, rules], in the order listed. */
  abilities(unit) {
    const design = this.design(unit);
    if (!design?.locations)
      return Object.entries(design?.weapons ?? {}).map(([name, weapon]) => [
        name,
        { kind: "weapon", ...weapon },
      ]);
    return Object.values(design.locations).flatMap((location) => Object.entries(location.abilities));
  }

  weapons(unit) {
    const working = (name) => !unit.abilities?.[name].lost && unit.abilities?.[name].ammo !== 0;
    return this.abilities(unit).filter(([name, ability]) => ability.kind === "weapon" && working(name));
  }

  weaponWords(unit, name) {
    const weapon = new Map(this.abilities(unit)).get(name);
    return weapon.arc ? joined(abilityWords(weapon), aimWords(weapon)) : weaponWords(weapon);
  }

  figure(unit) {
    const { figures } = this.art;
    return drawing(
      figures[Object.hasOwn(figures, unit.kind) ? unit.kind : ""][isWreck(unit) ? 2 : unit.side],
    );
  }

  icon = (unit) =>
    svg(
      "svg",
      { class: "icon", viewBox: "-80 -80 160 160", "aria-hidden": "true" },
      svg("g", { transform: "rotate(-90)" }, this.figure(unit)),
    );
  tag = (name) => html("b", { class: "name", style: { color: this.colour(name) } }, this.name(name));
  sideTag = (side) => html("b", { class: "name", style: { color: this.art.colours[side] } }, this.side(side));

  /** A sentence of the server's, with the units in `subject` (an event or an action) coloured and its die shown. */
  sentence(words, subject) {
    const keys = ["unit", "target", "by", "missile"];
    const names = [...keys.map((key) => subject[key]), ...(subject.targets ?? [])]
      .filter(this.has)
      .sort((a, b) => b.length - a.length);
    const escaped = names.map((name) => name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
    const pattern = new RegExp(
      `((?<![\\w-])(?:${[...escaped, "rolls \\d+", "\\[\\d+, \\d+\\]"].join("|")})(?![\\w-]))`,
    );
    return words.split(pattern).map((part, place) => {
      if (place % 2 === 0) return spoken(part);
      if (names.includes(part)) return this.tag(part);
      return part[0] === "["
        ? html("span", { class: "hex" }, part)
        : ["rolls ", html("span", { class: "die" }, part.slice("rolls ".length))];
    });
  }
}
