// Which labels are shown, and where. No two of them overlap.
/** @import { Land, Dot } from "./swarm.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Lens } from "./camera.js" */

import { clamp } from "./numbers.js";

const LONGEST = 26; // letters
const MOST_NAMES = 160;
/** From this many pixels between two seats, words have labels of their own. */
const READABLE_PITCH = 24;
/** From this many, islands of one or two words are named too. */
const ROOMY_PITCH = 13;

/**
 * A label, placed relative to its island or its word so that it travels along.
 * @typedef {{text: string, size: number, bold: boolean, dx: number, dy: number, box: number[],
 *   land?: number, word?: number}} Label
 */

/** @param {string} text */
function shortened(text) {
  const letters = [...text];
  return letters.length > LONGEST ? `${letters.slice(0, LONGEST - 1).join("")}…` : text;
}

/** The radius of a word's dot in pixels. @param {number} pitch */
export const dotRadius = (pitch) => Math.min(0.43 * pitch, 5.6 + 0.05 * pitch, 10);

/**
 * @param {object} map
 * @param {Land[]} map.lands
 * @param {Dot[]} map.dots those that may be labelled
 * @param {string[]} map.words
 * @param {number[]} map.wanted words to be labelled at any magnification, the most wanted first
 * @param {(land: Land) => string} map.name
 * @param {Lens} map.lens
 * @param {number} map.type the size of type, as a multiple of the usual
 * @param {Painter["measure"]} map.measure
 * @returns {Label[]}
 */
export function placeLabels({ lands, dots, words, wanted, name, lens, type, measure }) {
  /** @type {Label[]} */
  const labels = [];
  const { pitch, width, height } = lens;
  const discs = lands
    .map((land) => ({
      land,
      x: lens.x(land.goal.x),
      y: lens.y(land.goal.y),
      r: land.goal.radius * pitch,
    }))
    .filter(({ x, y, r }) => x + r > 0 && x - r < width && y + r > 0 && y - r < height)
    .sort(
      (a, b) => b.land.members.length - a.land.members.length || a.land.identity - b.land.identity,
    );

  /** @param {number[]} box */
  const isClearOfLabels = ([left, top, right, bottom]) =>
    labels.every(
      ({ box }) => box[0] >= right || box[2] <= left || box[1] >= bottom || box[3] <= top,
    );
  /** @type {(box: number[], own: Land, mayCover: number) => boolean} */
  const isClearOfLand = ([left, top, right, bottom], own, mayCover) =>
    discs.every(({ land, x, y, r }) => {
      const [dx, dy] = [x - clamp(x, left, right), y - clamp(y, top + 2, bottom - 2)];
      return (
        land === own ||
        land.members.length < mayCover ||
        dx * dx + dy * dy >= (r - 0.4 * pitch) ** 2
      );
    });

  /**
   * Put a label at the first of some offsets from a point that is free.
   * @param {Omit<Label, "dx" | "dy" | "box">} label
   * @param {number} x
   * @param {number} y
   * @param {(half: number) => number[][]} offsets given half its width
   * @param {(box: number[]) => boolean} isAllowed
   */
  function place(label, x, y, offsets, isAllowed = () => true) {
    const [across, down] = [measure(label.text, label) / 2 + 2, label.size * 0.52];
    for (const [offsetX, dy] of offsets(across)) {
      const middle = clamp(x + offsetX, across, width - across);
      const box = [middle - across, y + dy - down, middle + across, y + dy + down];
      if (box[1] < 0 || box[3] > height || !isClearOfLabels(box) || !isAllowed(box)) continue;
      labels.push({ ...label, dx: middle - x, dy, box });
      return true;
    }
    return false;
  }

  const labelled = new Set();
  /** @type {(dot: Dot | undefined, bold: boolean) => void} */
  function labelWord(dot, bold) {
    if (!dot || labelled.has(dot.word)) return;
    const [x, y] = [lens.x(dot.seatX), lens.y(dot.seatY)];
    if (x < 0 || x > width || y < 0 || y > height) return;
    const size = Math.round((bold || pitch > 70 ? 13 : 12) * type);
    const gap = dotRadius(pitch) + size * 0.6 + (bold ? 2 : 0);
    const label = { text: shortened(words[dot.word]), size, bold, word: dot.word };
    /** @param {number} half */
    const around = (half) => [
      [0, gap],
      [0, -gap],
      [half + gap / 2, 0],
      [-half - gap / 2, 0],
    ];
    if (place(label, x, y, around)) labelled.add(dot.word);
  }

  const byWord = new Map(wanted.length ? dots.map((dot) => [dot.word, dot]) : []);
  for (const word of wanted) labelWord(byWord.get(word), true);
  const isClose = pitch >= READABLE_PITCH * type;
  if (isClose) for (const dot of dots) labelWord(dot, false);

  for (const { land, x, y, r } of discs.slice(0, MOST_NAMES)) {
    const count = land.members.length;
    const parts = name(land).split(", ");
    const isGiven = !parts.every((part) => land.members.some((word) => words[word] === part));
    const fewest = isClose ? 4 : pitch < ROOMY_PITCH * type ? 3 : 1;
    if ((count < fewest && !isGiven) || (count === 1 && labelled.has(land.members[0]))) continue;
    const bold = isClose || isGiven || r > 18 * type;
    const size = Math.round((isClose ? 15 : clamp(10.4 + r / (14 * type), 11.5, 14)) * type);
    const gap = r + size * 0.55 + Math.min(0.08 * pitch, 5);
    const most = isClose || r > 38 * type ? 3 : r > 18 * type ? 2 : 1;
    const lengths = isGiven ? [parts.length] : [3, 2, 1].filter((length) => length <= most);
    const options = lengths.map((length) => {
      return {
        text: shortened(parts.slice(0, length).join(", ")),
        size,
        bold,
        land: land.identity,
      };
    });
    // A name belongs under its island. Failing that it goes above, and may then cover a smaller one.
    /** @type {(sides: number[], mayCover: number) => boolean} */
    const attempt = (sides, mayCover) =>
      options.some((label) => {
        /** @param {number} half */
        const offsets = (half) =>
          sides.flatMap((side) => [0, -0.3, 0.3].map((shift) => [shift * half, side * gap]));
        return place(label, x, y, offsets, (box) => isClearOfLand(box, land, mayCover));
      });
    if (attempt([1], 0) || attempt([-1], 0)) continue;
    if (bold) attempt([1, -1], count / 2);
  }
  return labels;
}
