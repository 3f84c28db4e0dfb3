// Lesson 1: the fractions of BayesCat's formula, for any toy document. lessons/decision.py makes them.
/** @import { Pictures } from "./types.js" */

import { make } from "../../stage/js/dom.js";
import { bar, chip, row, Slider, table } from "./parts.js";

/**
 * @typedef {{members: string, fractions: number[][], score: number, probability: number, isChosen: boolean}} Candidate
 * @typedef {{lines: string[][], gammas: number[], gamma: number, document: number, runs: Candidate[][][]}} Data
 */

/** @param {number} value */
const short = (value) => `${+value.toPrecision(4)}`;

/** @param {number[]} numbers a count, the smoothing and the denominator */
function fraction([count, smoothing, total]) {
  const above = make(
    "span",
    {},
    make(count ? "mark" : "span", {}, `${count}`),
    ` + ${short(smoothing)}`,
  );
  return make("span", { className: "sl-fraction" }, above, make("span", {}, short(total)));
}

/** @type {(data: Data) => Pictures} */
export function decision({ lines, gammas, gamma, document, runs }) {
  const picture = make("div");
  const which = new Slider(
    "Document",
    lines.map((_, n) => n + 1),
    document,
    draw,
  );
  const smoothing = new Slider("γ", gammas, gamma, draw);

  function draw() {
    const [word, context] = lines[which.index];
    const candidates = runs[smoothing.index][which.index];
    const rows = candidates.map(({ members, fractions, score, probability, isChosen }) => [
      make(isChosen ? "b" : "span", {}, `${isChosen ? "✓ " : ""}${members || "a new category"}`),
      ...fractions.map(fraction),
      score.toExponential(2),
      bar(probability, undefined, `${(100 * probability).toFixed(1)}%`),
    ]);
    const headings = [
      "Category so far",
      "Prior",
      ...[word, ...context.split(" ")].map((each) => `× ${each}`),
    ];
    picture.replaceChildren(
      make("p", { className: "sl-document" }, make("mark", {}, word), ` ${context}`),
      table([...headings, "= Score", "Probability"], rows),
    );
  }

  draw();
  const read = lines.slice(0, document + 1).map(([word, context], n) => {
    const text = make("span", {}, `Document ${n + 1}: `, make("mark", {}, word), ` ${context} `);
    const place = n < document ? chip("category", n) : make("b", {}, "?");
    return make("p", { className: "sl-document" }, text, "→ ", place);
  });
  return {
    before: make("div", { className: "sl-picture sl-until-answered" }, ...read),
    after: make("div", { className: "sl-picture" }, row(which.element, smoothing.element), picture),
  };
}
