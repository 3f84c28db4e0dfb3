import assert from "node:assert/strict";
import test from "node:test";
import { csv } from "../../../semcat_core/stage/js/downloads.js";
import { Feed } from "../../../semcat_core/stage/js/feed.js";
import { Store } from "../../../semcat_core/stage/js/store.js";
import { LENGTH, makeFilm } from "./films.js";

globalThis.requestAnimationFrame = () => 0;

function storeOn(film) {
  const store = new Store();
  store.open(LENGTH, 0);
  store.set({ film });
  return store;
}

test("a film gives the state at any document, in any order", () => {
  const { film, states } = makeFilm();
  for (let n = 0; n <= LENGTH; n++) {
    const position = (n * 37) % (LENGTH + 1);
    assert.deepEqual(film.identities(0, position), states[position]);
  }
});

test("a word's moves include every change of its category", () => {
  const { film, states } = makeFilm();
  const changes = [...states.keys()].filter((at) => at && states[at][7] !== states[at - 1][7]);
  assert.ok(changes.length && changes.every((at) => film.movesOf(0, 7).includes(at)));
});

test("no step is lost, even beyond the frames that have arrived", () => {
  const store = storeOn(makeFilm(1).film);
  store.go(45);
  for (let n = 0; n < 20; n++) store.step();
  assert.deepEqual([store.position, store.shown], [65, 50]);
});

test("playback keeps its speed, and waits where the frames end", () => {
  const store = storeOn(makeFilm(2).film);
  store.set({ speed: 30 });
  store.toggle();
  const began = performance.now();
  for (let frame = 1; frame <= 600; frame++) {
    store.tick(began + (frame * 1000) / 60);
    if (frame === 60) assert.ok(Math.abs(store.position - 30) <= 8);
  }
  assert.deepEqual([store.position, store.playing], [100, true]);
});

test("stored frames are dropped if this machine's learners disagree with them", () => {
  const { film, states } = makeFilm();
  const store = storeOn(null);
  const feed = new Feed(store, Boolean, Boolean);
  feed.open({ film: "run", stored: { address: "", given: null } });
  store.set({ film });
  feed.note({ position: 80, panels: [{ identities: states[80] }] });
  assert.equal(store.film, film);
  feed.note({ position: 90, panels: [{ identities: states[200] }] });
  assert.equal(store.film, null);
});

test("a table's text stays text in a spreadsheet", () => {
  assert.equal(csv([["=1+1", 'a,"b"', -0.25]]), '\ufeff\'=1+1,"a,""b""",-0.25\n');
});
