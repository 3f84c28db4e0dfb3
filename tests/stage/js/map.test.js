import assert from "node:assert/strict";
import test from "node:test";
import { PRINT } from "../../../semcat_core/stage/js/colours.js";
import { IslandMap } from "../../../semcat_core/stage/js/island-map.js";
import { Atlas } from "../../../semcat_core/stage/js/layout.js";
import { seats } from "../../../semcat_core/stage/js/seats.js";
import { SvgPainter } from "../../../semcat_core/stage/js/svg.js";
import { LENGTH, makeFilm, WORDS } from "./films.js";

const { film } = makeFilm();
const pairs = (items) => items.flatMap((one, n) => items.slice(0, n).map((other) => [one, other]));

/** A map at rest at a document, painted once. */
function painted(position, pitch) {
  const map = new IslandMap(film.header.words);
  Object.assign(map.camera, { width: 520, height: 380 });
  map.name = ({ members }) => members.map((word) => `word${word}`).join(", ");
  const layout = new Atlas(film, 0, map.camera.aspect).at(position);
  map.swarm.aim(layout, map.colouring);
  const [{ x, y, members }] = layout.islands.values();
  if (pitch) map.camera.centreOn(x, y, layout.width, pitch);
  map.advance(Number.POSITIVE_INFINITY);
  map.paint(new SvgPainter((text, { size }) => 0.5 * size * text.length), PRINT);
  return { labels: map.labels, members };
}

test("the layout at a document does not depend on the way there", () => {
  const wandering = new Atlas(film, 0, 1.4);
  for (const position of [LENGTH, 3, 250, 124]) wandering.at(position);
  assert.deepEqual(wandering.at(123), new Atlas(film, 0, 1.4).at(123));
  assert.deepEqual(new Atlas(makeFilm(3).film, 0, 1.4).at(123), wandering.at(123));
});

test("islands lie inside the map and apart", () => {
  const atlas = new Atlas(film, 0, 1.4);
  for (let position = 1; position <= LENGTH; position += 13) {
    const { islands, width, height } = atlas.at(position);
    for (const { x, y, radius } of islands.values())
      assert.ok(Math.abs(x) + radius <= width / 2 && Math.abs(y) + radius <= height / 2);
    for (const [a, b] of pairs([...islands.values()]))
      assert.ok(Math.hypot(a.x - b.x, a.y - b.y) >= a.radius + b.radius);
  }
});

test("words in an island do not cover each other", () => {
  for (let count = 1; count <= WORDS; count++) {
    const { points } = seats(count);
    const places = Array.from({ length: count }, (_, n) => points.subarray(2 * n));
    for (const [a, b] of pairs(places)) assert.ok(Math.hypot(a[0] - b[0], a[1] - b[1]) > 0.86);
  }
});

test("labels never overlap, and up close every word has one", () => {
  for (const position of [20, 150, LENGTH]) {
    for (const pitch of [0, 30, 62]) {
      const { labels, members } = painted(position, pitch);
      assert.ok(labels.length);
      for (const [{ box: a }, { box: b }] of pairs(labels))
        assert.ok(a[0] >= b[2] || a[2] <= b[0] || a[1] >= b[3] || a[3] <= b[1]);
      if (pitch === 62) assert.ok(members.every((n) => labels.some(({ word }) => word === n)));
    }
  }
});
