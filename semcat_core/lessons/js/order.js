// Lesson 4: sort the stimuli, and then put them in order. lessons/order.py runs the learners.
/** @import { Outcome, Pictures, Server } from "./types.js" */

import { make } from "../../stage/js/dom.js";
import { bar, COLOURS, letter, press, row, stimulus, table } from "./parts.js";

/** @typedef {{stimuli: number[][], learners: string[], orders: Record<string, Outcome>}} Data */

const FEATURES = ["shape", "shade", "the dot", "the bar"];

/** @type {(data: Data, server: Server | null) => Pictures} */
export function order(data, server) {
  return { before: sorting(data.stimuli), after: ordering(data, server) };
}

/** A stimulus as a button, under which a group can be shown. @param {number[]} features */
const card = (features) =>
  make("button", { type: "button", className: "sl-card" }, stimulus(features), make("small"));

/** @type {(button: HTMLElement, group: number | null) => void} */
function showGroup(button, group) {
  button.style.setProperty(
    "--sl-own",
    group === null ? "transparent" : COLOURS[group % COLOURS.length],
  );
  /** @type {HTMLElement} */ (button.lastElementChild).textContent =
    group === null ? "?" : letter(group);
}

/** @param {number[][]} stimuli */
function sorting(stimuli) {
  const groups = stimuli.map(() => 0);
  const words = make(
    "p",
    { role: "status" },
    "Click a stimulus to move it between the groups A and B.",
  );
  const cards = stimuli.map((features, n) => {
    const button = card(features);
    showGroup(button, 0);
    button.onclick = () => {
      groups[n] = 1 - groups[n];
      showGroup(button, groups[n]);
      const same = FEATURES.map(
        (_, f) => stimuli.filter((each, at) => each[f] === groups[at]).length,
      );
      const fits = same.map((count) => Math.max(count, stimuli.length - count));
      const best = FEATURES.filter((_, f) => fits[f] === Math.max(...fits));
      words.textContent =
        best.length === FEATURES.length
          ? "Your groups favour no feature over the others."
          : `Your groups go best by ${best.join(" or ")}, which accounts for ${Math.max(...fits)} of the ${stimuli.length}.`;
    };
    return button;
  });
  return make("div", { className: "sl-picture" }, row(...cards), words);
}

/** @type {(data: Data, server: Server | null) => HTMLElement} */
function ordering({ stimuli, learners, orders }, server) {
  const outcomes = Object.values(orders);
  const [cards, strip, results] = [stimuli.map(card), row(), make("div", { role: "status" })];
  const buttons = Object.keys(orders).map((name) => press(name, () => show(orders[name])));
  let sequence = outcomes[0].order;
  let dragged = -1;

  /** @param {Outcome} outcome */
  function show(outcome) {
    sequence = outcome.order;
    for (const [n, button] of buttons.entries()) button.ariaPressed = `${outcomes[n] === outcome}`;
    if (sequence.some((at, n) => strip.children[n] !== cards[at]))
      strip.replaceChildren(...sequence.map((at) => cards[at]));
    for (const [place, at] of sequence.entries()) showGroup(cards[at], outcome.clusters[place]);
    const rows = learners.map((name, n) => [
      name,
      bar(outcome.shares[n], COLOURS[4]),
      bar(1 - outcome.shares[n], COLOURS[5]),
    ]);
    results.replaceChildren(
      make(
        "p",
        {},
        `The letters are local MAP's clusters. Of ${outcome.runs.toLocaleString("en-US")} runs in this order, so many end divided by:`,
      ),
      table(
        ["Learner", "Shape or shade (features 1 and 2)", "The dot or the bar (features 3 and 4)"],
        rows,
      ),
    );
  }

  /** @type {(moved: number, place: number) => Promise<void>} */
  async function move(moved, place) {
    if (!server || place < 0 || place >= sequence.length || sequence[place] === moved) return;
    const wanted = sequence.filter((at) => at !== moved).toSpliced(place, 0, moved);
    sequence = wanted;
    strip.replaceChildren(...wanted.map((at) => cards[at]));
    cards[moved].focus();
    for (const each of cards) showGroup(each, null);
    results.replaceChildren(make("p", {}, "The learners are reading your order…"));
    const outcome = await server.run(wanted);
    if (sequence === wanted) show(outcome);
  }

  for (const [at, each] of cards.entries()) {
    each.draggable = Boolean(server);
    each.ondragstart = () => {
      dragged = at;
    };
    each.ondragover = (event) => event.preventDefault();
    each.ondrop = () => dragged >= 0 && move(dragged, sequence.indexOf(at));
    each.onkeydown = ({ key }) => {
      move(at, sequence.indexOf(at) + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0));
    };
  }
  show(outcomes[0]);
  const advice = server
    ? "They are shown from left to right. Drag one, or move it with the arrow keys."
    : "They are shown from left to right. This file has these orders ready; an order of your own needs the Lessons page of SemCat.";
  return make(
    "div",
    { className: "sl-picture" },
    row(...buttons),
    make("p", {}, advice),
    strip,
    results,
  );
}
