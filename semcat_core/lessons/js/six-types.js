// Lesson 5: the model's learning curves over people's. lessons/six_types.py computes them.
/** @import { Pictures } from "./types.js" */

import { make } from "../../stage/js/dom.js";
import { COLOURS, frame, line, press, row, Slider, stimulus, svg } from "./parts.js";

/**
 * @typedef {{types: Record<string, string>, people: number[][], sliders: {title: string, values: number[]}[],
 *   curves: number[][][]}} Data
 */

/** @type {(data: Data) => Pictures} */
export function sixTypes(data) {
  return { before: problems(data.types), after: fitting(data) };
}

/** @param {Data["types"]} types */
function problems(types) {
  const figures = Object.entries(types).map(([name, labels]) => {
    const groups = ["0", "1"].map((group) => {
      const members = [...labels].flatMap((label, n) =>
        label === group ? [stimulus([n >> 2, (n >> 1) & 1, n & 1])] : [],
      );
      return make("div", { className: "sl-group" }, ...members);
    });
    return make("figure", {}, make("figcaption", {}, `Type ${name}`), ...groups);
  });
  return make("div", { className: "sl-picture" }, row(...figures));
}

/** @param {Data} data */
function fitting({ types, people, sliders, curves }) {
  const [picture, words] = [make("div", { className: "sl-panels" }), make("b", { role: "status" })];
  const human = people.flat();
  const misfits = curves.map((model) =>
    model.flat().reduce((sum, error, n) => sum + (error - human[n]) ** 2, 0),
  );
  const controls = sliders.map(
    ({ title, values }) => new Slider(title, values, values.length - 2, draw),
  );
  const fit = press("Fit", () => {
    let best = misfits.indexOf(Math.min(...misfits));
    for (const control of controls.toReversed()) {
      control.set(best % control.values.length);
      best = Math.floor(best / control.values.length);
    }
    draw();
  });

  function draw() {
    const chosen = controls.reduce(
      (index, control) => index * control.values.length + control.index,
      0,
    );
    const panels = Object.keys(types).map((name, type) => {
      const size = { width: 330, height: 165, label: `Errors on type ${name}` };
      const { element, x, y } = frame(
        size,
        { title: "Block", ticks: [1, 6, 11, 16] },
        { title: "Error", ticks: [0, 0.3, 0.6] },
      );
      element.append(
        ...people[type].map((error, n) =>
          svg("circle", { cx: x(n + 1), cy: y(error), r: 3, fill: "currentColor" }),
        ),
        line(
          curves[chosen][type].map((error, n) => [x(n + 1), y(error)]),
          COLOURS[0],
        ),
        svg(
          "text",
          { x: x(16), y: y(0.5), "text-anchor": "end", "font-weight": 600 },
          `Type ${name}`,
        ),
      );
      return element;
    });
    picture.replaceChildren(...panels);
    words.textContent = `Sum of squared differences: ${misfits[chosen].toFixed(2)}`;
  }

  draw();
  const key = make("span", {}, "Dots are people, and lines the model. A block has 16 trials.");
  return make(
    "div",
    { className: "sl-picture" },
    row(...controls.map(({ element }) => element), fit),
    row(words, key),
    picture,
  );
}
