// The frames that have arrived, and what they say about any document up to there.
/** @import { Chunk, CloseUp, Delivery, Header, Landmark, Moment, Scores } from "./types.js" */

import { Axis } from "./axis.js";
import { lastAtMost, offsets } from "./numbers.js";

export const UNMET = -1;
export const NEW_CATEGORY = -2;
const CANDIDATES = 3;
const NAME_WORDS = 3;

/**
 * A chunk with its running totals, and each learner's categories at its two ends.
 * @typedef {object} Reel
 * @property {Chunk} chunk
 * @property {Int32Array} positions the chunk's start, and then each frame's position
 * @property {Int32Array} contextStarts
 * @property {{moveStarts: Int32Array, first: Int32Array, last: Int32Array}[]} panels
 */

export class Film {
  /** @param {Header} header */
  constructor(header) {
    this.header = header;
    this.axis = new Axis(header.clock);
    /** @type {Reel[]} */
    this.reels = [];
    /** @type {number[]} */
    this.starts = [];
    /** The last document that has arrived. */
    this.frontier = 0;
    /** @type {Landmark[]} */
    this.landmarks = [];
    /** @type {Map<number, CloseUp>} */
    this.closeUps = new Map();
    /** @type {Map<number, Moment>} */
    this.moments = new Map();
    /** @type {{positions: number[], values: Scores[]}[]} */
    this.scores = header.panels.map(() => ({ positions: [], values: [] }));
    this.blank = new Int32Array(header.words.length).fill(UNMET);
    this.numbers = new Map(header.words.map((word, number) => [word, number]));
  }

  get isComplete() {
    return this.frontier === this.header.length;
  }

  /** Take in what has arrived. A chunk that is not the next one is ignored. @param {Delivery} part */
  receive({ chunks = [], closeUps = [], moments = [] }) {
    for (const chunk of chunks) if (chunk.index === this.reels.length) this.#append(chunk);
    for (const closeUp of closeUps) this.closeUps.set(closeUp.position, closeUp);
    for (const moment of moments) this.moments.set(moment.position, moment);
  }

