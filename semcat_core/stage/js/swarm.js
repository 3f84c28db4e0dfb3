// The words and islands as they are on the screen, on their way to a layout.
/** @import { Layout } from "./layout.js" */

import { GREY, mix } from "./colours.js";
import { UNMET } from "./film.js";
import { noise, smooth } from "./numbers.js";
import { seats } from "./seats.js";

const FLIGHT = 520; // milliseconds
const EASING = 130; // milliseconds in which a gap shrinks by a factor of e
const AT_REST = 0.01;

/**
 * What the colours stand for.
 * @typedef {{keys: ArrayLike<number>, colours: Map<number, string>, symbols?: boolean}} Colouring
 *
 * @typedef {object} Dot
 * @property {number} word
 * @property {number} identity
 * @property {number} x
 * @property {number} y
 * @property {number} seatX
 * @property {number} seatY
 * @property {number} fromX
 * @property {number} fromY
 * @property {number} flown from 0 to 1; below 0 while it waits to leave
 * @property {number} grown from 0 to 1
 *
 * @typedef {object} Land
 * @property {number} identity
 * @property {number} x
 * @property {number} y
 * @property {number} radius
 * @property {{x: number, y: number, radius: number}} goal
 * @property {number[]} members none if it is sinking
 * @property {string} tint
 * @property {number} purity from 0 to 1
 * @property {number} main the colouring's key that most members have
 * @property {number} mainCount
 */

/** Where a flying word is at some point of its flight, which is an arc. @type {(dot: Dot, flown: number) => [number, number]} */
export function alongFlight({ word, fromX, fromY, seatX, seatY }, flown) {
  const t = smooth(flown);
  const [dx, dy] = [seatX - fromX, seatY - fromY];
  const bend = (0.35 + 0.3 * noise(word)) * t * (1 - t);
  return [fromX + dx * t + dy * bend, fromY + dy * t - dx * bend];
}

export class Swarm {
  /** @type {Map<number, Land>} */
  lands = new Map();
  /** The width of the map, which grows as words are met. */
  width = 0;
  /** @type {Layout | null} */
  layout = null;

  /** @param {number} words */
  constructor(words) {
    /** @type {Dot[]} */
    this.dots = Array.from({ length: words }, (_, word) => ({
      ...{ word, identity: UNMET, x: 0, y: 0, seatX: 0, seatY: 0 },
      ...{ fromX: 0, fromY: 0, flown: 1, grown: 0 },
    }));
  }

  /** The share of the words that are on their way to another island. */
  get flying() {
    return this.dots.reduce((count, dot) => count + Number(dot.flown < 1), 0) / this.dots.length;
  }

  /**
   * Send everything towards a layout.
   * @param {Layout} layout
   * @param {Colouring} colouring
   * @param {{wait?: number, entrance?: {word: number, x: number, y: number}, places?: ArrayLike<number> | null}} how
   *   `wait` is in milliseconds. A word met for the first time comes in at `entrance`. `places`
   *   take the place of seats.
   */
  aim(layout, colouring, { wait = 0, entrance, places } = {}) {
    this.layout = layout;
    this.width ||= layout.width;
    for (const land of this.lands.values()) {
      if (layout.islands.has(land.identity) && !places) continue;
      const heir = layout.islands.get(layout.identities[land.members[0]]);
      land.goal = { x: (heir ?? land.goal).x, y: (heir ?? land.goal).y, radius: 0 };
      land.members = [];
    }
    for (const { identity, members, x, y, radius } of layout.islands.values()) {
      const look = sortByColour(members, colouring);
      if (!places) {
        const now = this.lands.get(identity) ?? { x, y, radius: 0 };
        const goal = { x, y, radius };
        this.lands.set(identity, { ...now, identity, goal, members, ...look });
      }
      const { points } = seats(members.length);
      members.forEach((word, seat) => {
        const dot = this.dots[word];
        dot.seatX = places ? places[2 * word] : x + points[2 * seat];
        dot.seatY = places ? places[2 * word + 1] : y + points[2 * seat + 1];
        if (dot.identity === identity) return;
        const enters = !dot.grown && entrance?.word === word;
        if (enters) Object.assign(dot, { x: entrance.x, y: entrance.y });
        if (!dot.grown && !enters) [dot.x, dot.y] = [dot.seatX, dot.seatY];
        else if (Math.hypot(dot.seatX - dot.x, dot.seatY - dot.y) > 2) {
          // A word that is turned round in the air keeps moving.
          const isFlying = dot.flown > 0 && dot.flown < 1;
          dot.flown = isFlying ? 0.05 : -(wait + 90 * noise(word)) / FLIGHT;
          [dot.fromX, dot.fromY] = [dot.x, dot.y];
        }
      });
    }
    for (const dot of this.dots) dot.identity = layout.identities[dot.word];
  }

  /**
   * Let time pass, and say whether anything is still moving. Infinity puts all in its place.
   * @param {number} elapsed in milliseconds
   */
  advance(elapsed) {
    const share = 1 - Math.exp(-elapsed / EASING);
    let isMoving = false;
    /** @type {(value: number, goal: number) => number} */
    const eased = (value, goal) => {
      const next = value + (goal - value) * share;
      if (Math.abs(goal - next) < AT_REST) return goal;
      isMoving = true;
      return next;
    };
    this.width = eased(this.width, this.layout?.width ?? 0);
    for (const land of this.lands.values()) {
      land.x = eased(land.x, land.goal.x);
      land.y = eased(land.y, land.goal.y);
      land.radius = eased(land.radius, land.goal.radius);
      if (!land.radius && !land.members.length) this.lands.delete(land.identity);
    }
    for (const dot of this.dots) {
      dot.grown = eased(dot.grown, dot.identity === UNMET ? 0 : 1);
      if (dot.flown < 1) {
        dot.flown = Math.min(dot.flown + elapsed / FLIGHT, 1);
        [dot.x, dot.y] = dot.flown < 1 ? alongFlight(dot, dot.flown) : [dot.seatX, dot.seatY];
        isMoving ||= dot.flown < 1;
      } else {
        dot.x = eased(dot.x, dot.seatX);
        dot.y = eased(dot.y, dot.seatY);
      }
    }
    return isMoving;
  }
}

/**
 * Put like colours together, the commonest first, so that strangers sit on the shore. An island
 * takes on that colour as it grows pure.
 * @param {number[]} members
 * @param {Colouring} colouring
 */
function sortByColour(members, { keys, colours }) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const word of members)
    if (keys[word] >= 0) counts.set(keys[word], (counts.get(keys[word]) ?? 0) + 1);
  /** @param {number} word */
  const count = (word) => counts.get(keys[word]) ?? 0;
  members.sort((a, b) => count(b) - count(a) || keys[a] - keys[b] || a - b);
  const [main, mainCount] = [keys[members[0]], count(members[0])];
  const purity = mainCount > 1 ? smooth((mainCount / members.length - 0.3) / 0.5) : 0;
  return { main, mainCount, purity, tint: mix(GREY, colours.get(main) ?? GREY, purity) };
}
