// How a position on the timeline is put into words. Every label of the axis comes from here.
/** @import { Clock } from "./types.js" */

import { lastAtMost, plural, whole } from "./numbers.js";

const ROUND_STEPS = [1, 2, 5, 10];
const ROUND_MONTHS = [1, 2, 3, 6, 12, 24, 60];
const MOST_TICKS = 40;

/** @param {number} speed in documents a second */
export const speedText = (speed) =>
  speed < 1 ? `1 in ${plural(1 / speed, "second")}` : `${whole(speed)} a second`;

/** Positions count documents. Where the texts are dated, each position also has a time. */
export class Axis {
  /** @param {Clock | null} clock */
  constructor(clock = null) {
    this.clock = clock;
  }

  /** The time at a position, or null if there is none. @param {number} position */
  time(position) {
    return this.clock?.times[lastAtMost(this.clock.ends, position - 1) + 1] ?? null;
  }

  /** The position at which every document up to a time has been read. @param {number} time */
  position(time) {
    const { ends = [], times = [] } = this.clock ?? {};
    return ends[times.findLastIndex((each) => each !== null && each <= time)] ?? 0;
  }

  /** The time that a user typed, or null if it is none. @param {string} text */
  read(text) {
    const typed = text.trim().toLowerCase();
    const [, number, unit] = typed.match(/^(-?\d+(?:\.\d+)?) *(m|months?|y|years?)?$/) ?? [];
    if (this.clock?.name) return number && !unit ? Number(number) : null;
    const [, years, months] = typed.match(/^(\d+);(\d+)$/) ?? [];
    if (years) return 12 * Number(years) + Number(months);
    return number ? Number(number) * (unit?.startsWith("y") ? 12 : 1) : null;
  }

  /** A time as a number, without its unit. @param {number} time */
  number(time) {
    return `${+time.toFixed(this.clock?.name ? 3 : 1)}`;
  }

  /** The time at a position in brackets, if the run has times. @param {number} position */
  #when(position) {
    const [clock, time] = [this.clock, this.time(position)];
    if (!clock || !position) return "";
    if (time === null) return " (undated)";
    const text = clock.name ? `${clock.name} ${this.number(time)}` : `${this.number(time)} months`;
    return clock.isEquivalent ? ` (as many as by ${text})` : ` (${text})`;
  }

  /** @param {number} position */
  at(position) {
    return `Document ${whole(position)}${this.#when(position)}`;
  }

  /** @type {(position: number, length: number) => string} */
  within(position, length) {
    return `Document ${whole(position)} of ${whole(length)}${this.#when(position)}`;
  }

  /**
   * Round times with their positions, each at least a gap after the one before.
   * @param {number} gap in documents
   */
  ticks(gap) {
    const times = (this.clock?.times ?? []).filter((time) => time !== null);
    const [first, last] = [Math.min(...times), Math.max(...times)];
    if (!(last > first)) return [];
    const least = (last - first) / MOST_TICKS;
    const power = 10 ** Math.floor(Math.log10(least));
    const steps = [...(this.clock?.name ? [] : ROUND_MONTHS), ...ROUND_STEPS.map((n) => n * power)];
    const step = steps.find((each) => each >= least) ?? least;
    /** @type {{position: number, text: string}[]} */
    const found = [];
    for (let n = Math.ceil(first / step); n * step <= last; n++) {
      const position = this.position(n * step);
      if (position >= (found.at(-1)?.position ?? 0) + gap)
        found.push({ position, text: this.number(n * step) });
    }
    return found;
  }
}
