// How a position on the timeline is put into words. Every label of the axis comes from here.

import { plural, whole } from "./numbers.js";

export const axis = {
  name: "Document",
  /** @param {number} position */
  tick: (position) => whole(position),
  /** @param {number} position */
  at: (position) => `Document ${whole(position)}`,
  /** @type {(position: number, length: number) => string} */
  within: (position, length) => `Document ${whole(position)} of ${whole(length)}`,
  /** @param {number} speed in documents a second */
  speed: (speed) =>
    speed < 1 ? `1 in ${plural(1 / speed, "second")}` : `${whole(speed)} a second`,
};
