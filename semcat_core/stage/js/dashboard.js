// The host for the dashboard. Each export is a Streamlit component, and all share one store, which
// outlives the pages. The browser owns the clock, and tells Python where it has come to rest.
/** @import { Chapter, Clock, Cue, FilmKey, Ghost, GraphScene, Moment, Stored } from "./types.js" */

import { Controls } from "./controls.js";
import { changeDetector } from "./dom.js";
import { Feed } from "./feed.js";
import { GraphView } from "./graph.js";
import { Stage } from "./stage.js";
import { mount } from "./standalone.js";
import { Store } from "./store.js";
import { fetchStored } from "./stored.js";

const RESTING = 300; // milliseconds at a document before Python redraws a page that has the stage
const SOONEST = 120; // milliseconds between two redraws of any other page
const AHEAD = 1; // seconds by which playback may outrun such a page

/**
 * @template Data
 * @typedef {{data: Data, parentElement: HTMLElement, setStateValue: (name: string, value: unknown) => void,
 *   setTriggerValue: (name: string, value: unknown) => void}} Component
 */

/**
 * @typedef {{serial: number, run: string, jumps: number, position: number, playing: boolean}} Report
 */

const store = new Store();
const controls = new Controls(store);
/** @type {Stage | undefined} */
let theStage;
/** @type {GraphView | undefined} */
let theGraph;
const hasStage = () => theStage?.element.isConnected ?? false;
const hasFrames = () => hasStage() || (theGraph?.element.isConnected ?? false);
const theFeed = new Feed(store, hasFrames, hasStage);

/** The dialogue with Python about the position. */
const link = {
  run: "",
  /** Counts the times that Python has moved the run. A report from before the last is ignored. */
  jumps: -1,
  /** The latest report, and what the page was last drawn for. */
  told: { serial: 0, position: 0, playing: false },
  drawn: { serial: 0, position: 0 },
  toldAt: 0,
  movedAt: 0,
  quietUntil: 0,
  timer: 0,
  /** Has the page redrawn. @type {((report: Report) => void) | null} */
  redraw: null,
  /** Only has the position noted. @type {((report: Report) => void) | null} */
  note: null,
};

/** @param {boolean} playing */
function report(playing) {
  const serial = Math.max(link.told.serial + 1, Date.now());
  const position =
    hasStage() && store.film && !store.problem
      ? Math.min(store.position, store.film.frontier)
      : store.position;
  return { serial, run: link.run, jumps: link.jumps, position, playing };
}

const moved = changeDetector();

/** Tell Python of the position, as soon as the page can use it. */
function sync() {
  const now = performance.now();
  const { position, playing, film } = store;
  if (moved(position, playing)) link.movedAt = now;
  if (!controls.element.isConnected && playing) store.set({ playing: false });
  const isTold = position === link.told.position && playing === link.told.playing;
  const isDrawn = link.drawn.serial >= link.told.serial;
  const isBusy = !playing && (!isTold || !isDrawn || theFeed.isBusy);
  controls.element.toggleAttribute("data-busy", isBusy);
  clearTimeout(link.timer);
  // On a page with no player, Python may open another run, whose position is not ours to tell.
  if (isTold || !link.redraw || !controls.element.isConnected) return;
  if (hasStage() && (playing || (film && position > film.frontier && !store.problem))) return;
  if (playing && !isDrawn) return;
  const rest = hasStage() ? RESTING : SOONEST;
  const due = Math.max(link.quietUntil, playing ? link.toldAt + SOONEST : link.movedAt + rest);
  if (now < due) {
    link.timer = window.setTimeout(sync, due - now);
    return;
  }
  link.told = report(playing);
  link.toldAt = now;
  link.redraw(/** @type {Report} */ (link.told));
}

store.watch(sync);
store.limit = () => {
  const frontier = hasFrames() ? (store.film?.frontier ?? 0) : store.length;
  return hasStage()
    ? frontier
    : Math.min(frontier, link.drawn.position + Math.ceil(AHEAD * store.speed));
};

/** Before the user acts elsewhere on the page, Python must know the document that they see. @param {Event} event */
function beforeAction(event) {
  if (!controls.element.isConnected) return;
  const target = /** @type {Element} */ (event.target);
  const isLink = Boolean(target.closest?.("a[href]"));
  if (!isLink && target.closest?.(".sc-player, .sc-stage")) return;
  // No redraw may overtake the click.
  link.quietUntil = performance.now() + (event.type === "pointerdown" ? 5000 : 300);
  if (isLink || hasStage()) store.set({ playing: false });
  if (store.position !== link.told.position) (link.note ?? link.redraw)?.(report(store.playing));
}

document.addEventListener("pointerdown", beforeAction, true);
for (const release of ["pointerup", "pointercancel"]) {
  document.addEventListener(
    release,
    () => {
      link.quietUntil = Math.min(link.quietUntil, performance.now() + 300);
      store.redraw();
    },
    true,
  );
}
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter") beforeAction(event);
  if (controls.element.isConnected) controls.press(event, hasStage() ? theStage?.keys : {});
});

