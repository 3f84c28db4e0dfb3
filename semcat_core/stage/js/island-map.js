// One map: its moving words, its camera and its labels, and how they are painted.
/** @import { Colouring, Dot, Land } from "./swarm.js" */
/** @import { Label } from "./labels.js" */
/** @import { Lens } from "./camera.js" */
/** @import { Painter, Pen } from "./painter.js" */
/** @import { Theme } from "./colours.js" */

import { Camera } from "./camera.js";
import { GREY, mix } from "./colours.js";
import { UNMET } from "./film.js";
import { dotRadius, placeLabels } from "./labels.js";
import { noise } from "./numbers.js";
import { alongFlight, Swarm } from "./swarm.js";

const COAST_POINTS = 12;
const MOST_TRAILS = 150;
/** Corners and turn of the shapes that tell groups apart where islands do not. */
const SYMBOLS = [null, [4, Math.PI / 4], [3, -Math.PI / 2], [4, 0], [3, Math.PI / 2]];

export const SYMBOL_SIGNS = ["●", "■", "▲", "◆", "▼"];

export class IslandMap {
  camera = new Camera();
  /** @type {Colouring} */
  colouring = { keys: [], colours: new Map() };
  /** @type {(land: Land) => string} */
  name = () => "";
  /** Words that stand out while the others fade. @type {Set<number> | null} */
  lit = null;
  /** The opacity of the others. */
  dimmed = 0.16;
  /** If given, the only words that are drawn. @type {Set<number> | null} */
  only = null;
  /** Words with a ring and a label. @type {number[]} */
  ringed = [];
  /** Words with a label, if there is room. @type {number[]} */
  called = [];
  /** The size of type, as a multiple of the usual. */
  type = 1;
  /** @type {Label[] | null} */
  labels = null;
  /** @type {Map<string, {land: string, coast: string, shallows: string}>} */
  #inks = new Map();

  /** @param {string[]} words */
  constructor(words) {
    this.words = words;
    this.swarm = new Swarm(words.length);
  }

  get lens() {
    return this.camera.lens(this.swarm.width);
  }

  /** Let time pass, and say whether anything is still moving. @param {number} elapsed */
  advance(elapsed) {
    const isZooming = this.camera.advance(elapsed);
    return this.swarm.advance(elapsed) || isZooming;
  }

