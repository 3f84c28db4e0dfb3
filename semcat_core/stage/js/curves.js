// A learning curve: solid up to the present document, and faint where it is still to come.
/** @import { Film } from "./film.js" */
/** @import { Metric } from "./types.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Theme } from "./colours.js" */

import { clamp, whole } from "./numbers.js";

/** So that colour is not the only cue. */
export const DASHES = [undefined, [7, 3], [2, 3], [9, 3, 2, 3]];
const [LEFT, RIGHT, TOP, BOTTOM] = [36, 8, 7, 16]; // margins, in pixels

/** A value as it is written beside a curve. @type {(value: number, metric: Metric) => string} */
export function written(value, metric) {
  if (metric.score) return (Math.abs(value) < 0.005 ? 0 : value).toFixed(2);
  return Number.isInteger(value) || value >= 100 ? whole(value) : value.toFixed(1);
}

/** The smallest round number that is at least a value. @param {number} value */
function roundedUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return ([1, 1.5, 2, 3, 4, 5, 6, 8].find((step) => step * power >= value) ?? 10) * power;
}

/** The document under a pixel. @type {(x: number, width: number, length: number, type: number) => number} */
export const positionAt = (x, width, length, type) =>
  length * clamp((x - LEFT * type) / (width - LEFT * type - RIGHT), 0, 1);

/**
 * @param {Painter} painter
 * @param {Theme} theme
 * @param {{width: number, height: number, type: number}} frame
 * @param {Film} film
 * @param {Metric} metric
 * @param {number} position
 * @param {Map<number, number | null>} now each shown panel's value at the position, where it is known exactly
 */
export function paintCurve(painter, theme, { width, height, type }, film, metric, position, now) {
  const { length, panels } = film.header;
  const series = [...now].map(([panel, exact]) => {
    const { positions, values } = film.scores[panel];
    const points = positions
      .map((at, n) => [at, values[n][metric.key]])
      .filter(([, value]) => value !== undefined);
    return { panel, exact, points };
  });
  const values = series.flatMap(({ points, exact }) => [
    exact ?? 0,
    ...points.map(([, value]) => value),
  ]);
  // A variance spans orders of magnitude. Its axis is logarithmic above 1, so that 0 has a place.
  const isLog = !metric.score && values.some((value) => !Number.isInteger(value));
  const highest = Math.max(...values, metric.gold ?? 0, metric.score ? 0.1 : 1);
  const top = isLog ? 10 ** Math.max(Math.ceil(Math.log10(highest)), 1) : roundedUp(highest);
  /** @param {number} value */
  const scaled = (value) =>
    isLog ? Math.asinh(value) / Math.asinh(top) : Math.max(value / top, -0.08);
  const [left, floor] = [LEFT * type, height - BOTTOM * type];
  /** @param {number} at */
  const x = (at) => left + ((width - left - RIGHT) * at) / length;
  /** @param {number} value */
  const y = (value) => floor - (floor - TOP) * scaled(value);
  /** @type {(points: number[][], style: import("./painter.js").Style) => void} */
  const line = (points, style) =>
    painter.path((pen) => {
      for (const [n, [at, value]] of points.entries())
        pen[n ? "lineTo" : "moveTo"](x(at), y(value));
    }, style);

  const small = { size: Math.round(11 * type), colour: theme.muted };
  const middle = isLog ? 10 ** Math.floor(Math.log10(top) / 2) : top / 2;
  for (const tick of [0, middle, top]) {
    if (!metric.score && !Number.isInteger(tick)) continue;
    painter.box(left, Math.round(y(tick)), width - left - RIGHT, 1, 0, { fill: theme.line });
    const text = tick >= 1e4 ? `${tick / 1000}k` : `${+tick.toPrecision(3)}`;
    painter.text(text, left - 5, y(tick), { ...small, align: "right" });
  }
  const under = floor + 9 * type;
  const { clock } = film.axis;
  const caption = clock?.title ?? "Document 0";
  painter.text(caption, left, under, small);
  if (!clock) painter.text(whole(length), width - RIGHT, under, { ...small, align: "right" });
  const taken = left + painter.measure(caption, small) + 14 * type;
  for (const tick of film.axis.ticks((34 * type * length) / width)) {
    painter.box(x(tick.position) - 0.5, TOP, 1, floor - TOP, 0, { fill: theme.line, alpha: 0.5 });
    const at = Math.min(x(tick.position), width - 14 * type);
    if (at > taken) painter.text(tick.text, at, under, { ...small, align: "center" });
  }
  if (metric.gold !== null) {
    line(
      [
        [0, metric.gold],
        [length, metric.gold],
      ],
      { stroke: theme.muted, dash: [3, 4] },
    );
  }
  painter.box(x(position) - 0.5, TOP - 3, 1, floor - TOP + 3, 0, { fill: theme.muted, alpha: 0.7 });
  for (const { panel, exact, points } of series) {
    const { colour } = panels[panel];
    const past = points.filter(([at]) => at < position || (at === position && exact === null));
    if (exact !== null) past.push([position, exact]);
    const ahead = [...past.slice(-1), ...points.filter(([at]) => at > position)];
    line(ahead, { stroke: colour, width: 1.2 * type, alpha: 0.25 });
    line(past, { stroke: colour, width: 1.9 * type, dash: DASHES[panel % DASHES.length] });
    const last = past.at(-1);
    if (last)
      painter.circle(x(last[0]), y(last[1]), 3.4 * type, { fill: colour, stroke: theme.paper });
  }
  if (metric.gold !== null) {
    const text = `gold ${written(metric.gold, metric)}`;
    const side = y(metric.gold) > floor - 14 * type ? -7 : 8;
    painter.text(text, width - RIGHT, y(metric.gold) + side * type, {
      ...small,
      halo: theme.paper,
      align: "right",
    });
  }
}
