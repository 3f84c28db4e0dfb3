// Zooming, dragging, hovering and clicking on a map.
/** @import { IslandMap } from "./island-map.js" */

import { iconButton, make, sizeOf } from "./dom.js";
import { CanvasPainter } from "./painter.js";

const DRAG = 4; // pixels before a press becomes a drag
const SCROLLING = 500; // milliseconds after the page has scrolled in which the wheel goes on scrolling it
const CLOSE_PITCH = 62;

let scrolledAt = Number.NEGATIVE_INFINITY;
globalThis.addEventListener?.(
  "scroll",
  () => {
    scrolledAt = performance.now();
  },
  { capture: true, passive: true },
);

/** @typedef {ReturnType<IslandMap["find"]>} Found */

/** A map on the screen, with its zoom buttons and its tooltip. */
export class MapCanvas {
  /**
   * @param {IslandMap} map
   * @param {object} on
   * @param {() => void} on.change the camera or the size has changed
   * @param {(found: Found) => (Node | string)[]} on.hover returns the tooltip's content
   * @param {(found: Found) => void} on.click
   */
  constructor(map, on) {
    this.map = map;
    this.on = on;
    this.canvas = make("canvas", { role: "img" });
    this.painter = new CanvasPainter(this.canvas);
    this.tip = make("div", { className: "sc-tip", hidden: true });
    const zoom = make(
      "div",
      { className: "sc-zoom" },
      iconButton("plus", "Zoom in", () => this.#zoom(2)),
      iconButton("minus", "Zoom out", () => this.#zoom(0.5)),
      iconButton("whole", "Whole map", () => this.#zoom(0)),
    );
    this.element = make("div", { className: "sc-sea" }, this.canvas, zoom, this.tip);
    this.size = sizeOf(this.element, () => {
      Object.assign(map.camera, this.size);
      this.#changed();
    });
    this.#listen();
  }

  #changed() {
    this.map.labels = null;
    this.tip.hidden = true;
    this.canvas.style.touchAction = this.map.camera.goal.zoom > 1 ? "none" : "";
    this.on.change();
  }

  /** @type {(factor: number, x?: number, y?: number) => void} */
  #zoom(factor, x, y) {
    this.map.camera.zoomBy(factor, this.map.swarm.width, x, y);
    this.#changed();
  }

  #listen() {
    const { canvas, map } = this;
    /** @type {{x: number, y: number, isDrag: boolean} | null} */
    let press = null;
    canvas.addEventListener(
      "wheel",
      (event) => {
        const isWhole = map.camera.goal.zoom === 1;
        const isForPage =
          (isWhole && event.deltaY > 0) || performance.now() - scrolledAt < SCROLLING;
        if (isForPage && !event.ctrlKey) return;
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 3 : 1);
        this.#zoom(Math.exp(-pixels / 300), event.offsetX, event.offsetY);
      },
      { passive: false },
    );
    canvas.onpointerdown = (event) => {
      if (event.button) return;
      press = { x: event.offsetX, y: event.offsetY, isDrag: false };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = ({ offsetX: x, offsetY: y }) => {
      if (!press) return this.#hover(x, y);
      if (!press.isDrag && Math.hypot(x - press.x, y - press.y) < DRAG) return;
      map.camera.panBy(x - press.x, y - press.y);
      press = { x, y, isDrag: true };
      this.#changed();
    };
    canvas.onpointerup = (event) => {
      if (press && !press.isDrag) this.on.click(map.find(event.offsetX, event.offsetY));
      press = null;
    };
    canvas.onpointercancel = () => {
      press = null;
    };
    canvas.onpointerleave = () => this.#hover(-1e3, -1e3);
    canvas.ondblclick = ({ offsetX: x, offsetY: y }) => {
      const { land } = map.find(x, y);
      if (!land || map.lens.pitch > 0.9 * CLOSE_PITCH) return this.#zoom(2, x, y);
      map.camera.centreOn(land.goal.x, land.goal.y, map.swarm.width, CLOSE_PITCH * map.type);
      this.#changed();
    };
  }

  /** @type {(x: number, y: number) => void} */
  #hover(x, y) {
    const { tip, size } = this;
    const content = this.on.hover(x < 0 ? {} : this.map.find(x, y));
    this.canvas.style.cursor = content.length ? "pointer" : "";
    tip.hidden = !content.length;
    tip.replaceChildren(...content);
    const [isLeft, isHigh] = [x < size.width / 2, y < size.height / 2];
    const sides = [
      isHigh ? y + 18 : null,
      isLeft ? null : size.width - x + 8,
      isHigh ? null : size.height - y + 18,
      isLeft ? x + 8 : null,
    ];
    tip.style.inset = sides.map((side) => (side === null ? "auto" : `${side}px`)).join(" ");
  }
}