  /** @param {Dot} dot */
  #isDrawn(dot) {
    return dot.grown > 0 && (!this.only || this.only.has(dot.word));
  }

  /** The word and the island at a pixel. @type {(x: number, y: number) => {word?: number, land?: Land}} */
  find(x, y) {
    const { lens } = this;
    let [word, nearest] = [
      /** @type {number | undefined} */ (undefined),
      dotRadius(lens.pitch) + 2,
    ];
    for (const dot of this.swarm.dots) {
      const distance = Math.hypot(lens.x(dot.x) - x, lens.y(dot.y) - y);
      if (distance < nearest && this.#isDrawn(dot)) [word, nearest] = [dot.word, distance];
    }
    const label = this.labels?.find(
      ({ box }) => box[0] < x && x < box[2] && box[1] < y && y < box[3],
    );
    const land = this.#lands().find(
      (each) => Math.hypot(lens.x(each.x) - x, lens.y(each.y) - y) < each.radius * lens.pitch + 3,
    );
    return { word: word ?? label?.word, land: this.swarm.lands.get(label?.land ?? UNMET) ?? land };
  }

  #lands() {
    const { only } = this;
    const all = [...this.swarm.lands.values()];
    return only ? all.filter((land) => land.members.some((word) => only.has(word))) : all;
  }

  /**
   * @param {Painter} painter
   * @param {Theme} theme
   * @param {(lens: Lens) => void} [beneathWords] paints on the islands
   */
  paint(painter, theme, beneathWords) {
    const { layout } = this.swarm;
    if (!layout) return;
    const { lens } = this;
    const lands = this.#lands();
    this.#paintLands(painter, theme, lens, lands);
    beneathWords?.(lens);
    this.#paintWords(painter, theme, lens);
    this.labels ??= placeLabels({
      lands: lands.filter((land) => land.members.length),
      dots: this.swarm.dots.filter(
        (dot) => dot.identity !== UNMET && (this.only?.has(dot.word) ?? true),
      ),
      words: this.words,
      wanted: [...this.ringed, ...this.called],
      name: this.name,
      lens: this.camera.lens(layout.width, this.camera.goal),
      type: this.type,
      measure: (text, style) => painter.measure(text, style),
    });
    this.#paintLabels(painter, theme, lens, this.labels);
  }

  /** @param {Land} land */
  #isDimmed(land) {
    const { lit } = this;
    return lit !== null && !land.members.some((word) => lit.has(word));
  }

  /** @type {(painter: Painter, theme: Theme, lens: Lens, lands: Land[]) => void} */
  #paintLands(painter, theme, lens, lands) {
    if (this.#inks.size > 2000) this.#inks.clear();
    for (const land of lands) {
      const [x, y, radius] = [lens.x(land.x), lens.y(land.y), land.radius * lens.pitch];
      if (Math.abs(x - lens.width / 2) > lens.width / 2 + 2 * radius || radius < 3) continue;
      const key = `${land.tint} ${land.purity} ${theme.sea}`;
      const inks = this.#inks.get(key) ?? {
        land: theme.dark
          ? mix(theme.sea, land.tint, 0.14 + 0.16 * land.purity)
          : mix(theme.paper, land.tint, 0.2 * land.purity),
        coast: mix(theme.sea, land.tint, 0.42 + 0.25 * land.purity),
        shallows: mix(theme.sea, land.tint, 0.08 + 0.08 * land.purity),
      };
      this.#inks.set(key, inks);
      const alpha = this.#isDimmed(land) ? this.dimmed + 0.2 : 1;
      if (radius < 7 || land.radius < 1.2) {
        painter.circle(x, y, radius, { fill: inks.land, alpha });
        continue;
      }
      const shallows = radius + Math.min(0.36 * lens.pitch, 6);
      painter.path((pen) => coast(pen, x, y, shallows, land, 1.5), { fill: inks.shallows, alpha });
      painter.path((pen) => coast(pen, x, y, radius, land, 1), {
        fill: inks.land,
        stroke: inks.coast,
        alpha,
      });
    }
  }

  /** @type {(painter: Painter, theme: Theme, lens: Lens) => void} */
  #paintWords(painter, theme, lens) {
    const { keys, colours, symbols } = this.colouring;
    const size = dotRadius(lens.pitch);
    let trails = 0;
    for (const dot of this.swarm.dots) {
      if (!this.#isDrawn(dot)) continue;
      const x = lens.x(dot.x);
      const y = lens.y(dot.y);
      if (x < -size || y < -size || x > lens.width + size || y > lens.height + size) continue;
      const fill = colours.get(keys[dot.word]) ?? GREY;
      const alpha = !this.lit || this.lit.has(dot.word) ? 1 : this.dimmed;
      let radius = size * dot.grown;
      if (dot.flown > 0 && dot.flown < 1) {
        radius *= 1 + 0.3 * Math.sin(Math.PI * dot.flown);
        if (trails++ < MOST_TRAILS)
          painter.path((pen) => trail(pen, dot, lens, radius), { fill, alpha: 0.3 * alpha });
      }
      const symbol = symbols && keys[dot.word] >= 0 && SYMBOLS[keys[dot.word] % SYMBOLS.length];
      if (symbol) painter.path((pen) => polygon(pen, x, y, radius * 1.25, symbol), { fill, alpha });
      else if (size < 2)
        painter.box(x - radius, y - radius, 2 * radius, 2 * radius, 0, { fill, alpha });
      else painter.circle(x, y, radius, { fill, alpha });
    }
    for (const word of this.ringed) {
      const dot = this.swarm.dots[word];
      if (dot.identity === UNMET) continue;
      const [x, y, radius] = [lens.x(dot.x), lens.y(dot.y), Math.max(size, 3.5)];
      painter.circle(x, y, radius + 2.5, { fill: theme.paper, stroke: theme.ink, width: 1.6 });
      painter.circle(x, y, radius, { fill: colours.get(keys[word]) ?? GREY });
    }
  }

  /** @type {(painter: Painter, theme: Theme, lens: Lens, labels: Label[]) => void} */
  #paintLabels(painter, theme, lens, labels) {
    for (const { text, size, bold, dx, dy, land: identity, word } of labels) {
      const land = this.swarm.lands.get(identity ?? UNMET);
      const owner = word === undefined ? land : this.swarm.dots[word];
      if (!owner) continue;
      const isFaint = land ? this.#isDimmed(land) : !bold && this.lit?.has(word ?? 0) === false;
      const isMinor = land && land.members.length < 3;
      const colour = isMinor ? theme.muted : theme.ink;
      const style = {
        size,
        bold,
        colour,
        halo: theme.sea,
        alpha: isFaint ? this.dimmed + 0.15 : 1,
      };
      painter.text(text, lens.x(owner.x) + dx, lens.y(owner.y) + dy, { ...style, align: "center" });
    }
  }
}

