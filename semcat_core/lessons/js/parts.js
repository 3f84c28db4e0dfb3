// The small pieces that the lessons' pictures are made of.

import { make } from "../../stage/js/dom.js";

/** Okabe & Ito's colours, then some of Paul Tol's. */
export const COLOURS =
  "#0072B2 #E69F00 #009E73 #CC79A7 #56B4E9 #D55E00 #999933 #AA4499 #44AA99 #CC6677 #8877DD #DDCC77".split(
    " ",
  );

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** A group's letter, so that its colour is not the only cue. @param {number} group */
export const letter = (group) => String.fromCharCode(65 + group);

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @type {(text: string, onclick: () => void) => HTMLButtonElement} */
export const press = (text, onclick) => make("button", { type: "button", onclick }, text);

/** @type {(...children: (Node | string)[]) => HTMLElement} */
export const row = (...children) => make("div", { className: "sl-row" }, ...children);

/** A word on the colour of its group. @type {(text: string, group: number) => HTMLElement} */
export function chip(text, group) {
  const element = make("span", { className: "sl-chip" }, text, make("sub", {}, letter(group)));
  element.style.setProperty("--sl-own", COLOURS[group % COLOURS.length]);
  return element;
}

/** A bar as long as a share, with its percentage. @type {(share: number, colour?: string, text?: string) => HTMLElement} */
export function bar(share, colour = COLOURS[0], text = percent(share)) {
  const fill = make("i");
  Object.assign(fill.style, { width: `${100 * share}%`, background: colour });
  return make("span", { className: "sl-bar" }, make("span", {}, fill), text);
}

/** @type {(headings: string[], rows: (Node | string)[][]) => HTMLTableElement} */
export function table(headings, rows) {
  const head = make("tr", {}, ...headings.map((text) => make("th", {}, text)));
  const body = rows.map((cells) => make("tr", {}, ...cells.map((cell) => make("td", {}, cell))));
  return make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
}

/** A slider over a list of values. */
export class Slider {
  /**
   * @param {string} title
   * @param {(string | number)[]} values
   * @param {number} index
   * @param {() => void} change
   */
  constructor(title, values, index, change) {
    this.values = values;
    this.shown = make("output");
    this.input = make("input", { type: "range", max: `${values.length - 1}`, "aria-label": title });
    this.input.oninput = () => {
      this.set(this.index);
      change();
    };
    this.element = make("label", { className: "sl-slider" }, title, this.input, this.shown);
    this.set(index);
  }

  get index() {
    return Number(this.input.value);
  }

  /** @param {number} index */
  set(index) {
    this.input.value = `${index}`;
    this.shown.value = this.input.ariaValueText = this.values[index].toLocaleString("en-US");
  }
}

/**
 * The frame of a chart, with the functions that place a point in it.
 * @param {{width: number, height: number, label: string}} size
 * @param {{title: string, ticks: number[], text?: (tick: number) => string}} across
 * @param {{title: string, ticks: number[], text?: (tick: number) => string}} up
 */
export function frame({ width, height, label }, across, up) {
  const [left, right, top, bottom] = [48, 16, 10, 36];
  /** @type {(ticks: number[], value: number) => number} */
  const share = (ticks, value) => (value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0]);
  /** @param {number} value */
  const x = (value) => left + (width - left - right) * share(across.ticks, value);
  /** @param {number} value */
  const y = (value) => height - bottom - (height - top - bottom) * share(up.ticks, value);
  const element = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width, role: "img", "aria-label": label },
    ...up.ticks.flatMap((tick) => [
      svg("line", { x1: left, x2: width - right, y1: y(tick), y2: y(tick), class: "sl-grid" }),
      svg(
        "text",
        { x: left - 6, y: y(tick) + 4, "text-anchor": "end" },
        up.text?.(tick) ?? `${tick}`,
      ),
    ]),
    ...across.ticks.map((tick) =>
      svg("text", { x: x(tick), y: height - bottom + 15, "text-anchor": "middle" }, `${tick}`),
    ),
    svg(
      "text",
      { x: (left + width - right) / 2, y: height - 4, "text-anchor": "middle" },
      across.title,
    ),
    svg(
      "text",
      { transform: `translate(11 ${(height - bottom) / 2}) rotate(-90)`, "text-anchor": "middle" },
      up.title,
    ),
  );
  return { element, x, y };
}

/** @type {(points: number[][], colour: string, width?: number) => SVGElement} */
export const line = (points, colour, width = 2.2) =>
  svg("polyline", {
    points: points.join(" "),
    fill: "none",
    stroke: colour,
    "stroke-width": width,
  });

/**
 * A stimulus. Its features are shape, shade, and then size or else two marks.
 * @param {number[]} features each 0 or 1
 */
export function stimulus(features) {
  const [isSquare, isDark, third, fourth] = features;
  const hasMarks = features.length > 3;
  const radius = hasMarks || third ? 10 : 6;
  const look = {
    stroke: "currentColor",
    "stroke-width": 1.6,
    fill: isDark ? "currentColor" : "none",
  };
  const parts = [
    svg("rect", {
      x: 16 - radius,
      y: 20 - radius,
      width: 2 * radius,
      height: 2 * radius,
      rx: isSquare ? 0 : radius,
      ...look,
    }),
  ];
  const words = [isDark ? "filled" : "hollow", isSquare ? "square" : "circle"];
  if (hasMarks) {
    if (third) parts.push(svg("circle", { cx: 16, cy: 4, r: 3, fill: "currentColor" }));
    if (fourth)
      parts.push(svg("rect", { x: 5, y: 34, width: 22, height: 3.5, fill: "currentColor" }));
    words.push(third ? "with a dot" : "with no dot", fourth ? "and a bar" : "and no bar");
  } else words.unshift(third ? "large" : "small");
  return svg(
    "svg",
    { viewBox: "0 0 32 40", width: 32, role: "img", "aria-label": words.join(" ") },
    ...parts,
  );
}
