// Starts the page, and connects its menu and its address to the app.
import { get } from "./api.js";
import { App } from "./app.js";
import { $, complain, fill } from "./dom.js";
import { Kept } from "./kept.js";
import { listenForKeys } from "./keys.js";
import { showTab } from "./panel.js";
import { showRules } from "./rules.js";
import { recall, remember } from "./storage.js";

const wishes = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function connect(app) {
  const items = {
    "save-battle": () => app.view.save(),
    "save-replay": () => app.view.saveReplay(),
    review: () => app.view.review(),
    "show-rules": async () => showRules(app.view.cast.primer, app.view.cast),
    new: async () => app.setup.open(),
  };
  for (const [id, run] of Object.entries(items)) {
    $(id).addEventListener("click", () => {
      for (const menu of document.querySelectorAll(":popover-open")) menu.hidePopover();
      run().catch(complain);
    });
  }
  for (const tab of $("tabs").children) tab.addEventListener("click", () => showTab(tab.dataset.tab));
  $("pace").value = recall("pace") ?? "1";
  $("pace").addEventListener("change", () => remember("pace", $("pace").value));
  addEventListener("hashchange", () => follow(app));
  listenForKeys(app);
}

/** The address holds the battle's name, so a reload finds it again, and so does another tab. */
async function follow(app) {
  const { battle, scenario, bot, seed, token } = wishes();
  if (token && token !== recall("token")) return location.reload();
  app.setup.wish({ scenario, bot, seed: seed && Number(seed) });
  app.showAddress();
  if (battle) await app.resume(battle).catch((error) => app.setup.open(error.message));
  else app.setup.open();
}

try {
  if (wishes().token && !remember("token", wishes().token))
    throw new Error("This page keeps the server's token in the browser's storage, which is switched off.");
  const [welcome, { games }] = await Promise.all([get(""), get("/primers")]);
  const app = new App(welcome, games);
  Kept.tidy();
  connect(app);
  await follow(app);
} catch (error) {
  addEventListener("hashchange", () => location.reload());
  fill(
    $("map"),
    error.code === "no_token" ? "This server needs its token: add #token=… to the address." : error.message,
  );
}