/**
 * A smooth, slightly uneven outline, which is an island's own for as long as it lasts.
 * @type {(pen: Pen, x: number, y: number, radius: number, land: Land, roughness: number) => void}
 */
function coast(pen, x, y, radius, land, roughness) {
  const depth = roughness * Math.min(0.045, 0.17 / land.radius);
  const [one, other] = [7 * noise(land.identity), 7 * noise(~land.identity)];
  let [lastX, lastY] = [0, 0];
  for (let n = 0; n <= COAST_POINTS + 1; n++) {
    const angle = (2 * Math.PI * n) / COAST_POINTS;
    const reach =
      radius * (1.035 + depth * (Math.sin(2 * angle + one) + Math.sin(3 * angle + other)));
    const nextX = x + reach * Math.cos(angle);
    const nextY = y + reach * Math.sin(angle);
    if (n === 1) pen.moveTo((lastX + nextX) / 2, (lastY + nextY) / 2);
    else if (n) pen.quadraticCurveTo(lastX, lastY, (lastX + nextX) / 2, (lastY + nextY) / 2);
    lastX = nextX;
    lastY = nextY;
  }
}

/** A comet's tail behind a flying word. @type {(pen: Pen, dot: Dot, lens: Lens, radius: number) => void} */
function trail(pen, dot, lens, radius) {
  const [x, y] = [lens.x(dot.x), lens.y(dot.y)];
  const [middle, end] = [0.09, 0.2].map((lag) => alongFlight(dot, dot.flown - lag));
  const [middleX, middleY] = [lens.x(middle[0]), lens.y(middle[1])];
  const scale = (0.8 * radius) / (Math.hypot(middleX - x, middleY - y) || 1);
  const [sideX, sideY] = [(middleY - y) * scale, (x - middleX) * scale];
  pen.moveTo(x + sideX, y + sideY);
  pen.quadraticCurveTo(middleX, middleY, lens.x(end[0]), lens.y(end[1]));
  pen.quadraticCurveTo(middleX, middleY, x - sideX, y - sideY);
}

/** @type {(pen: Pen, x: number, y: number, radius: number, symbol: number[]) => void} */
function polygon(pen, x, y, radius, [corners, turn]) {
  for (let n = 0; n < corners; n++) {
    const angle = turn + (2 * Math.PI * n) / corners;
    pen[n ? "lineTo" : "moveTo"](x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  }
  pen.closePath();
}
