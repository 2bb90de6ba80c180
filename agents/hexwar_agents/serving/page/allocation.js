// One panel for all of a unit's energy and crew. The engine asks ability by ability, and gets its answers from here.
import { classes, fill, gauge, html } from "./dom.js";
import { abilityWords, joined, spoken } from "./words.js";

const NOTHING = { charges: 0, extra_crew: 0 };

export class Allocation {
  /** `wishes` maps abilities to what they should get, as far as the unit can afford it. */
  constructor(match, unit, wishes) {
    Object.assign(this, { match, unit, element: html("div", { class: "allocation" }), summary: html("div") });
    const rules = new Map(match.cast.abilities(unit));
    const names = Object.keys(unit.abilities);
    this.abilities = names.map((name) => ({ name, rules: rules.get(name), use: unit.abilities[name] }));
    this.rows = this.abilities
      .slice(names.indexOf(match.state.position.decision.ability))
      .map((row) => ({ ...row, free: !row.rules.energy && !row.rules.crew, ...NOTHING }))
      .filter(
        ({ rules, use, free }) =>
          rules.kind !== "vital" && !use.lost && (free ? rules.extra_crew && use.charges : use.ammo !== 0),
      );
    this.wish(wishes);
  }

  wish(wishes) {
    for (const row of this.rows) Object.assign(row, NOTHING, row.free && { charges: row.use.charges });
    for (const row of this.rows) {
      const wanted = wishes.get(row.name) ?? NOTHING;
      for (const key of row.free ? ["extra_crew"] : ["charges", "extra_crew"]) {
        while (row[key] < wanted[key] && this.#allows(row, { [key]: row[key] + 1 })) row[key] += 1;
      }
    }
    this.#draw();
  }

  /** The action for the ability that the engine asks about. */
  answer(ability) {
    const { charges, extra_crew } = this.rows.find(({ name }) => name === ability);
    return { kind: "allocation", unit: this.unit.name, ability, charges, extra_crew };
  }

  #cost(rows = this.rows) {
    const total = (each) => rows.reduce((sum, row) => sum + each(row), 0);
    return {
      energy: total(({ charges, rules }) => charges * rules.energy),
      crew: total(({ charges, extra_crew, rules }) => (charges ? rules.crew + extra_crew : 0)),
    };
  }

  #allows(row, change) {
    const changed = { ...row, ...change };
    const { energy, crew } = this.#cost(this.rows.map((other) => (other === row ? changed : other)));
    const most = row.free ? row.charges : Math.min(row.rules.charges, row.use.ammo ?? Infinity);
    const manned = !change.extra_crew || (row.charges > 0 && changed.extra_crew <= row.rules.extra_crew);
    return energy <= this.unit.energy && crew <= this.unit.crew && changed.charges <= most && manned;
  }

  #picker(row, key, most, label) {
    const choose = (count) => {
      row[key] = count;
      if (!row.charges) row.extra_crew = 0;
      this.#draw();
      this.element
        .querySelector(`[data-place="${this.rows.indexOf(row)} ${key} ${count}"]`)
        .focus({ preventScroll: true });
    };
    return html(
      "div",
      { class: classes("picker", key), role: "group", "aria-label": `${spoken(row.name)} ${label}` },
      Array.from({ length: most + 1 }, (_, count) => {
        const allowed = this.#allows(row, { [key]: count });
        return html(
          "button",
          {
            "aria-pressed": String(count === row[key]),
            "data-place": `${this.rows.indexOf(row)} ${key} ${count}`,
            disabled: !allowed,
            title: !allowed && "Not enough is left: lower something else first",
            onclick: () => choose(count),
          },
          key === "charges" || !count ? count : `+${count}`,
        );
      }),
    );
  }

  #draw() {
    const { unit, rows, match } = this;
    const { energy, crew } = this.#cost();
    const design = match.cast.design(unit);
    const charges = ({ name, use }) => (rows.find((row) => row.name === name) ?? use).charges;
    const output = this.abilities.reduce(
      (sum, ability) => sum + charges(ability) * (ability.rules.output ?? 0),
      0,
    );
    const idle = (kind) =>
      rows.some(({ rules }) => rules.kind === kind) &&
      !this.abilities.some((a) => a.rules.kind === kind && charges(a));
    const warning = [idle("drive") && "move", idle("weapon") && "shoot"].filter(Boolean).join(" or ");
    const left = (name, amount, full, kind) => gauge(name, amount, full, kind, `${amount} left`);
    fill(
      this.element,
      rows.map((row) => {
        const { rules } = row;
        const price = joined(
          rules.energy && `${rules.energy} E${rules.charges > 1 ? " each" : ""}`,
          rules.crew && `${rules.crew} crew`,
        );
        const pointed = rules.kind === "weapon" && {
          onpointerenter: () => match.showWeapon(rules, unit),
          onpointerleave: () => match.showWeapon(),
        };
        return html(
          "div",
          { class: "row", ...pointed },
          html(
            "div",
            {},
            html("b", {}, spoken(row.name)),
            " ",
            html("em", {}, price),
            html("small", {}, abilityWords(rules)),
          ),
          html(
            "div",
            { class: "pickers" },
            !row.free && this.#picker(row, "charges", rules.charges, "charges"),
            rules.extra_crew > 0 &&
              html(
                "div",
                { class: "extra", title: "Each adds 1 to what it does" },
                html("small", {}, "extra crew"),
                this.#picker(row, "extra_crew", rules.extra_crew, "extra crew"),
              ),
          ),
        );
      }),
    );
    fill(
      this.summary,
      left("Energy", unit.energy - energy, design.battery, "energy"),
      design.crew > 0 && left("Crew", unit.crew - crew, design.crew, "crew"),
      html(
        "small",
        { class: classes(warning && "warning") },
        warning
          ? `Like this it cannot ${warning} in this round.`
          : `It will begin the next round with ${Math.min(design.battery, unit.energy - energy + output)} of ${design.battery} E.`,
      ),
    );
  }
}
