// A unit's record sheet.
import { isWreck, lifeOf, whereabouts } from "./cast.js";
import { $, classes, fill, gauge, html } from "./dom.js";
import { abilityWords, aimWords, capital, counted, joined, spoken, weaponWords } from "./words.js";

const stat = (name, value, title) =>
  value != null && html("div", { title }, html("dt", {}, name), html("dd", {}, value));

function lifeGauge(name, unit) {
  const { left, full } = lifeOf(unit);
  return gauge(name, isWreck(unit) ? 0 : left, full, left > full / 3 ? "health" : "danger");
}

/** `showWeapon(name)` is called while one is pointed at, and with nothing afterwards. */
export function showSheet(cast, unit, showWeapon) {
  const design = cast.design(unit);
  const pointed = (name, ability) =>
    ability.range != null && {
      onpointerenter: () => showWeapon(name),
      onpointerleave: () => showWeapon(),
    };
  const status = joined(
    unit.kind,
    design.points && `${design.points} points`,
    cast.scenario.fog && `sees ${design.sight ?? cast.scenario.fog.sight} hexes`,
    isWreck(unit) && "destroyed",
    whereabouts(unit),
    unit.engaged && "engaged",
    unit.withdrew && "withdrew",
    unit.target && `after ${cast.name(unit.target)}`,
    unit.fuel != null && `fuel ${unit.fuel}`,
    ...Object.entries(unit.fields ?? {}).map(([name, value]) =>
      typeof value === "boolean" ? value && spoken(name) : `${spoken(name)} ${value}`,
    ),
  );
  fill(
    $("sheet"),
    html(
      "div",
      { class: "who" },
      cast.icon(unit),
      html("div", {}, html("h2", {}, cast.tag(unit.name)), html("small", {}, status)),
    ),
    unit.unseen && unit.alive && html("p", { class: "warning" }, "Out of sight: this may be out of date."),
    cast.isHunted(unit.name) && html("p", { class: "goal" }, "The other side's victory conditions name it."),
    unit.orders && html("p", { class: "faint" }, "Orders, for a bot: ", cast.sentence(unit.orders, {})),
    lifeGauge(
      unit.vital ? `${capital(spoken(unit.vital.location))} (vital)` : capital(cast.primer.health),
      unit,
    ),
    unit.vital && gauge("Armour (AP)", isWreck(unit) ? 0 : unit.health, unit.full_health, "plain"),
    unit.battery > 0 && gauge("Energy (E)", unit.energy, unit.battery, "energy"),
    design.crew > 0 && gauge("Free crew", unit.crew, design.crew, "crew"),
    design.locations ? locations(unit, design, pointed) : profile(design, pointed),
    design.role && html("p", { class: "faint role" }, design.role),
  );
}

/** For a replay, which holds no designs. */
export function showRoster(cast, units) {
  const row = (unit) => lifeGauge(joined(cast.short(unit.name), whereabouts(unit)), unit);
  fill(
    $("sheet"),
    [0, 1].map((side) => {
      const army = units.filter((unit) => unit.side === side && unit.kind !== "missile");
      return html("div", { class: "roster" }, html("h2", {}, cast.sideTag(side)), army.map(row));
    }),
  );
}

function locations(unit, design, pointed) {
  const ability = ([name, rules]) => {
    const use = unit.abilities[name];
    const dots =
      rules.kind !== "vital" &&
      !use.lost &&
      "●".repeat(use.charges) + "○".repeat(rules.charges - use.charges);
    const notes = joined(
      abilityWords(rules),
      use.ammo != null && `ammo ${use.ammo}`,
      use.extra_crew && `+${use.extra_crew} crew`,
    );
    return html(
      "li",
      {
        class: classes(rules.kind, use.lost && "lost"),
        title: rules.kind === "weapon" && aimWords(rules),
        ...pointed(name, rules),
      },
      dots && html("span", { class: "dots", title: counted(use.charges, "charge") }, dots),
      html("b", {}, spoken(name)),
      " ",
      html("small", {}, use.lost ? "out of action" : notes),
    );
  };
  return [
    html(
      "dl",
      { class: "stats" },
      stat("To hit", design.to_hit, "An attack must roll higher than this"),
      stat("Facing", unit.facing),
      stat("Initiative", unit.initiative),
      stat("Shield", unit.shield, "Points that absorb energy damage in this round"),
    ),
    Object.entries(design.locations).map(([name, location]) =>
      html(
        "div",
        { class: classes("location", unit.ap[name] === 0 && "wrecked") },
        gauge(
          capital(spoken(name)),
          unit.ap[name],
          location.ap,
          unit.ap[name] > location.ap / 3 ? "health" : "danger",
        ),
        html("ul", {}, Object.entries(location.abilities).map(ability)),
      ),
    ),
  ];
}

/** Of a package's game: whatever numbers its units have. */
function figures({ points, health, ...design }) {
  const shown = Object.entries(design).filter(([, value]) => typeof value === "number");
  return html(
    "dl",
    { class: "stats" },
    shown.map(([key, value]) => stat(capital(spoken(key)), value)),
  );
}

function profile(design, pointed) {
  if (!design.melee_weapon) return figures(design);
  const weapon = (name, rules, words) =>
    html(
      "li",
      { class: "weapon", ...pointed(name, rules) },
      html("b", {}, spoken(name)),
      " ",
      html("small", {}, words),
    );
  const vehicle = design.kind === "vehicle";
  return [
    html(
      "dl",
      { class: "stats" },
      stat("Move", design.move),
      stat("Hits on", `${design.skill}+`, "On a d100, less the target's cover"),
      vehicle
        ? stat("Armour", design.armour, "Taken off rolls to penetrate")
        : stat("Saves on", `${design.armour}+`, "On a d100"),
      stat(
        "Fights on",
        design.melee_skill == null ? "–" : `${design.melee_skill}+`,
        "On a d100, in hand to hand",
      ),
    ),
    html(
      "ul",
      { class: "weapons" },
      Object.entries(design.weapons ?? {}).map(([name, rules]) => weapon(name, rules, weaponWords(rules))),
      design.melee_skill != null &&
        weapon("blow", design.melee_weapon, weaponWords(design.melee_weapon) || "in hand to hand"),
    ),
  ];
}
