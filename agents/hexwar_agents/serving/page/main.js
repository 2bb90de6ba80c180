// Starts the page. The address holds the battle's name, so a reload finds it again.
import { get, post, recall, remember, remove } from "./api.js";
import { $, fill, toast } from "./dom.js";
import { Match } from "./match.js";
import { closeReasons } from "./reasons.js";
import { Setup } from "./setup.js";
import { Viewer } from "./viewer.js";

const wishes = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

const app = {
  view: null,
  battle: null, // the one that this window plays, even while it shows a replay

  get inPlay() {
    return this.view instanceof Match && !this.view.position.over;
  },

  async show(open) {
    const view = await open();
    this.view?.close();
    this.view = view;
    $("setup").close();
    for (const [id, method] of Object.entries(MENU)) $(id).hidden = !view[method];
  },

  async play(state) {
    await this.show(() => Match.open(state, this));
    this.battle = state.battle;
    history.replaceState(null, "", `#battle=${state.battle}`);
  },

  async begin(request) {
    const abandoned = this.battle;
    await this.play(await post("/battles", { ...request, replies: 0 }));
    if (abandoned) remove(`/battles/${abandoned}`).catch(() => {});
  },

  /** A server that was restarted has lost the battle, so the copy that the browser keeps is sent. */
  async resume(battle) {
    try {
      await this.play(await get(`/battles/${encodeURIComponent(battle)}`));
    } catch (error) {
      const last = recall("last");
      if (error.code !== "not_found" || last?.battle !== battle) throw error;
      this.battle = null;
      await this.begin(last.save);
      toast("The server had been restarted, so the battle carries on from your last decision.");
    }
  },

  review(replay, battle) {
    return this.show(() => Viewer.open(replay, battle && (() => this.resume(battle).catch(complain))));
  },

  setUp: () => app.setup.open(),
};

const MENU = { "save-battle": "save", "save-replay": "saveReplay", review: "review" };
const KEYS = {
  h: (view) => view.hint?.(),
  u: (view) => view.undo?.(),
  arrowleft: (view) => view.step?.(-1),
  arrowright: (view) => view.step?.(1),
  escape: (view) => closeReasons(view.board),
};
const complain = (error) => toast(error.message);

for (const [id, method] of Object.entries(MENU)) {
  $(id).addEventListener("click", () => {
    $("save-menu").hidePopover();
    app.view[method]().catch(complain);
  });
}
for (const tab of $("tabs").children) {
  tab.addEventListener("click", () => {
    closeReasons(app.view?.board);
    document.body.dataset.tab = tab.dataset.tab;
  });
}
addEventListener("keydown", (event) => {
  const plain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.target.matches("input, select");
  if (plain && app.view && !$("setup").open) KEYS[event.key?.toLowerCase()]?.(app.view);
});
$("new").addEventListener("click", app.setUp);
$("pace").value = recall("pace") ?? "1";
$("pace").addEventListener("change", () => remember("pace", $("pace").value));

try {
  if (wishes.token) remember("token", wishes.token);
  if (!wishes.battle) history.replaceState(null, "", location.pathname);
  Object.assign(app, await get(""));
  const { scenario, bot, seed } = wishes;
  const given = Object.entries({ scenario, bot, seed: seed && Number(seed) });
  app.setup = new Setup(app, Object.fromEntries(given.filter(([, wish]) => wish !== undefined)));
  if (wishes.battle)
    await app.resume(wishes.battle).catch(() => app.setup.open("That battle is no longer on the server."));
  else app.setUp();
} catch (error) {
  fill(
    $("map"),
    error.code === "no_token"
      ? "This server needs its token: add #token=… to the address, and reload."
      : error.message,
  );
}