  /** @param {Chunk} chunk */
  #append(chunk) {
    const panels = chunk.panels.map((frames, panel) => {
      const first = this.reels.at(-1)?.panels[panel].last ?? this.blank;
      if (!frames) return { moveStarts: new Int32Array(1), first, last: first };
      const last = first.slice();
      for (let n = 0; n < frames.words.length; n++) last[frames.words[n]] = frames.identities[n];
      for (const [position, values] of frames.scores) {
        this.scores[panel].positions.push(position);
        this.scores[panel].values.push(values);
      }
      return { moveStarts: offsets(frames.counts), first, last };
    });
    const positions = offsets(chunk.steps, chunk.start);
    this.reels.push({ chunk, positions, contextStarts: offsets(chunk.lengths), panels });
    this.starts.push(chunk.start);
    this.frontier = positions[positions.length - 1];
    this.landmarks = [...this.landmarks, ...chunk.landmarks].sort(
      (a, b) => a.position - b.position,
    );
  }

  /** The reel of the last frame at or before a position, and how many of its frames that takes. */
  #locate(position = 0) {
    const reel = this.reels[lastAtMost(this.starts, position - 1)];
    return { reel, count: reel ? lastAtMost(reel.positions, position) : 0 };
  }

  /** The position of the last frame at or before a position. @param {number} position */
  frameAt(position) {
    const { reel, count } = this.#locate(position);
    return reel ? reel.positions[count] : 0;
  }

  /** The position of the first frame after a position. @param {number} position */
  frameAfter(position) {
    if (position >= this.frontier) return position + 1;
    const { positions } = this.reels[lastAtMost(this.starts, position)];
    return positions[lastAtMost(positions, position) + 1];
  }

  /**
   * The identity of each word's category at a frame.
   * @param {number} panel
   * @param {number} position
   * @returns {Int32Array}
   */
  identities(panel, position) {
    const { reel, count } = this.#locate(position);
    const frames = reel?.chunk.panels[panel];
    if (!frames) {
      const fitted = this.moments.get(position)?.panels[panel].identities;
      return fitted ? Int32Array.from(fitted) : this.blank;
    }
    const { first, moveStarts } = reel.panels[panel];
    const state = first.slice();
    for (let n = 0; n < moveStarts[count]; n++) state[frames.words[n]] = frames.identities[n];
    return state;
  }

  /** Whether the frames give the categories that a learner has at a moment. @param {Moment} moment */
  agreesWith({ position, panels }) {
    return panels.every(({ identities }, panel) =>
      this.identities(panel, position).every((identity, word) => identity === identities[word]),
    );
  }

  /** The document that was read last at a frame, or null at the start. @param {number} position */
  document(position) {
    const { reel, count } = this.#locate(position);
    if (!count) return null;
    const { chunk, contextStarts } = reel;
    const numbers = chunk.contexts.subarray(contextStarts[count - 1], contextStarts[count]);
    return {
      target: chunk.targets[count - 1],
      context: Array.from(numbers, (number) => this.header.contextWords[number]),
      before: chunk.before[count - 1],
      source: chunk.sources?.[count - 1] ?? this.closeUps.get(position)?.source ?? null,
    };
  }

  /**
   * The categories that a learner weighed for a frame's document, and the one that it chose.
   * @param {number} panel
   * @param {number} position
   */
  choice(panel, position) {
    const { reel, count } = this.#locate(position);
    const frames = reel?.chunk.panels[panel];
    if (!frames || !count) return null;
    if (frames.chosen[count - 1] === UNMET) return null;
    const candidates = [];
    for (let n = (count - 1) * CANDIDATES; n < count * CANDIDATES; n++) {
      const identity = frames.likeliest[n];
      if (identity !== UNMET) candidates.push({ identity, percent: frames.percents[n] });
    }
    // A lone candidate had no competition, so its share would say nothing.
    if (candidates.length === 1) candidates.pop();
    const reasons = this.closeUps.get(position)?.reasons[panel] ?? null;
    return { candidates, chosen: frames.chosen[count - 1], reasons };
  }

  /** The positions at which a word changed category. @type {(panel: number, word: number) => number[]} */
  movesOf(panel, word) {
    const found = [];
    for (const { chunk, positions, panels } of this.reels) {
      const words = chunk.panels[panel]?.words;
      if (!words) continue;
      for (let n = words.indexOf(word); n >= 0; n = words.indexOf(word, n + 1)) {
        found.push(positions[lastAtMost(panels[panel].moveStarts, n) + 1]);
      }
    }
    return found;
  }

  /**
   * A category's name. It is exact where Python has described the document. Elsewhere it is made
   * of those present members that are most central at the next key frame.
   * @param {number} panel
   * @param {number} position
   * @param {number} identity
   * @param {number[]} members
   */
  name(panel, position, identity, members) {
    const exact = this.moments.get(position)?.panels[panel].categories[identity];
    if (exact) return exact[1];
    const { reel } = this.#locate(position);
    const frames = reel?.chunk.panels[panel];
    if (!frames) return "";
    const { last } = reel.panels[panel];
    /** @param {number} word */
    const rank = (word) => frames.ranks[word] + (last[word] === identity ? 0 : last.length);
    const central = [...members].sort((a, b) => rank(a) - rank(b) || a - b).slice(0, NAME_WORDS);
    return frames.given[identity] ?? central.map((word) => this.header.words[word]).join(", ");
  }

  /**
   * A learner's latest known value of a score, and the document that it is from.
   * @param {number} panel
   * @param {number} position
   * @param {string} key
   */
  score(panel, position, key) {
    const exact = this.moments.get(position)?.panels[panel].scores[key];
    if (exact !== undefined) return { position, value: exact };
    const { positions, values } = this.scores[panel];
    const index = lastAtMost(positions, position);
    const value = values[index]?.[key];
    return value === undefined ? null : { position: positions[index], value };
  }
}
