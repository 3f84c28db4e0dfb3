// Lesson 2: a few particles phase by phase, and many beside the exact posterior.
// lessons/particles.py makes the data.
/** @import { Pictures } from "./types.js" */

import { make, prefersStillness } from "../../stage/js/dom.js";
import { bar, COLOURS, chip, letter, percent, press, row, Slider, table } from "./parts.js";

/**
 * @typedef {{before: number[][], proposals: number[][], weights: number[], effectiveSize: number,
 *   parents: number[], after: number[][]}} Step
 * @typedef {{lines: string[][], runs: Step[][], groupings: number[][], exact: number[],
 *   particles: number[], estimates: {shares: number[], distance: number}[][]}} Data
 */

const PHASES = ["Propose", "Weigh", "Draw", "Copy"];
const [PROPOSE, WEIGH, DRAW, COPY] = PHASES.keys();
const FLIGHT = 700; // milliseconds

/** @type {(data: Data) => Pictures} */
export function particles(data) {
  return { after: make("div", {}, phases(data), posterior(data)) };
}

/** @type {(lines: string[][], groups: number[]) => HTMLElement} */
const grouping = (lines, groups) =>
  make("span", {}, ...groups.map((group, n) => chip(lines[n][0], group)));

/** @type {(step: Step, phase: number, word: string) => string} */
function narration({ weights, effectiveSize, parents, after }, phase, word) {
  const dead = weights.length - new Set(parents).size;
  return [
    `Each particle works out how well ${word} would fit each of its groups, or a new one.`,
    `A particle's weight is how well it predicted this document. The effective sample size is ${effectiveSize.toFixed(1)} of ${weights.length}.`,
    `${weights.length} survivors are drawn by lot, each with a choice for ${word}. ${dead || "None"} of the old particles ${dead > 1 ? "get" : "gets"} no offspring.`,
    `The survivors are the new particles, and have equal weights again. Different hypotheses left: ${new Set(after.map(String)).size}.`,
  ][phase];
}

/** @param {Data} data */
function phases({ lines, runs }) {
  let [run, moment] = [0, PHASES.length]; // The first document leaves no choice.
  const [heading, words, picture] = [row(), make("p", { role: "status" }), make("div")];
  const last = lines.length * PHASES.length - 1;
  const back = press("Back", () => go(moment - 1));
  const next = press("Next phase", () => go(moment + 1));
  const again = press("Start again with other luck", () => {
    run = (run + 1) % runs.length;
    go(PHASES.length);
  });

  /** @param {number} wanted */
  function go(wanted) {
    moment = Math.min(Math.max(wanted, 0), last);
    const [index, phase] = [Math.floor(moment / PHASES.length), moment % PHASES.length];
    const [step, [word, context]] = [runs[run][index], lines[index]];
    const names = PHASES.map((name, n) =>
      make("span", { className: n === phase ? "sl-phase sl-marked" : "sl-phase" }, name),
    );
    const read = make(
      "span",
      { className: "sl-document" },
      `Document ${index + 1}: `,
      make("mark", {}, word),
      ` ${context}`,
    );
    heading.replaceChildren(read, ...names);
    words.textContent = narration(step, phase, word);
    back.ariaDisabled = `${moment === 0}`;
    next.ariaDisabled = `${moment === last}`;
    const drawn = table(
      ["Particle", "Its groups", `Where it would put ${word}`, "Weight", "Offspring"],
      rowsOf(step, phase),
    );
    picture.replaceChildren(drawn);
    const shown = [...drawn.tBodies[0].rows];
    for (const [n, each] of shown.entries()) {
      each.classList.toggle("sl-dead", phase === DRAW && !step.parents.includes(n));
      if (phase !== COPY || prefersStillness()) continue;
      const rise = shown[step.parents[n]].offsetTop - each.offsetTop;
      each.animate(
        { transform: [`translateY(${rise}px)`, "none"] },
        { duration: FLIGHT, easing: "ease-in-out" },
      );
    }
  }

  /** @type {(step: Step, phase: number) => (Node | string)[][]} */
  function rowsOf({ before, proposals, weights, parents, after }, phase) {
    return before.map((groups, n) => {
      if (phase === COPY)
        return [
          `${n + 1}, from ${parents[n] + 1}`,
          grouping(lines, after[n]),
          "",
          bar(1 / weights.length),
          "",
        ];
      const known = new Set(groups).size;
      const choices = proposals[n].map((share, group) =>
        bar(share, COLOURS[group], `${group < known ? letter(group) : "new"} ${percent(share)}`),
      );
      const offspring = parents.filter((parent) => parent === n).length;
      return [
        `${n + 1}`,
        grouping(lines, groups),
        make("span", { className: "sl-choices" }, ...choices),
        phase === PROPOSE ? "" : bar(weights[n]),
        phase <= WEIGH ? "" : "● ".repeat(offspring) || "✗ dies",
      ];
    });
  }

  go(moment);
  return make(
    "div",
    { className: "sl-picture sl-phases" },
    row(back, next, again),
    heading,
    picture,
    words,
  );
}

/** @param {Data} data */
function posterior({ lines, groupings, exact, particles, estimates }) {
  let seed = 0;
  const [picture, words] = [make("div"), make("p", { role: "status" })];
  const count = new Slider("Particles", particles, 3, draw);
  const again = press("Draw again", () => {
    seed = (seed + 1) % estimates[0].length;
    draw();
  });

  function draw() {
    const { shares, distance } = estimates[count.index][seed];
    const scale = Math.max(2 * exact[0], ...shares);
    /** @type {(share: number, colour: string) => HTMLElement} */
    const scaled = (share, colour) => bar(share / scale, colour, `${(100 * share).toFixed(1)}%`);
    const rows = groupings.map((groups, n) => [
      grouping(lines, groups),
      scaled(exact[n], "#8a8f98"),
      scaled(shares[n], COLOURS[0]),
    ]);
    picture.replaceChildren(
      table(["The likeliest groupings", "Exact posterior", "Share of the particles"], rows),
    );
    words.textContent = `Over all groupings, the particles misplace ${percent(distance)} of the probability.`;
  }

  draw();
  return make("div", { className: "sl-picture" }, row(count.element, again, words), picture);
}
