// Saving the stage: a moment as SVG, PNG or CSV, and a stretch as a GIF.
/** @import { Stage } from "./stage.js" */
/** @import { Show } from "./show.js" */
/** @import { Painter } from "./painter.js" */

import { PRINT } from "./colours.js";
import { button, make, menu, save } from "./dom.js";
import { UNMET } from "./film.js";
import { GifWriter, paletteFor } from "./gif.js";
import { whole } from "./numbers.js";
import { CanvasPainter } from "./painter.js";
import { POSTER_WIDTH, Poster } from "./poster.js";
import { categoryTitle, classesOf } from "./sentences.js";
import { SCENE_SPEED } from "./store.js";
import { SvgPainter } from "./svg.js";

const PNG_SCALE = 2.5;
const GIF_FRAME = 70; // milliseconds
const [SETTLING, HOLD] = [1100, 2500]; // milliseconds at a GIF's end
const LONGEST_GIF = 60; // seconds

/** Measures text in the font of saved pictures. @returns {Painter["measure"]} */
export function printMeasure() {
  const ruler = new CanvasPainter(make("canvas"));
  ruler.begin(1, 1, PRINT.font);
  return (text, style) => ruler.measure(text, style);
}

/**
 * @param {{height: number, paint: (painter: Painter) => void}} picture
 * @param {"svg" | "png"} format
 * @param {string} name
 */
export function savePicture(picture, format, name) {
  if (format === "svg") {
    const painter = new SvgPainter(printMeasure());
    picture.paint(painter);
    const text = painter.finish(POSTER_WIDTH, picture.height, PRINT.font);
    return save(new Blob([text], { type: "image/svg+xml" }), `${name}.svg`);
  }
  const painter = new CanvasPainter(make("canvas"));
  painter.begin(POSTER_WIDTH, picture.height, PRINT.font, PNG_SCALE);
  picture.paint(painter);
  painter.canvas.toBlob((content) => content && save(content, `${name}.png`));
}

