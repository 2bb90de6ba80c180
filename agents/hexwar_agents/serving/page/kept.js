// The browser's own copy of each battle, which outlasts the server. All tabs share them.
import { toast } from "./dom.js";
import { keysLike, recall, remember } from "./storage.js";

const FINISHED_KEPT = 5;

/**
 * A record has the `save` that takes the battle up again, its `battle` on the server now, all the `names` that it
 * has had there, and what the page needs to look as it did: `paused`, `shares` and `lesson`. Under fog
 * the `save` shows only one side's view, and two players at one screen have both their `seats` here.
 */
export class Kept {
  #own = {}; // so that this tab plays on when nothing can be stored
  #warned = false;

  constructor(key) {
    this.key = key;
  }

  /** The latest first. */
  static all() {
    return keysLike("battle.")
      .map((key) => new Kept(key))
      .filter(({ record }) => record.save)
      .sort((a, b) => b.record.when - a.record.when);
  }

  static named(battle) {
    return Kept.all().find(({ record }) => record.names.includes(battle)) ?? new Kept(`battle.${battle}`);
  }

  /** Release 0.1 kept one battle, under `last`. */
  static tidy() {
    const last = recall("last");
    if (last?.save && Kept.named(last.battle).keep(last.battle, last.save)) remember("last", null);
    const finished = Kept.all().filter(({ record }) => record.save.position?.over);
    for (const kept of finished.slice(FINISHED_KEPT)) kept.forget();
  }

  get record() {
    return { names: [], shares: [], ...this.#own, ...recall(this.key) };
  }

  update(keys) {
    this.#own = { ...this.record, ...keys };
    const stored = remember(this.key, this.#own);
    if (!stored && !this.#warned)
      toast("The browser cannot keep a copy of this battle. Save it to a file, or forget some older ones.");
    this.#warned = !stored;
    return stored;
  }

  keep(battle, save) {
    const names = [...new Set([...this.record.names, battle])];
    return this.update({ battle, names, save, when: Date.now() });
  }

  forget() {
    remember(this.key, null);
  }
}
