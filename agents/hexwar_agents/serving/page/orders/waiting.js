// The panel while a bot plays, or a player at another screen.
import { button, fill, html } from "../dom.js";
import { setBusy } from "../panel.js";

export class Waiting {
  #status = html("p");

  constructor(match) {
    this.match = match;
  }

  show() {
    const { match } = this;
    const { paused, watching } = match;
    const side = match.position.decision?.side ?? 1 - match.state.seat;
    const bot =
      match.state.players[side] ?? (match.state.awaiting === "opponent" ? "the other player" : null);
    match.draw();
    setBusy(match.busy, true);
    fill(
      this.#status,
      match.cast.sideTag(side),
      ` (${bot ?? match.counsel.bot}) ${paused ? "is next" : "is playing"}`,
    );
    const title = watching ? "Watching" : bot ? "The enemy's move" : "Autoplay";
    const look = `${title} ${paused}`;
    if (this.#status.isConnected && look === this.look) return; // so that a click on Pause lands
    this.look = look;
    this.#status.classList.toggle("thinking", !paused);
    match.showPanel({
      title,
      body: [this.#status, watching && html("p", { class: "faint" }, "Ask “Why?” of anything in the log.")],
      buttons: watching && [
        paused && button("Step", () => match.stepOn()),
        button(paused ? "Play" : "Pause", () => match.togglePause(), "primary default"),
      ],
    });
  }
}
