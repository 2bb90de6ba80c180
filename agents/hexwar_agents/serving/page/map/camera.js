// Zooming and panning an SVG: by wheel, by dragging and by pinching.
import { calm } from "../dom.js";

const DRAG_PIXELS = 7;
const NARROWEST = 900; // about five hexes
const DISTANT = 7; // map units to a pixel, beyond which readable badges would cover each other

export class Camera {
  #pointers = new Map();
  #travel = 0;
  #gliding = 0;

  constructor(element) {
    this.element = element;
    new ResizeObserver(() => this.#tellScale()).observe(element);
    element.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)), this.point(event));
      },
      { passive: false },
    );
    element.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) this.#pointers.clear();
      this.#pointers.set(event.pointerId, event);
      this.#travel = 0;
    });
    element.addEventListener("pointermove", (event) => this.#drag(event));
    for (const end of ["pointerup", "pointercancel", "pointerleave"]) {
      element.addEventListener(end, (event) => this.#pointers.delete(event.pointerId));
    }
    element.addEventListener(
      "click",
      (event) => this.#travel > DRAG_PIXELS && event.stopImmediatePropagation(),
      true,
    );
  }

  frame(whole) {
    this.whole = whole;
    this.#look(...whole);
  }

  point({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse());
    return [x, y];
  }

  zoom(factor, around) {
    const [left, top, width, height] = this.view;
    const [x, y] = around ?? [left + width / 2, top + height / 2];
    const scale = Math.min(this.whole[2], Math.max(NARROWEST, width / factor)) / width;
    this.#look(x - (x - left) * scale, y - (y - top) * scale, width * scale, height * scale);
  }

  /** Pans only if the point is out of view, or nearly. */
  reveal([x, y]) {
    const [left, top, width, height] = this.view;
    const inside = (value, start, length) => Math.abs(value - start - length / 2) < 0.38 * length;
    if (width >= this.whole[2] || (inside(x, left, width) && inside(y, top, height))) return;
    const [began, duration] = [performance.now(), calm.matches ? 0 : 300];
    const glide = () => {
      const done = duration ? Math.min((performance.now() - began) / duration, 1) : 1;
      const share = done * (2 - done);
      this.#look(left + share * (x - width / 2 - left), top + share * (y - height / 2 - top), width, height);
      if (done < 1) this.#gliding = requestAnimationFrame(glide);
    };
    glide();
  }

  #look(left, top, width, height) {
    cancelAnimationFrame(this.#gliding);
    const [x, y, across, down] = this.whole;
    const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
    this.view = [clamp(left, x, x + across - width), clamp(top, y, y + down - height), width, height];
    this.element.setAttribute("viewBox", this.view.join(" "));
    this.#tellScale();
  }

  /** The styles keep badges and the acting unit's marker readable, however far out the map is zoomed. */
  #tellScale() {
    const pixels = this.element.getScreenCTM()?.a;
    if (!pixels) return;
    this.element.style.setProperty("--pixel", (1 / pixels).toFixed(2));
    this.element.classList.toggle("distant", 1 / pixels > DISTANT);
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return;
    this.#pointers.set(event.pointerId, event);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const other = [...this.#pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    const zoomed = this.view[2] < this.whole[2];
    if (other || zoomed) this.#travel += apart(event, before);
    if (other) return this.zoom(apart(event, other) / Math.max(apart(before, other), 1), this.point(other));
    const [[fromX, fromY], [toX, toY], [left, top, ...size]] = [
      this.point(before),
      this.point(event),
      this.view,
    ];
    if (this.#travel > DRAG_PIXELS) this.#look(left + fromX - toX, top + fromY - toY, ...size);
  }
}
