// Where islands lie. The map is centred on (0, 0), and its unit is the distance between two seats.
/** @import { Film } from "./film.js" */

import { UNMET } from "./film.js";
import { clamp, lastAtMost, noise } from "./numbers.js";
import { seats } from "./seats.js";

const AREA_PER_WORD = 4.3;
const SMALLEST_AREA = 170;
const FILLED = 0.76; // the share of the map that islands and the water around them cover
const [LEAST_WATER, MOST_WATER] = [0.8, 2.4];
const DRIFT = 0.04; // how far towards its home an island moves in one arrangement
const SWEEPS = 24;

/**
 * @typedef {{identity: number, members: number[], x: number, y: number, radius: number}} Island
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {Int32Array} identities each word's
 * @property {Map<number, Island>} islands by identity
 */

/**
 * An island for each category, as near as can be to where it was in an earlier layout.
 * @param {Layout | null} earlier
 * @param {Int32Array} identities
 * @param {ArrayLike<number>} homes
 * @param {number} aspect width over height
 * @returns {Layout}
 */
export function arrange(earlier, identities, homes, aspect) {
  /** @type {Map<number, Island>} */
  const islands = new Map();
  identities.forEach((identity, word) => {
    if (identity === UNMET) return;
    const island = islands.get(identity);
    if (island) island.members.push(word);
    else islands.set(identity, { identity, members: [word], x: 0, y: 0, radius: 0 });
  });
  const all = [...islands.values()];
  for (const island of all) island.radius = seats(island.members.length).radius;
  const { area, water } = measure(all, aspect);
  const height = Math.sqrt(area / aspect);
  const layout = { width: height * aspect, height, identities, islands };
  for (const island of all) launch(island, layout, earlier, homes);
  separate(all, water, layout, earlier?.islands.size ? SWEEPS : 5 * SWEEPS);
  return layout;
}

/** Islands of one or two words have no name to make room for. @param {Island} island */
const needOfWater = (island) => (island.members.length < 3 ? 0.4 : 1);

/** The map's area, and the water around each island that fills it. @type {(all: Island[], aspect: number) => {area: number, water: number}} */
function measure(all, aspect) {
  let [words, largest, squares, products, needs] = [0, 0, 0, 0, 1e-9];
  for (const island of all) {
    words += island.members.length;
    largest = Math.max(largest, island.radius);
    squares += island.radius ** 2;
    products += island.radius * needOfWater(island);
    needs += needOfWater(island) ** 2;
  }
  const tightest = squares + 2 * LEAST_WATER * products + LEAST_WATER ** 2 * needs;
  const area = Math.max(
    SMALLEST_AREA + AREA_PER_WORD * words,
    (Math.PI * tightest) / FILLED,
    (2.2 * largest + 4) ** 2 * Math.max(aspect, 1 / aspect),
  );
  const spare = (area * FILLED) / Math.PI - squares;
  const water = (Math.sqrt(products ** 2 + needs * spare) - products) / needs;
  return { area, water: Math.min(water, MOST_WATER) };
}

/**
 * Start an island where its words were, a little nearer to their homes.
 * @param {Island} island
 * @param {Layout} layout
 * @param {Layout | null} earlier
 * @param {ArrayLike<number>} homes
 */
function launch(island, { width, height }, earlier, homes) {
  const growth = earlier ? width / earlier.width : 1;
  const count = island.members.length;
  let [homeX, homeY, x, y, stayed] = [0, 0, 0, 0, 0];
  for (const word of island.members) {
    const ownX = (homes[2 * word] - 0.5) * width * 0.94;
    const ownY = (homes[2 * word + 1] - 0.5) * height * 0.94;
    const from = earlier?.islands.get(earlier.identities[word]);
    homeX += ownX / count;
    homeY += ownY / count;
    x += (from ? from.x * growth : ownX) / count;
    y += (from ? from.y * growth : ownY) / count;
    if (from?.identity === island.identity) stayed++;
  }
  const self = stayed ? earlier?.islands.get(island.identity) : undefined;
  if (self) [x, y] = [self.x * growth, self.y * growth];
  const drift = self ? DRIFT : 4 * DRIFT;
  island.x = x + (homeX - x) * drift + (noise(island.members[0]) - 0.5) * 0.01;
  island.y = y + (homeY - y) * drift + (noise(~island.members[0]) - 0.5) * 0.01;
}

