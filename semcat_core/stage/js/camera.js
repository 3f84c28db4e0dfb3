// Which part of a map is on the screen.

import { clamp } from "./numbers.js";

const CLOSEST = 190; // pixels between two seats
const EASING = 90; // milliseconds
const BORDER = 12; // pixels

/**
 * From a map's units to pixels. `pitch` is the pixels in one unit.
 * @typedef {{width: number, height: number, pitch: number, x: (x: number) => number, y: (y: number) => number}} Lens
 * @typedef {{zoom: number, x: number, y: number}} Shot its centre is in widths of the map
 */

export class Camera {
  /** @type {Shot} */
  now = { zoom: 1, x: 0, y: 0 };
  /** @type {Shot} */
  goal = { zoom: 1, x: 0, y: 0 };
  width = 1;
  height = 1;
  /** If not 0, the shape of the map whatever the screen's. */
  fixedAspect = 0;

  /** The shape of the map that fills the screen, in coarse steps so that few resizes change it. */
  get aspect() {
    if (this.fixedAspect) return this.fixedAspect;
    const exact = Math.max(this.width - BORDER, 1) / Math.max(this.height - 2 * BORDER, 1);
    return 1.06 ** Math.round(Math.log(clamp(exact, 0.4, 5)) / Math.log(1.06));
  }

  /** The width of the whole map in pixels, when it is not zoomed. */
  get #span() {
    return Math.max(Math.min(this.width - BORDER, (this.height - 2 * BORDER) * this.aspect), 1);
  }

  /** @type {(mapWidth: number, shot?: Shot) => Lens} */
  lens(mapWidth, shot = this.now) {
    const { width, height } = this;
    const span = this.#span * shot.zoom;
    const pitch = span / mapWidth;
    const [left, top] = [width / 2 - shot.x * span, height / 2 - 3 - shot.y * span];
    return { width, height, pitch, x: (x) => left + x * pitch, y: (y) => top + y * pitch };
  }

  /** Zoom, keeping one pixel where it is. @type {(factor: number, mapWidth: number, x?: number, y?: number) => void} */
  zoomBy(factor, mapWidth, x = this.width / 2, y = this.height / 2) {
    const { goal } = this;
    const zoom = clamp(goal.zoom * factor, 1, Math.max((CLOSEST * mapWidth) / this.#span, 1));
    const shift = (1 / goal.zoom - 1 / zoom) / this.#span;
    this.#aim(zoom, goal.x + (x - this.width / 2) * shift, goal.y + (y - this.height / 2) * shift);
  }

  /** Move at once, as under a dragging hand. @type {(dx: number, dy: number) => void} */
  panBy(dx, dy) {
    const span = this.#span * this.goal.zoom;
    this.#aim(this.goal.zoom, this.goal.x - dx / span, this.goal.y - dy / span);
    this.now = { ...this.goal };
  }

  /** Centre on a point, with this many pixels between seats if given. @type {(x: number, y: number, mapWidth: number, pitch?: number) => void} */
  centreOn(x, y, mapWidth, pitch) {
    const zoom = pitch ? Math.max((pitch * mapWidth) / this.#span, 1) : this.goal.zoom;
    this.#aim(zoom, x / mapWidth, y / mapWidth);
  }

  /** The same view of the same layout, on a screen of another size. @param {{width: number, height: number}} size */
  resized(size) {
    const { goal, aspect } = this;
    return Object.assign(new Camera(), size, { now: goal, goal, fixedAspect: aspect });
  }

  reset() {
    this.#aim(1, 0, 0);
  }

  /** @type {(zoom: number, x: number, y: number) => void} */
  #aim(zoom, x, y) {
    const reach = Math.min(0.5, 0.75 * (1 - 1 / zoom));
    const down = reach / this.aspect;
    this.goal = { zoom, x: clamp(x, -reach, reach), y: clamp(y, -down, down) };
  }

  /** Let time pass, and say whether it is still moving. @param {number} elapsed */
  advance(elapsed) {
    const { now, goal } = this;
    const share = 1 - Math.exp(-elapsed / EASING);
    // Easing the field of view, not the zoom, keeps the point under the pointer still.
    const zoom = 1 / (1 / now.zoom + (1 / goal.zoom - 1 / now.zoom) * share);
    this.now = { zoom, x: now.x + (goal.x - now.x) * share, y: now.y + (goal.y - now.y) * share };
    const gap =
      Math.abs(zoom / goal.zoom - 1) + zoom * Math.hypot(goal.x - this.now.x, goal.y - this.now.y);
    if (gap < 0.001) this.now = { ...goal };
    return gap >= 0.001;
  }
}