/** Put an element in a component, unless it is there. @type {(parent: HTMLElement, element: HTMLElement) => void} */
function adopt(parent, element) {
  if (element.parentElement !== parent) parent.append(element);
  store.redraw();
}

/** @param {Component<{run: string, length: number, clock: Clock | null, position: number, jumps: number, chapters: Chapter[]}>} component */
export function player({ data, parentElement, setStateValue }) {
  if (!controls.element.closest(".sc-presenting")?.isConnected)
    adopt(parentElement, controls.element);
  link.redraw = (value) => setStateValue("report", value);
  if (data.run !== link.run) store.open(data.length, data.position, data.clock);
  if (data.run !== link.run || data.jumps !== link.jumps) {
    store.go(data.position);
    Object.assign(link, { run: data.run, jumps: data.jumps });
    link.told = { serial: link.drawn.serial, position: data.position, playing: false };
    link.drawn.position = data.position;
  }
  if (JSON.stringify(data.chapters) !== JSON.stringify(store.chapters))
    store.set({ chapters: data.chapters });
}

/** Comes last on every page, and so says that the page has been drawn. @param {Component<{serial: number, position: number, playing: boolean}>} component */
export function drawn({ data }) {
  link.drawn = { serial: Math.max(data.serial, link.drawn.serial), position: data.position };
  if (data.serial >= link.told.serial) {
    if (link.told.playing && !data.playing) store.set({ playing: false });
    link.told = { serial: data.serial, position: data.position, playing: data.playing };
  }
  store.redraw();
}

let feeds = 0;

/** @param {Component<Uint8Array>} component */
export function feed({ data, setStateValue }) {
  const own = ++feeds;
  link.note = (value) => setStateValue("report", value);
  theFeed.receive(data, (request) => setStateValue("request", request));
  return () => {
    if (own !== feeds) return;
    link.note = null;
    theFeed.disconnect();
  };
}

/** The latest exact figures, which may come before their film does. @type {{film: string, moment: Moment} | undefined} */
let latest;

store.watch(() => {
  if (latest?.film === theFeed.key) theFeed.note(latest.moment);
});

/** Comes once Python has learned up to the page's document. @param {Component<{film: string, moment: Moment, ghost: Ghost | null}>} component */
export function moment({ data }) {
  latest = data;
  const isSame = JSON.stringify(data.ghost) === JSON.stringify(store.ghost);
  store.set(isSame ? {} : { ghost: data.ghost });
}

/** @type {(why: string, more?: () => Record<string, string>) => import("./stage.js").Links} */
const linksTo = (why, more = () => ({})) => ({
  word: (word) => `Word?${new URLSearchParams({ word, ...more() })}`,
  why: (learner, at) =>
    `Learn?${new URLSearchParams({ ...more(), tab: why, learner, document: `${at}`, whose: "then", at: `${at}` })}`,
});

/** What the address points at, until the film has come and it can be done. @type {Cue | null} */
let cue = null;
const cueChanged = changeDetector();

store.watch(() => {
  if (!cue || !store.film || theStage?.show?.film !== store.film) return;
  if (store.position > store.film.frontier) return;
  store.point(cue);
  cue = null;
});

/** @param {Component<FilmKey & {title: string, why: string, cue: Cue}>} component */
export function stage({ data, parentElement, setTriggerValue }) {
  /** @type {import("./stage.js").Host} */
  const host = {
    title: data.title,
    keepChapter: (position, caption) => setTriggerValue("chapter", { position, caption }),
    links: linksTo(data.why),
  };
  theStage ??= new Stage(store, controls, host);
  Object.assign(theStage.host, host);
  theFeed.open(data);
  const { goldClass, island, follow, scene } = data.cue;
  if (cueChanged(goldClass, island, follow, scene)) cue = data.cue;
  adopt(parentElement, theStage.element);
  theStage.restyle();
}

/** @param {Component<FilmKey & {scene: GraphScene}>} component */
export function graph({ data, parentElement, setTriggerValue }) {
  theGraph ??= new GraphView(store);
  theGraph.choose = (word) => setTriggerValue("word", word);
  theGraph.open(data.scene);
  theFeed.open(data);
  adopt(parentElement, theGraph.element);
}

/** The home page's stage, which has a store of its own. @param {Component<{stored: Stored, title: string, why: string, spec: string}>} component */
export async function home({ data, parentElement }) {
  if (parentElement.dataset.opened) return;
  parentElement.dataset.opened = "yes";
  const links = linksTo(data.why, () => ({ spec: data.spec, at: `${own.store.position}` }));
  /** @type {Stage} */
  const own = mount(parentElement, await fetchStored(data.stored), {
    title: data.title,
    links,
    loops: true,
  });
}
