// What the window shows: a battle or a replay. Leaving a battle never ends it.
import { get, post, remove } from "./api.js";
import { $, complain, toast } from "./dom.js";
import { Kept } from "./kept.js";
import { Match } from "./match.js";
import { focusOrders } from "./panel.js";
import { Setup } from "./setup.js";
import { Viewer } from "./viewer.js";

const MENU = { "save-battle": "save", "save-replay": "saveReplay", review: "review" };
const LOST = "That battle is no longer on the server, and this browser has no copy of it.";

const create = (request) => post("/battles", { ...request, replies: 0, briefed: true });

export class App {
  view = null;
  battle = null; // the one that this window plays, even while it shows a replay

  /** `games` has each ruleset's primer. */
  constructor({ bots, scenarios }, games) {
    Object.assign(this, { bots, scenarios, games });
    this.setup = new Setup(this);
  }

  botsFor = (ruleset) =>
    this.bots.filter(({ rulesets }) => rulesets.includes(ruleset)).map(({ name }) => name);

  showAddress() {
    if (this.battle || !location.hash.startsWith("#battle="))
      history.replaceState(null, "", this.battle ? `#battle=${this.battle}` : location.pathname);
  }

  /** `keys` begin the browser's record of it. */
  async begin(request, keys = {}) {
    const state = await create(request);
    const kept = Kept.named(state.battle);
    kept.update(state.seats?.every(Boolean) ? { ...keys, seats: state.seats } : keys);
    await this.#play(state, kept);
  }

  /** A server that was restarted has lost the battle, so it is sent the browser's copy. */
  async resume(name) {
    const kept = Kept.named(name);
    const { battle = name, save } = kept.record;
    try {
      return await this.#play(await get(`/battles/${encodeURIComponent(battle)}?briefed=true`), kept);
    } catch (error) {
      if (error.code !== "not_found") throw error;
      if (!save) throw new Error(LOST);
    }
    const state = await create(save);
    if (kept.record.battle !== battle && !save.saved) {
      await remove(`/battles/${state.battle}`); // another tab has taken it up meanwhile
      return this.resume(name);
    }
    kept.keep(state.battle, save);
    await this.#play(state, kept);
    toast("The server had been restarted. The battle carries on from where it stood.");
  }

  async review(replay) {
    const back = this.battle && (() => this.resume(this.battle).catch(complain));
    this.#show(await Viewer.prepare(replay, this, back));
  }

  async #play(state, kept) {
    this.#show(await Match.prepare(state, this, kept));
    this.battle = state.battle;
    this.showAddress();
  }

  #show(open) {
    this.view?.close();
    this.view = open();
    $("setup").close();
    focusOrders(true);
    for (const [id, method] of Object.entries(MENU)) $(id).hidden = !this.view[method];
  }
}
