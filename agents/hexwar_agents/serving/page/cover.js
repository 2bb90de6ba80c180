// The screen that hides the battle while two players change places.
import { $, button, fill, html } from "./dom.js";
import { ignoreRepeats } from "./repeats.js";

const isCovered = () => document.body.classList.contains("covered");

$("cover").addEventListener("close", () => isCovered() && $("cover").showModal());

/** Settles when that side's player says so. The battle stays hidden until `uncover`. */
export function cover(cast, side) {
  return new Promise((resolve) => {
    fill(
      $("cover"),
      html("h2", {}, "Hand the screen to ", cast.sideTag(side)),
      html(
        "p",
        { class: "faint" },
        "Each side sees only what its own units can. ",
        cast.sideTag(1 - side),
        ", please look away.",
      ),
      button(`Show what ${cast.side(side)} sees`, () => (ignoreRepeats(), resolve()), "primary"),
    );
    document.body.classList.add("covered");
    $("cover").showModal();
  });
}

export function uncover() {
  document.body.classList.remove("covered");
  $("cover").close();
}
