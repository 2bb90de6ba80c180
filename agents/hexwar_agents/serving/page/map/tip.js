// The box that describes what is pointed at. It keeps off the thing itself.
import { fill, html } from "../dom.js";

export class Tip {
  element = html("div", { class: "tip", hidden: true });

  constructor(board) {
    this.board = board;
  }

  hide() {
    this.element.hidden = true;
  }

  /** About a point of the map: `beside` it, on the side away from the acting unit, or else in a corner. */
  show(content, point, beside) {
    const { element, board } = this;
    element.hidden = !content;
    if (!content) return;
    fill(element, content);
    const [matrix, box] = [board.element.getScreenCTM(), board.host.getBoundingClientRect()];
    const seen = new DOMPoint(...point).matrixTransform(matrix);
    const [x, y, clear] = [seen.x - box.left, seen.y - box.top, 110 * matrix.a + 4];
    const [width, height] = [element.offsetWidth, element.offsetHeight];
    let [left, top] = [0, x < width + clear && y < height + clear ? box.height - height : 0];
    if (beside) {
      const [fitsAbove, fitsBelow] = [y, box.height - y].map((room) => room > clear + height);
      const above = fitsAbove && (!fitsBelow || point[1] <= (board.actingPoint() ?? point)[1]);
      left = Math.max(4, Math.min(box.width - width - 4, x - width / 2));
      top = above ? y - clear - height : y + clear;
    }
    Object.assign(element.style, { left: `${left}px`, top: `${top}px` });
  }
}
