// The stage as one picture to be saved, with a title, a legend and the document's number.
/** @import { Painter } from "./painter.js" */
/** @import { Metric } from "./types.js" */
/** @import { Stage } from "./stage.js" */

import { PRINT } from "./colours.js";
import { DASHES, paintCurve, written } from "./curves.js";
import { plural } from "./numbers.js";
import { fitted } from "./painter.js";
import { categoryTitle, colourKey, story } from "./sentences.js";
import { Show } from "./show.js";
import { Store } from "./store.js";

export const POSTER_WIDTH = 1280;
const [MARGIN, GAP, HEAD, CURVES, LEGEND_ROW] = [20, 12, 80, 112, 17]; // pixels
const MOST_KEYS = 90;

/**
 * A legend's entries in rows.
 * @param {{title: string, colour: string, sign?: string}[]} entries
 * @param {Painter["measure"]} measure
 * @returns {{height: number, paint: (painter: Painter, top: number) => void}}
 */
export function legend(entries, measure) {
  const shown = entries.slice(0, MOST_KEYS);
  const more = entries.length - shown.length;
  if (more) shown.push({ title: `and ${more} smaller ones`, colour: PRINT.paper });
  const style = { size: 12, colour: PRINT.ink };
  let [x, row] = [MARGIN, 0];
  const placed = shown.map(({ title: text, colour: fill, sign }) => {
    const width = measure(text, style) + 26;
    if (x > MARGIN && x + width > POSTER_WIDTH) [x, row] = [MARGIN, row + 1];
    x += width;
    return { text, fill, sign, x: x - width, y: (row + 0.5) * LEGEND_ROW };
  });
  return {
    height: placed.length ? (row + 1) * LEGEND_ROW : 0,
    paint(painter, top) {
      for (const each of placed) {
        if (each.sign)
          painter.text(each.sign, each.x, top + each.y, { size: 12, colour: each.fill });
        else painter.circle(each.x + 5, top + each.y, 4.5, { fill: each.fill });
        painter.text(each.text, each.x + 13, top + each.y, style);
      }
    },
  };
}

/** A picture's title on the left, and its document on the right. @type {(painter: Painter, title: string, where: string) => void} */
export function paintHeading(painter, title, where) {
  const style = { size: 21, bold: true, colour: PRINT.ink };
  painter.text(fitted(painter, title, style, POSTER_WIDTH - 360), MARGIN, 28, style);
  painter.text(where, POSTER_WIDTH - MARGIN, 28, { size: 18, colour: PRINT.ink, align: "right" });
}

/** A copy of the stage with a clock of its own, so that recording it disturbs nothing. */
export class Poster {
  /**
   * @param {Stage} stage
   * @param {Painter["measure"]} measure
   */
  constructor(stage, measure) {
    const original = /** @type {Show} */ (stage.show);
    const { film, length, chapters, pick, followed } = stage.store;
    this.store = Object.assign(new Store(), { film, length, chapters, pick, followed });
    Object.assign(this.store, {
      position: original.position,
      stepped: original.sceneTime !== null,
    });
    this.show = new Show(this.store, original.film, [...original.maps.keys()]);
    this.title = stage.host.title;
    this.metrics = stage.curves.map((curve) => curve.metric);
    const count = original.maps.size;
    this.mapWidth = (POSTER_WIDTH - 2 * MARGIN - (count - 1) * GAP) / count;
    // Maps keep the shape that they have on the screen, and so their layout.
    const scale = this.mapWidth / stage.views[0].map.camera.width;
    this.mapHeight = stage.views[0].map.camera.height * scale;
    for (const { panel, map } of stage.views) {
      const camera = map.camera.resized({ width: this.mapWidth, height: this.mapHeight });
      Object.assign(this.show.maps.get(panel) ?? {}, { camera });
    }
    this.show.update(0, true);
    this.legend = legend(this.#legendEntries(), measure);
    this.height =
      2 * Math.ceil((HEAD + 24 + this.mapHeight + 30 + this.legend.height + CURVES + 14) / 2);
  }

  #legendEntries() {
    const { film, colouring, colouredBy } = this.show;
    return [...colouring.colours].map(([key, colour]) => {
      if (colouredBy < 0) return { title: film.header.classes[key].name, colour };
      const members = [...film.header.words.keys()].filter((word) => colouring.keys[word] === key);
      const name = film.name(colouredBy, film.frontier, key, members);
      return { title: name || categoryTitle(this.show, colouredBy, key), colour };
    });
  }

  /** @param {Painter} painter */
  paint(painter) {
    const { show, mapWidth, mapHeight } = this;
    const { header } = show.film;
    painter.box(0, 0, POSTER_WIDTH, this.height, 0, { fill: PRINT.paper });
    paintHeading(painter, this.title, show.film.axis.within(show.position, header.length));
    const told = story(show);
    const line = { size: 15, colour: PRINT.muted };
    if (told)
      painter.text(
        fitted(painter, `${told.lead}: ${told.text}`, line, POSTER_WIDTH - 2 * MARGIN),
        MARGIN,
        56,
        line,
      );
    [...show.maps].forEach(([panel, map], n) => {
      const left = MARGIN + n * (mapWidth + GAP);
      const { title, colour } = header.panels[panel];
      const count = plural(map.swarm.layout?.islands.size ?? 0, "category", "categories");
      const style = { size: 16, bold: true, colour: PRINT.ink };
      painter.path(
        (pen) => {
          pen.moveTo(left + 1, HEAD + 8);
          pen.lineTo(left + 22, HEAD + 8);
        },
        { stroke: colour, width: 2.5, dash: DASHES[panel % DASHES.length] },
      );
      painter.text(fitted(painter, title, style, mapWidth - 150), left + 30, HEAD + 8, style);
      painter.text(count, left + mapWidth, HEAD + 8, { ...line, align: "right" });
      painter.box(left, HEAD + 24, mapWidth, mapHeight, 10, { fill: PRINT.sea });
      painter.within(left, HEAD + 24, mapWidth, mapHeight, () => show.paint(panel, painter, PRINT));
    });
    const below = HEAD + 24 + mapHeight;
    const key = `Each dot is a word, and each island a category. ${colourKey(show)}`;
    painter.text(key, MARGIN, below + 16, { size: 13, colour: PRINT.muted });
    this.legend.paint(painter, below + 27);
    const width = (POSTER_WIDTH - 2 * MARGIN + 2 * GAP) / this.metrics.length - 2 * GAP;
    this.metrics.forEach((metric, n) => {
      const top = below + 34 + this.legend.height;
      painter.within(MARGIN + n * (width + 2 * GAP), top, width, CURVES, () =>
        this.#paintCurve(painter, metric, width),
      );
    });
  }

  /** @type {(painter: Painter, metric: Metric, width: number) => void} */
  #paintCurve(painter, metric, width) {
    const { show } = this;
    const style = { size: 13, colour: PRINT.ink };
    painter.text(metric.title, 0, 10, { ...style, bold: true });
    [...show.maps.keys()].reverse().forEach((panel, n) => {
      const found = show.value(panel, metric);
      if (!found) return;
      const x = width - 62 * (n + 1);
      painter.circle(x + 4, 10, 4, { fill: show.film.header.panels[panel].colour });
      painter.text(
        `${found.position === show.position ? "" : "≈ "}${written(found.value, metric)}`,
        x + 12,
        10,
        style,
      );
    });
    const frame = { width, height: CURVES - 20, type: 1 };
    painter.within(0, 20, width, frame.height, () =>
      paintCurve(painter, PRINT, frame, show.film, metric, show.position, show.exactValues(metric)),
    );
  }
}
