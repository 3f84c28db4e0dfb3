// The slider, with landmarks and chapters above it and a word's moves below.
/** @import { Store } from "./store.js" */

import { changeDetector, make, put, sizeOf } from "./dom.js";
import { CanvasPainter } from "./painter.js";

const THUMB = 16; // pixels, as in the style sheet
const MARK_ROW = 8;
const REACH = 6; // pixels from a mark within which a click goes to it

export class Timeline {
  #marksChanged = changeDetector();
  #positionChanged = changeDetector();

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    this.slider = make("input", {
      ...{ type: "range", min: "0", step: "1", "aria-label": "Timeline" },
      oninput: () => store.go(this.slider.valueAsNumber),
    });
    const canvas = make("canvas", {
      "aria-hidden": true,
      onclick: (/** @type {MouseEvent} */ event) => {
        const stop = this.#stopAt(event.offsetX);
        if (stop) store.visit(stop);
      },
      onpointermove: (/** @type {PointerEvent} */ event) => {
        const stop = this.#stopAt(event.offsetX);
        canvas.style.cursor = stop ? "pointer" : "";
        canvas.title = stop
          ? `${this.store.axis.at(stop.position)}. ${"caption" in stop ? stop.caption : stop.sentence}`
          : "";
      },
    });
    this.painter = new CanvasPainter(canvas);
    this.buffered = make("i", { className: "sc-buffered" });
    this.played = make("i", { className: "sc-played" });
    const track = make("div", { className: "sc-track" }, this.buffered, this.played);
    this.element = make("div", { className: "sc-timeline" }, canvas, track, this.slider);
    this.size = sizeOf(this.element, () => store.redraw());
    store.watch(() => this.#draw());
  }

  /** @param {number} position */
  #x(position) {
    return THUMB / 2 + ((this.size.width - THUMB) * position) / this.store.length;
  }

  /** @param {number} x */
  #stopAt(x) {
    /** @param {{position: number}} stop */
    const distance = (stop) => Math.abs(this.#x(stop.position) - x);
    const stops = [...this.store.chapters, ...(this.store.film?.landmarks ?? [])];
    return stops
      .filter((stop) => distance(stop) < REACH)
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  #draw() {
    const { position, length, film, hovered, followed, chapters, revision } = this.store;
    if (this.#positionChanged(position, length, film?.frontier)) {
      put(this.slider, "max", `${length}`);
      put(this.slider, "value", `${position}`);
      this.slider.ariaValueNow = `${position}`;
      this.slider.ariaValueText = this.store.axis.within(position, length);
      this.played.style.transform = `scaleX(${position / length})`;
      this.buffered.style.transform = `scaleX(${(film?.frontier ?? length) / length})`;
    }
    const word = hovered ?? followed;
    const { width, height } = this.size;
    if (this.#marksChanged(film, revision, word, chapters, width, height) && width)
      this.#paintMarks(word);
  }

  /** @param {number | null} word */
  #paintMarks(word) {
    const { painter, store } = this;
    const { width, height } = this.size;
    painter.begin(width, height, "sans-serif");
    const panels = store.film?.header.panels ?? [];
    for (const { position, panel, kind } of store.film?.landmarks ?? []) {
      const [x, fill] = [this.#x(position), panels[panel].colour];
      const y = MARK_ROW + (panel % 2 ? 2.5 : -2.5);
      if (kind === "learned")
        painter.path((pen) => outline(pen, [x, y - 4, x + 3.2, y, x, y + 4, x - 3.2, y]), { fill });
      else painter.circle(x, y, 1.9, { fill, alpha: 0.8 });
    }
    for (const { position } of store.chapters) {
      const x = this.#x(position);
      const flag = [x, 18, x, 1, x + 9, 4.5, x, 8];
      painter.path((pen) => outline(pen, flag), { fill: "#d5395a", stroke: "#d5395a", width: 1.4 });
    }
    if (word === null) return;
    const lane = Math.min(6, 13 / panels.length);
    panels.forEach(({ colour }, panel) => {
      const columns = new Set(
        store.film?.movesOf(panel, word).map((at) => Math.round(this.#x(at))),
      );
      for (const x of columns)
        painter.box(x - 0.75, height - 13 + panel * lane, 1.5, lane - 1, 0, { fill: colour });
    });
  }
}

/** @type {(pen: import("./painter.js").Pen, points: number[]) => void} */
function outline(pen, points) {
  for (let n = 0; n < points.length; n += 2) pen[n ? "lineTo" : "moveTo"](points[n], points[n + 1]);
  pen.closePath();
}
