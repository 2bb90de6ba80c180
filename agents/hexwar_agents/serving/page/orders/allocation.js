// One panel for all of a unit's energy and crew. The server tries out each change, and says what is left.
import { post } from "../api.js";
import { button, classes, complain, fill, gauge, html } from "../dom.js";
import { setBusy } from "../panel.js";
import { abilityWords, joined, spoken } from "../words.js";

export async function allocation(match, unit) {
  const panel = new Allocation(match, unit);
  await panel.load(habitOf(match, unit));
  return {
    title: "Allocate for",
    body: panel.form,
    summary: panel.summary,
    buttons: button("Confirm", null, "primary default", { form: "allocation" }),
    suggest: (bot) => panel.suggest(bot),
  };
}

/** What a panel starts with: as the player last left it for this unit, or else for the last friend like it. */
function habitOf(match, { name, type, side }) {
  const { shares } = match.kept.record;
  const alike = ([other]) => match.unit(other)?.type === type && match.unit(other).side === side;
  return (shares.find(([other]) => other === name) ?? shares.findLast(alike))?.[1] ?? {};
}

class Allocation {
  #inputs = []; // each radio button, as { input, ability, key, count }
  #latest = Promise.resolve();

  constructor(match, unit) {
    Object.assign(this, { match, unit, revision: match.state.revision, summary: html("div") });
    this.form = html("form", {
      id: "allocation",
      class: "allocation",
      onsubmit: (event) => this.#confirm(event),
    });
  }

  async load(shares) {
    this.shares = shares;
    const { draft } = await post(`${this.match.path}/draft`, { revision: this.revision, shares });
    if (this.shares !== shares) return; // the player has changed something since
    this.draft = draft;
    this.shares = Object.fromEntries(draft.rows.map(({ ability, given }) => [ability, given]));
    if (!this.#inputs.length) fill(this.form, draft.rows.map(this.#row));
    this.#draw();
  }

  async suggest(bot) {
    setBusy(true, true);
    try {
      const { choices } = await post("/plan", { position: this.match.state.position, bot });
      const share = ({ action: { ability, charges, extra_crew } }) => [ability, { charges, extra_crew }];
      if (this.form.isConnected && !this.match.busy) await this.#wish(Object.fromEntries(choices.map(share)));
    } catch (error) {
      complain(error);
    }
    if (!this.match.busy) setBusy(false);
  }

  #wish(shares) {
    this.#keep(shares);
    this.#latest = this.load(shares);
    return this.#latest.catch((error) => void this.match.fail(error));
  }

  #keep(shares) {
    const { kept } = this.match;
    const others = kept.record.shares.filter(([name]) => name !== this.unit.name);
    kept.update({ shares: [...others, [this.unit.name, shares]] });
  }

  /** Its actions go together, so the server plays all of them or none. */
  #confirm(event) {
    event.preventDefault();
    this.match.order(async () => {
      await this.#latest;
      this.#keep(this.shares);
      await this.match.send("actions", { actions: this.draft.actions });
    });
  }

  #row = ({ ability, charges, extra_crew }, number) => {
    const { match, unit } = this;
    const rules = new Map(match.cast.abilities(unit)).get(ability);
    const price = joined(
      rules.energy && `${rules.energy} E${rules.charges > 1 ? " each" : ""}`,
      rules.crew && `${rules.crew} crew`,
    );
    const pointed = rules.kind === "weapon" && {
      onpointerenter: () => match.showWeapon(ability, unit),
      onpointerleave: () => match.showWeapon(),
    };
    return html(
      "div",
      { class: "row", ...pointed },
      html(
        "div",
        {},
        html("b", {}, spoken(ability)),
        " ",
        html("em", {}, price),
        html("small", {}, abilityWords(rules)),
      ),
      html(
        "div",
        { class: "pickers" },
        charges.length > 0 && this.#picker(ability, number, "charges", charges),
        extra_crew.length > 0 &&
          html(
            "div",
            { class: "extra", title: "Each adds 1 to what it does" },
            html("small", {}, "extra crew"),
            this.#picker(ability, number, "extra_crew", extra_crew),
          ),
      ),
    );
  };

  #picker(ability, number, key, counts) {
    const choice = (_, count) => {
      const onchange = () =>
        this.#wish({ ...this.shares, [ability]: { ...this.shares[ability], [key]: count } });
      const input = html("input", { type: "radio", name: `${key}-${number}`, onchange });
      this.#inputs.push({ input, ability, key, count });
      return html("label", {}, input, key === "charges" || !count ? count : `+${count}`);
    };
    const group = { class: `picker ${key}`, role: "radiogroup", "aria-label": spoken(`${ability} ${key}`) };
    return html("div", group, counts.map(choice));
  }

  #draw() {
    const { rows, energy, crew, next_energy: next, cautions } = this.draft;
    for (const { input, ability, key, count } of this.#inputs) {
      const row = rows.find((each) => each.ability === ability);
      Object.assign(input, { checked: row.given[key] === count, disabled: !row[key][count] });
      input.title = input.disabled ? "Not enough is left, or it needs a charge first" : "";
    }
    const { battery, crew: hands } = this.match.cast.design(this.unit);
    const outlook = next === null ? "" : `It would begin the next round with ${next} of ${battery} E.`;
    this.clear ??= button("Clear", () => this.#wish({}), "link");
    this.figures ??= html("div");
    fill(
      this.figures,
      gauge("Energy (E)", energy, battery, "energy", `${energy} left`),
      hands > 0 && gauge("Crew", crew, hands, "crew", `${crew} left`),
      html("small", { class: classes(cautions.length > 0 && "warning") }, cautions.join(" ") || outlook),
    );
    if (!this.summary.firstChild) fill(this.summary, this.figures, this.clear).className = "spending";
  }
}
