// A replay: any moment can be scrubbed to, and none is simulated again.
import { post } from "./api.js";
import { Cast } from "./cast.js";
import { $, button, download, fill, html, pause } from "./dom.js";
import { withStandings } from "./effects.js";
import { Log } from "./log.js";
import { pace } from "./map/theatre.js";
import { setBusy } from "./panel.js";
import { View } from "./view.js";

/** Of the whole battle, or as one `side` saw it. */
function positionsOf(replay, side) {
  const [conditions, { moments, units }] = [new Map(), replay.views?.[side] ?? replay];
  return moments.map(({ changed, ...status }) => {
    for (const [name, condition] of Object.entries(changed))
      conditions.set(name, { name, ...units[name], ...condition });
    return withStandings({
      ...status,
      view: side ?? replay.view,
      map: replay.map,
      units: [...conditions.values()],
    });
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
      title: replay.view == null ? "Replay" : ["Replay, as ", cast.sideTag(replay.view), " saw it"],
      body: [this.slider, this.status, replay.views && this.#eyes()],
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

  #eyes() {
    const choice = (side) => {
      const input = html("input", {
        type: "radio",
        name: "eyes",
        checked: side === null,
        onchange: () => this.#seeAs(side),
      });
      return html("label", {}, input, side === null ? "Everything" : `What ${this.cast.side(side)} saw`);
    };
    return html("fieldset", { class: "pills" }, html("legend", {}, "Show"), [null, 0, 1].map(choice));
  }

  /** Each side has its own moments, so it goes to the one that is nearest in time. */
  #seeAs(side) {
    const time = ({ round, phase, over }) =>
      over ? Infinity : 100 * round + this.cast.phases.findIndex(([name]) => name === phase);
    const now = this.moment ? time(this.position) : -Infinity;
    this.positions = positionsOf(this.replay, side);
    this.jump(
      Math.max(
        0,
        this.positions.findLastIndex((position) => time(position) <= now),
      ),
    );
  }

  #show(moment) {
    const { events } = this.positions[moment];
    Object.assign(this, { moment, position: this.positions[moment] });
    Object.assign(this.slider, { max: this.positions.length - 1, value: moment });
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
    this.theatre.outcome = this.positions[moment].units;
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
      for (const event of this.positions[moment].events) {
        if (going()) this.log.event(event);
        if (going()) await this.theatre.play(event);
      }
      if (going()) this.#show(moment);
      await pause(500 * Math.max(pace(), 0.6));
    }
    if (going()) this.jump(this.moment);
  }
}