/** Rows as CSV in which no text is taken for a formula. @param {(string | number)[][]} rows */
export function csv(rows) {
  /** @param {string | number} cell */
  const quoted = (cell) => {
    if (typeof cell === "number") return `${cell}`;
    const text = /^\s*[=+\-@]/.test(cell) ? `'${cell}` : cell;
    return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return `\ufeff${rows.map((row) => row.map(quoted).join(",")).join("\n")}\n`;
}

/** @type {(rows: (string | number)[][], name: string) => void} */
export const saveCsv = (rows, name) =>
  save(new Blob([csv(rows)], { type: "text/csv" }), `${name}.csv`);

/** @param {Show} show */
function wordRows(show) {
  const { words, panels } = show.film.header;
  const gold = words.map((_, word) => classesOf(show, word).join("; "));
  /** @type {(string | number)[][]} */
  const rows = [["model", "documents", "word", "identity", "category", "gold"]];
  for (const [panel, map] of show.maps) {
    /** @type {Map<number, string>} */
    const titles = new Map();
    map.swarm.layout?.identities.forEach((identity, word) => {
      if (identity === UNMET) return;
      const title = titles.get(identity) ?? categoryTitle(show, panel, identity);
      titles.set(identity, title);
      rows.push([panels[panel].label, show.position, words[word], identity, title, gold[word]]);
    });
  }
  return rows;
}

/** Every recorded score of the shown learners, up to the present document. @param {Show} show */
function scoreRows({ film, maps, position }) {
  const { metrics, panels } = film.header;
  /** @type {(string | number)[][]} */
  const rows = [["model", "documents", ...metrics.map(({ key }) => key)]];
  for (const panel of maps.keys()) {
    const { positions, values } = film.scores[panel];
    const points = new Map(positions.map((at, n) => [at, values[n]]));
    const exact = film.moments.get(position)?.panels[panel].scores;
    if (exact && Object.keys(exact).length) points.set(position, exact);
    for (const [at, scores] of points) {
      if (at <= position)
        rows.push([panels[panel].label, at, ...metrics.map(({ key }) => scores[key] ?? "")]);
    }
  }
  return rows;
}

/**
 * Play a stretch off the screen, at an even pace however slow the machine.
 * @param {Stage} stage
 * @param {{from: number, to: number, seconds: number, scale?: number}} stretch
 * @param {(share: number) => boolean} report returns false to give up
 */
export async function recordGif(stage, { from, to, seconds, scale = 1 }, report) {
  const measure = printMeasure();
  const painter = new CanvasPainter(make("canvas"), true);
  /** @param {Poster} poster */
  const pixels = (poster) => {
    painter.begin(POSTER_WIDTH, poster.height, PRINT.font, scale);
    poster.paint(painter);
    return painter.context.getImageData(0, 0, painter.canvas.width, painter.canvas.height).data;
  };
  const poster = new Poster(stage, measure);
  const { store, show } = poster;
  const samples = [to, (from + to) / 2, from].map((position) => {
    Object.assign(store, { position: Math.round(position), stepped: false });
    show.update(0, true);
    return pixels(poster);
  });
  const gif = new GifWriter(painter.canvas.width, painter.canvas.height, paletteFor(samples));
  const [playing, speed] = [1000 * seconds, (to - from) / seconds];
  for (let now = 0; now <= playing + SETTLING; now += GIF_FRAME) {
    const position = Math.min(from + Math.ceil((speed * now) / 1000), to);
    Object.assign(store, {
      position,
      speed,
      playing: position < to,
      stepped: speed <= SCENE_SPEED && now > 0,
    });
    show.update(now, false);
    gif.add(pixels(poster), GIF_FRAME);
    await new Promise((resolve) => setTimeout(resolve));
    if (!report(now / (playing + SETTLING))) return null;
  }
  show.update(playing + 2 * SETTLING, true);
  gif.add(pixels(poster), HOLD);
  return gif.finish();
}

/** @param {Stage} stage */
function gifForm(stage) {
  const { store } = stage;
  /** @type {(label: string, value: number, min: number) => [HTMLInputElement, HTMLElement]} */
  const field = (label, value, min) => {
    const input = make("input", { type: "number", required: true, min, value });
    return [input, make("label", {}, label, input)];
  };
  const [[from, fromLabel], [to, toLabel], [seconds, secondsLabel]] = [
    field("From", 0, 0),
    field("to", store.length, 1),
    field("Seconds", 10, 1),
  ];
  seconds.max = `${LONGEST_GIF}`;
  from.max = to.max = `${store.length}`;
  const start = make("button", { type: "submit" }, "GIF");
  const form = make("form", { className: "sc-gif" }, fromLabel, toLabel, secondsLabel, start);
  /** The recording that is under way. @type {object | null} */
  let job = null;
  form.oninput = start.onclick = () => to.setCustomValidity("");
  form.onsubmit = async (event) => {
    event.preventDefault();
    const stretch = {
      from: from.valueAsNumber,
      to: to.valueAsNumber,
      seconds: seconds.valueAsNumber,
    };
    const frontier = store.film?.frontier ?? 0;
    if (stretch.to <= stretch.from) to.setCustomValidity("The stretch must end after it begins.");
    if (stretch.to > frontier)
      to.setCustomValidity(`Only ${whole(frontier)} documents have been learned so far.`);
    if (!job && !form.reportValidity()) return;
    job = job ? null : stretch;
    const gif =
      job &&
      (await recordGif(stage, stretch, (share) => {
        if (job === stretch) start.textContent = `Cancel (${Math.round(100 * share)}%)`;
        return job === stretch;
      }));
    if (gif) save(gif, `stage-${stretch.from}-${stretch.to}.gif`);
    if (job === stretch) job = null;
    if (!job) start.textContent = "GIF";
  };
  return form;
}

/** @param {Stage} stage */
export function downloadMenu(stage) {
  const show = () => /** @type {Show} */ (stage.show);
  /** @param {"svg" | "png"} format */
  const picture = (format) =>
    button(format.toUpperCase(), () =>
      savePicture(new Poster(stage, printMeasure()), format, `stage-${show().position}`),
    );
  /** @type {(label: string, name: string, rows: typeof wordRows) => HTMLElement} */
  const table = (label, name, rows) =>
    button(label, () => saveCsv(rows(show()), `${name}-${show().position}`));
  return menu(
    "Download",
    make("small", {}, "This moment"),
    make(
      "div",
      { className: "sc-row" },
      picture("svg"),
      picture("png"),
      table("Words (CSV)", "words", wordRows),
      table("Curves (CSV)", "curves", scoreRows),
    ),
    make("small", {}, "A stretch of documents, for slides"),
    gifForm(stage),
  );
}
