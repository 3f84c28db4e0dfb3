// A curve on the screen, under its title and its latest values. A click goes to that document.
/** @import { Show } from "./show.js" */
/** @import { Metric } from "./types.js" */
/** @import { Theme } from "./colours.js" */

import { paintCurve, positionAt, written } from "./curves.js";
import { changeDetector, make, put, sizeOf, swatch } from "./dom.js";
import { CanvasPainter } from "./painter.js";

const FIRST_SCORE = "ami";

export class CurveView {
  #changed = changeDetector();
  #type = 1;

  /**
   * @param {Show} show
   * @param {Metric[]} metrics more than one makes a choice
   */
  constructor(show, metrics) {
    this.show = show;
    this.metric = metrics.find(({ key }) => key === FIRST_SCORE) ?? metrics[0];
    const choice = make(
      "select",
      { "aria-label": "Score" },
      ...metrics.map(({ title }) => new Option(title)),
    );
    choice.selectedIndex = metrics.indexOf(this.metric);
    choice.onchange = () => {
      this.metric = metrics[choice.selectedIndex];
      show.store.redraw();
    };
    this.title = metrics.length > 1 ? choice : make("b", {}, this.metric.title);
    this.values = new Map([...show.maps.keys()].map((panel) => [panel, make("span")]));
    const readings = [...this.values].map(([panel, value]) => {
      const { title, colour } = show.film.header.panels[panel];
      return make("span", { title }, swatch(colour), value);
    });
    /** @param {PointerEvent} event */
    const go = (event) => {
      if (event.buttons !== 1) return;
      if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      show.store.go(
        positionAt(event.offsetX, this.size.width, show.film.header.length, this.#type),
      );
    };
    const canvas = make("canvas", { onpointerdown: go, onpointermove: go, "aria-hidden": true });
    const plot = make("div", { className: "sc-plot" }, canvas);
    this.painter = new CanvasPainter(canvas);
    this.size = sizeOf(plot, () => show.store.redraw());
    this.element = make("figure", {}, make("figcaption", {}, this.title, ...readings), plot);
  }

  /** @type {(theme: Theme, type: number) => void} */
  draw(theme, type) {
    const { show, metric, painter } = this;
    const { width, height } = this.size;
    const { position, film, store } = show;
    if (!width || !this.#changed(position, store.revision, metric, theme, width, height, type))
      return;
    this.#type = type;
    put(this.title, "title", metric.description);
    for (const [panel, element] of this.values) {
      const found = show.value(panel, metric);
      const isOlder = found !== null && found.position !== position;
      put(
        element,
        "textContent",
        found ? `${isOlder ? "≈ " : ""}${written(found.value, metric)}` : "–",
      );
      put(
        element,
        "title",
        found
          ? `${film.header.panels[panel].title}, ${film.axis.at(found.position).toLowerCase()}`
          : "",
      );
    }
    painter.begin(width, height, theme.font);
    paintCurve(
      painter,
      theme,
      { width, height, type },
      film,
      metric,
      position,
      show.exactValues(metric),
    );
  }
}
