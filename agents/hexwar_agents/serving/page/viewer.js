// A replay: any moment can be scrubbed to, and none is simulated again.
import { post } from "./api.js";
import { Cast } from "./cast.js";
import { $, button, download, fill, html, pause } from "./dom.js";
import { Log } from "./log.js";
import { pace } from "./map/theatre.js";
import { setBusy } from "./panel.js";
import { View } from "./view.js";

function positionsOf(replay) {
  const conditions = new Map();
  return replay.moments.map(({ changed, events: _, ...status }) => {
    for (const [name, condition] of Object.entries(changed))
      conditions.set(name, { name, ...replay.units[name], ...condition });
    return { ...status, map: replay.map, units: [...conditions.values()].filter(({ at }) => at) };
  });
}

export class Viewer extends View {
  #run = 0; // changes to stop what is being acted out
  #playing = false;

  /** Returns the function that puts it on the screen. `back` returns to the battle in play, if any. */
  static async prepare(replay, app, back) {
    const art = await post("/replay-art", { replay });
    const units = Object.entries(replay.units).map(([name, unit]) => ({ name, ...unit }));
    return () => new Viewer(new Cast(replay.scenario, art, units, app.games), replay, back);
  }

  constructor(cast, replay, back) {
    const positions = positionsOf(replay);
    super(cast, positions[0], replay.players);
    Object.assign(this, { replay, positions, log: new Log(cast) });
    this.slider = html("input", {
      type: "range",
      min: 0,
      max: positions.length - 1,
      "aria-label": "Moment",
      oninput: () => this.jump(this.slider.valueAsNumber),
    });
    this.status = html("p", { class: "ends" });
    this.toggle = button(
      "Play",
      () => (this.#playing ? this.jump(this.moment) : this.#play()),
      "primary default",
    );
    setBusy(false);
    this.showPanel({
      title: "Replay",
      body: [this.slider, this.status],
      aids: back && button("Back to the battle", back, "aid"),
      buttons: [
        button("‹", () => this.step(-1), null, { "aria-label": "Previous" }),
        button("›", () => this.step(1), null, { "aria-label": "Next" }),
        this.toggle,
      ],
    });
    this.#show(0);
  }

  saveReplay = async () => download(`${this.cast.scenario.name}-replay.json`, this.replay);
  step = (by) => this.jump(Math.max(0, Math.min(this.positions.length - 1, this.moment + by)));
  steer = (across) => across !== 0 && (this.step(across), true);

  jump(moment) {
    this.#run += 1;
    this.#playing = false;
    this.#show(moment);
  }

  #show(moment) {
    const { events } = this.replay.moments[moment];
    Object.assign(this, { moment, position: this.positions[moment] });
    this.slider.value = moment;
    fill(this.toggle, this.#playing ? "Pause" : "Play");
    fill(
      this.status,
      html("span", {}, `Moment ${moment} of ${this.positions.length - 1}`),
      this.position.over && html("b", {}, this.verdict()),
    );
    this.#rewind(moment);
    for (const event of events) this.theatre.play(event, 0);
    this.draw();
    this.log.add([{ events }]);
    if (!events.length) fill($("log"), html("p", { class: "faint" }, "The armies deploy."));
  }

  #rewind(moment) {
    this.board.show(this.positions[Math.max(0, moment - 1)].units);
    this.theatre.clear();
    this.log.clear();
  }

  async #play() {
    const run = ++this.#run;
    const going = () => run === this.#run && !this.closed;
    this.#playing = true;
    this.#show(this.moment === this.positions.length - 1 ? 0 : this.moment);
    while (going() && this.moment < this.positions.length - 1) {
      const moment = this.moment + 1;
      this.#rewind(moment);
      for (const event of this.replay.moments[moment].events) {
        if (going()) this.log.event(event);
        if (going()) await this.theatre.play(event);
      }
      if (going()) this.#show(moment);
      await pause(500 * Math.max(pace(), 0.6));
    }
    if (going()) this.jump(this.moment);
  }
}
