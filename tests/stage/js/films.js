// A small film with known states, for the tests.

import { Film } from "../../../semcat_core/stage/js/film.js";
import { noise } from "../../../semcat_core/stage/js/numbers.js";

export const [WORDS, LENGTH] = [60, 300];
const CHUNK = 50;

/** One word moves at each document. `states` has the categories after each. */
export function makeFilm(chunks = LENGTH / CHUNK) {
  const words = Array.from({ length: WORDS }, (_, word) => `word${word}`);
  const film = new Film({
    ...{ length: LENGTH, words, contextWords: [], classes: [], metrics: [], wordClasses: [] },
    homes: Float32Array.from({ length: 2 * WORDS }, (_, n) => noise(n)),
    panels: [{ label: "one", title: "One", colour: "#000000", batch: false }],
  });
  const states = [new Int32Array(WORDS).fill(-1)];
  for (let index = 0; index < chunks; index++) {
    const each = (make) => Int32Array.from({ length: CHUNK }, (_, n) => make(index * CHUNK + n));
    const [moved, identities] = [each((n) => noise(n) * WORDS), each((n) => noise(~n) * 9)];
    for (const [n, word] of moved.entries()) states.push(states.at(-1).with(word, identities[n]));
    const [ones, zeros] = [each(() => 1), each(() => 0)];
    const frames = { counts: ones, words: moved, identities, scores: [], given: {}, ranks: [] };
    const chunk = { index, start: index * CHUNK, steps: ones, lengths: zeros, landmarks: [] };
    film.receive({ chunks: [{ ...chunk, panels: [frames] }] });
  }
  return { film, states };
}