/**
 * Push islands apart and inside the map. The smaller of two gives way.
 * @param {Island[]} all
 * @param {number} water
 * @param {Layout} layout
 * @param {number} sweeps
 */
function separate(all, water, { width, height }, sweeps) {
  const bodies = all.map((island) => {
    const { x, y, radius } = island;
    return { island, x, y, radius, reach: radius + water * needOfWater(island), left: 0 };
  });
  let overlaps = true;
  for (let sweep = 0; sweep < sweeps || (overlaps && sweep < 5 * sweeps); sweep++) {
    overlaps = false;
    for (const body of bodies) body.left = body.x - body.reach;
    bodies.sort((a, b) => a.left - b.left);
    for (let i = 0; i < bodies.length; i++) {
      const a = bodies[i];
      for (let j = i + 1; j < bodies.length && bodies[j].left < a.x + a.reach; j++) {
        const b = bodies[j];
        const dx = b.x - a.x;
        const dy = b.y - a.y;
        const wanted = a.reach + b.reach;
        if (dx * dx + dy * dy >= wanted * wanted) continue;
        const distance = Math.sqrt(dx * dx + dy * dy) || 1e-6;
        if (distance < a.radius + b.radius + 0.1) overlaps = true;
        const push = (0.8 * (wanted - distance)) / distance;
        const share = a.reach ** 2 / (a.reach ** 2 + b.reach ** 2);
        a.x -= dx * push * (1 - share);
        a.y -= dy * push * (1 - share);
        b.x += dx * push * share;
        b.y += dy * push * share;
      }
    }
    for (const body of bodies) {
      const margin = body.radius + 0.5 * needOfWater(body.island);
      body.x = clamp(body.x, margin - width / 2, width / 2 - margin);
      body.y = clamp(body.y, margin - height / 2, height / 2 - margin);
    }
  }
  for (const { island, x, y } of bodies) Object.assign(island, { x, y });
}

/**
 * One learner's layouts. Each grows out of the one at the anchor before it, and the anchors are
 * fixed documents, so the layout at a document is the same however that was reached.
 */
export class Atlas {
  /** @type {Layout[]} */
  #layouts = [];
  #anchors = [0];

  /**
   * @param {Film} film
   * @param {number} panel
   * @param {number} aspect
   */
  constructor(film, panel, aspect) {
    this.film = film;
    this.panel = panel;
    this.aspect = aspect;
    this.#layouts.push(arrange(null, film.blank, film.header.homes, aspect));
  }

  /** Lay out the next anchor, if it is before a position, and say whether it was. */
  extend(position = this.film.frontier) {
    const { film } = this;
    const last = this.#anchors[this.#anchors.length - 1];
    const gap = clamp(Math.floor(last / 20), 1, Math.ceil(film.header.length / 150));
    const next = film.frameAfter(last + gap - 1);
    if (next >= Math.min(position, film.frontier) || film.header.panels[this.panel].batch) {
      return false;
    }
    const layout = this.#from(this.#layouts.length - 1, film.identities(this.panel, next));
    for (const island of layout.islands.values()) island.members = []; // Only places are reused.
    this.#layouts.push(layout);
    this.#anchors.push(next);
    return true;
  }

  /** The layout at a frame: of the learner's categories, or of others. @param {number} position */
  at(position, identities = this.film.identities(this.panel, position)) {
    while (this.extend(position));
    return this.#from(Math.max(lastAtMost(this.#anchors, position - 1), 0), identities);
  }

  /** @type {(anchor: number, identities: Int32Array) => Layout} */
  #from(anchor, identities) {
    return arrange(this.#layouts[anchor], identities, this.film.header.homes, this.aspect);
  }
}
