// Lesson 6: Chinese Whispers, one vote at a time. lessons/voting.py records the votes.
/** @import { Pictures } from "./types.js" */

import { make } from "../../stage/js/dom.js";
import { COLOURS, chip, letter, press, row, svg, table } from "./parts.js";

/**
 * @typedef {{sweep: number, word: number, before: number[], chosen: number}} Turn
 * @typedef {{words: string[], ring: number[], edges: number[][], turns: Turn[]}} Data
 */

const [WIDTH, HEIGHT, RADIUS] = [480, 330, 135];

/** @type {(data: Data) => Pictures} */
export function voting(data) {
  const before = make(
    "div",
    { className: "sl-picture sl-until-answered" },
    graph(data, data.turns[0].before, -1),
  );
  return { before, after: votes(data) };
}

/** @type {(data: Data, classes: number[], voter: number) => SVGElement} */
function graph({ words, ring, edges }, classes, voter) {
  const angles = words.map((_, word) => (2 * Math.PI * (ring.indexOf(word) + 0.5)) / ring.length);
  /** @type {(word: number, radius?: number) => number[]} */
  const at = (word, radius = RADIUS) => [
    WIDTH / 2 + 1.25 * radius * Math.cos(angles[word]),
    HEIGHT / 2 + radius * Math.sin(angles[word]),
  ];
  const strongest = Math.max(...edges.map((edge) => edge[2]));
  const links = edges.map(([first, second, cosine]) => {
    const opacity = voter < 0 ? 0.45 : voter === first || voter === second ? 0.9 : 0.15;
    const d = `M${at(first)} Q${at(first, 50).map((value, n) => (value + at(second, 50)[n]) / 2)} ${at(second)}`;
    return svg("path", {
      d,
      fill: "none",
      stroke: "currentColor",
      "stroke-width": 0.6 + (5 * cosine) / strongest,
      opacity,
    });
  });
  const nodes = words.flatMap((text, word) => {
    const [[cx, cy], isRight] = [at(word), Math.cos(angles[word]) > 0];
    const outline = word === voter ? { stroke: "currentColor", "stroke-width": 3 } : undefined;
    return [
      svg("circle", { cx, cy, r: 12, fill: COLOURS[classes[word]], ...outline }),
      svg(
        "text",
        { x: cx, y: cy + 4, "text-anchor": "middle", class: "sl-on-colour" },
        letter(classes[word]),
      ),
      svg(
        "text",
        { x: cx + (isRight ? 17 : -17), y: cy + 4, "text-anchor": isRight ? "start" : "end" },
        text,
      ),
    ];
  });
  const label = `The graph of ${words.join(", ")}`;
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, width: WIDTH, role: "img", "aria-label": label },
    ...links,
    ...nodes,
  );
}

/** @param {Data} data */
function votes(data) {
  const { words, edges, turns } = data;
  const picture = row();
  let moment = 0;
  const back = press("Back", () => go(moment - 1));
  const next = press("Next vote", () => go(moment + 1));

  /** @param {Turn} turn */
  function tally({ sweep, word, before, chosen }) {
    const heard = edges.flatMap(([a, b, cosine]) =>
      a === word ? [[b, cosine]] : b === word ? [[a, cosine]] : [],
    );
    const classes = [...new Set(heard.map(([other]) => before[other]))].map((group) => {
      const voters = heard.filter(([other]) => before[other] === group);
      return { group, voters, total: voters.reduce((sum, [, cosine]) => sum + cosine, 0) };
    });
    const rows = classes
      .sort((a, b) => b.total - a.total)
      .map(({ group, voters, total }) => [
        chip("class", group),
        voters.map(([other, cosine]) => `${words[other]} ${cosine.toFixed(3)}`).join(" + "),
        `${total.toFixed(3)}${group === chosen ? " ✓" : ""}`,
      ]);
    const result = chosen === before[word] ? "stays in" : "will join";
    return [
      make("p", {}, `Round ${sweep}: it is the turn of `, make("b", {}, words[word]), "."),
      table(["Class", "Its neighbours' votes", "Total"], rows),
      make("p", {}, `So ${words[word]} ${result} class ${letter(chosen)}.`),
    ];
  }

  /** @param {number} wanted */
  function go(wanted) {
    moment = Math.min(Math.max(wanted, 0), turns.length);
    back.ariaDisabled = `${moment === 0}`;
    next.ariaDisabled = `${moment === turns.length}`;
    const [turn, last] = [turns[moment], turns[turns.length - 1]];
    const told = turn
      ? tally(turn)
      : [make("p", {}, "In the next round no word moves, so this is the result.")];
    const drawn = turn
      ? graph(data, turn.before, turn.word)
      : graph(data, last.before.with(last.word, last.chosen), -1);
    picture.replaceChildren(
      drawn,
      make("div", { className: "sl-beside", role: "status" }, ...told),
    );
  }

  go(0);
  return make(
    "div",
    { className: "sl-picture" },
    row(
      back,
      next,
      press("To the end", () => go(turns.length)),
    ),
    picture,
  );
}
