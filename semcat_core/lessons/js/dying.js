// Lesson 3: the opinions on the first documents, as the filter reads on. lessons/dying.py makes them.
/** @import { Pictures } from "./types.js" */

import { make } from "../../stage/js/dom.js";
import { COLOURS, frame, line, percent, press, row, svg } from "./parts.js";

/**
 * @typedef {{particles: number, revisits: number, distinct: number[], bands: number[][][]}} Variant
 * @typedef {{early: number, positions: number[], variants: Variant[]}} Data
 */

/** @param {Variant} variant */
const title = ({ particles, revisits }) =>
  `${particles.toLocaleString("en-US")} particles${revisits ? " that revisit" : ""}`;

/** @type {(data: Data) => Pictures} */
export function dying({ early, positions, variants }) {
  const picture = row();
  const buttons = variants.map((variant, n) => press(title(variant), () => draw(n)));
  const across = { title: "Documents read", ticks: [0, 100, 200, positions[positions.length - 1]] };

  /** @param {Variant} variant */
  function bands(variant) {
    const size = { width: 560, height: 300, label: `Each opinion's share of ${title(variant)}` };
    const { element, x, y } = frame(size, across, {
      title: "Share of the particles",
      ticks: [0, 0.5, 1],
      text: percent,
    });
    const width = x(positions[1]) - x(positions[0]);
    for (const [column, shares] of variant.bands.entries()) {
      let below = 0;
      for (const [opinion, share] of shares) {
        const place = {
          x: x(positions[column]) - width,
          y: y(below + share),
          width,
          height: y(0) - y(share),
        };
        element.append(
          svg("rect", {
            ...place,
            fill: COLOURS[opinion % COLOURS.length],
            "shape-rendering": "crispEdges",
          }),
        );
        below += share;
      }
    }
    return make(
      "figure",
      {},
      make("figcaption", {}, `One run. Each band is an opinion on the first ${early} documents`),
      element,
    );
  }

  /** @param {Variant} chosen */
  function counts(chosen) {
    const up = {
      title: "Different opinions",
      ticks: [0, 1, 2, 3],
      text: (/** @type {number} */ power) => `${10 ** power}`,
    };
    const { element, x, y } = frame(
      { width: 420, height: 300, label: "The number of opinions" },
      across,
      up,
    );
    for (const variant of [...variants.filter((each) => each !== chosen), chosen]) {
      const points = variant.distinct.map((count, n) => [x(positions[n]), y(Math.log10(count))]);
      element.append(
        variant === chosen ? line(points, COLOURS[0], 3) : line(points, "#8a8f9888", 1.2),
      );
    }
    const end = chosen.distinct[chosen.distinct.length - 1].toFixed(1);
    return make(
      "figure",
      {},
      make("figcaption", {}, `Mean of several runs: ${end} at the end. The others are grey`),
      element,
    );
  }

  /** @param {number} chosen */
  function draw(chosen) {
    for (const [n, button] of buttons.entries()) button.ariaPressed = `${n === chosen}`;
    picture.replaceChildren(bands(variants[chosen]), counts(variants[chosen]));
  }

  draw(1);
  return { after: make("div", { className: "sl-picture" }, row(...buttons), picture) };
}
