// The edges of the graph: coloured within a group, faint between islands, bold at the chosen word.
/** @import { IslandMap } from "./island-map.js" */
/** @import { Lens } from "./camera.js" */
/** @import { Painter, Style } from "./painter.js" */
/** @import { GraphScene } from "./types.js" */

import { GREY } from "./colours.js";
import { UNMET } from "./film.js";

const FEW_EDGES = 300; // Up to here, edges between islands need not fade to keep the map clear.
const MANY_EDGES = 3000; // Beyond this, those between islands wait until the words are at rest.

/**
 * @param {Painter} painter
 * @param {Lens} lens
 * @param {IslandMap} map
 * @param {Pick<GraphScene, "edges" | "word">} scene
 * @param {boolean} isMoving
 */
export function paintEdges(painter, lens, map, { edges, word }, isMoving) {
  const { dots } = map.swarm;
  const { keys, colours } = map.colouring;
  const own = edges.filter(([one, other]) => one === word || other === word);
  const strongest = Math.max(...own.map(([, , cosine]) => cosine));
  const faint = (word === null ? 0.13 : 0.06) * Math.min(1, Math.sqrt(2000 / edges.length));
  for (const [one, other, cosine] of edges.toReversed()) {
    const [a, b] = [dots[one], dots[other]];
    if (a.identity === UNMET || b.identity === UNMET) continue;
    const stroke = (keys[one] === keys[other] && colours.get(keys[one])) || GREY;
    /** @type {Style} */
    let style = { stroke, width: 1, alpha: 0.35 };
    if (one === word || other === word)
      style = { stroke, width: 1 + (2.5 * cosine) / strongest, alpha: 0.9 };
    else if (edges.length > FEW_EDGES && a.identity !== b.identity) {
      if (isMoving && edges.length > MANY_EDGES) continue;
      style.alpha = faint;
    } else if (edges.length > FEW_EDGES) style.alpha = word === null ? 0.45 : 0.2;
    painter.path((pen) => {
      pen.moveTo(lens.x(a.x), lens.y(a.y));
      pen.lineTo(lens.x(b.x), lens.y(b.y));
    }, style);
  }
}
