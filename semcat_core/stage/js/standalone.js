// The host for a recording with no Python behind it: a report, a notebook or the home page.
/** @import { Whole } from "./types.js" */
/** @import { Host } from "./stage.js" */

import { Controls } from "./controls.js";
import { make, prefersStillness } from "./dom.js";
import { Film } from "./film.js";
import { Stage } from "./stage.js";
import { Store } from "./store.js";

const REST = 5000; // milliseconds at the end before a looping run starts again

/**
 * Put a stage and its player in an element.
 * @param {HTMLElement} parent
 * @param {Whole} whole
 * @param {Host & {loops?: boolean, ownsKeys?: boolean}} host A stage that loops begins playing, and
 *   goes on until it is touched. One that owns the keys hears them from the whole page.
 */
export function mount(parent, whole, host) {
  const film = new Film(whole.header);
  film.receive(whole);
  const store = new Store();
  store.open(film.header.length, whole.position, film.header.clock);
  store.set({ film, chapters: whole.chapters });
  const controls = new Controls(store);
  const stage = new Stage(store, controls, host);
  const element = make(
    "div",
    { className: "sc-standalone", "data-lm-suppress-shortcuts": true },
    stage.element,
    controls.element,
  );
  parent.append(element);
  /** @type {HTMLElement} */ (host.ownsKeys ? document.documentElement : element).addEventListener(
    "keydown",
    (event) => {
      if (element.isConnected) controls.press(event, stage.keys);
    },
  );
  if (host.loops && !prefersStillness()) loop(store, element);
  return stage;
}

/** @type {(store: Store, element: HTMLElement) => void} */
function loop(store, element) {
  let timer = 0;
  const stop = store.watch(() => {
    if (!element.isConnected) store.playing = false;
    else if (store.position === store.length && !timer) {
      timer = window.setTimeout(() => {
        timer = 0;
        store.toggle();
      }, REST);
    }
  });
  for (const touch of ["pointerdown", "keydown"]) {
    element.addEventListener(touch, () => {
      clearTimeout(timer);
      stop();
    });
  }
  store.toggle();
}
