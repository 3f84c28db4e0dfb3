// The one state that every view follows, and the clock that moves it.
/** @import { Film } from "./film.js" */
/** @import { Chapter, Clock, Cue, Ghost, Landmark } from "./types.js" */

import { Axis } from "./axis.js";
import { clamp } from "./numbers.js";

const SPEEDS = [0.5, 1, 3, 10, 30, 100, 300, 1000, 3000, 10000, 30000]; // documents a second
const PLAYING_TIME = 45; // seconds that a whole run takes at first
const LONGEST_FRAME = 250; // milliseconds of playback that one frame may cover

/** Up to this speed, each document is played as a scene. */
export const SCENE_SPEED = 3;

/**
 * A set of words to be shown in every map: a category, a gold class or a landmark's words.
 * @typedef {{kind: "category", panel: number, identity: number}
 *   | {kind: "class", number: number}
 *   | {kind: "landmark", landmark: Landmark}} Pick
 */

/** The speeds that suit a run, and the one to begin with. @param {number} length */
export function speedsFor(length) {
  const speeds = SPEEDS.filter((speed) => speed <= Math.max(length / 3, 3));
  /** @param {number} speed */
  const misfit = (speed) => Math.abs(Math.log((speed * PLAYING_TIME) / length));
  return { speeds, first: speeds.reduce((a, b) => (misfit(b) < misfit(a) ? b : a)) };
}

export class Store {
  length = 0;
  axis = new Axis();
  /** The document that the user has asked for. */
  position = 0;
  playing = false;
  speed = 1;
  /** Whether the position was reached by reading one more document, slowly enough to watch. */
  stepped = false;
  /** @type {Film | null} */
  film = null;
  /** Counts arrivals of frames, names and figures. */
  revision = 0;
  /** Why no more frames will come. */
  problem = "";
  /** @type {number | null} */
  hovered = null;
  /** @type {number | null} */
  followed = null;
  /** @type {Pick | null} */
  pick = null;
  /** A word that the learners are asked about. @type {Ghost | null} */
  ghost = null;
  /** @type {Chapter[]} */
  chapters = [];
  /** How far playback may run just now. */
  limit = () => this.film?.frontier ?? this.length;

  /** @type {Set<(now: number) => boolean | void>} */
  #views = new Set();
  #isScheduled = false;
  #lastTick = 0;
  #fraction = 0;

  /** The document that can be drawn: the user's, unless its frames have yet to arrive. */
  get shown() {
    return this.film?.frameAt(this.position) ?? 0;
  }

  /** Begin on a run. @type {(length: number, position: number, clock?: Clock | null) => void} */
  open(length, position, clock = null) {
    this.axis = new Axis(clock);
    this.ghost = null;
    const speed = length === this.length ? this.speed : speedsFor(length).first;
    this.set({ length, speed, film: null, problem: "", hovered: null, followed: null, pick: null });
    this.go(position);
  }

  /** @param {Partial<Store>} changes */
  set(changes) {
    Object.assign(this, changes);
    this.redraw();
  }

  /** Pause, and go to a document. @param {number} wanted */
  go(wanted) {
    let position = clamp(Math.round(wanted), 0, this.length);
    if (this.film && position <= this.film.frontier) position = this.film.frameAt(position);
    this.set({ position, playing: false, stepped: false });
  }

  step() {
    const from = this.position;
    this.go(this.film?.frameAfter(from) ?? from + 1);
    this.stepped = this.position > from;
  }

  back() {
    this.go(this.position - 1);
  }

  /** Play or pause. At the end, play from the start. */
  toggle() {
    if (this.playing) return this.set({ playing: false });
    if (this.position === this.length) this.go(0);
    this.#lastTick = performance.now();
    this.#fraction = this.speed <= SCENE_SPEED ? 1 : 0;
    this.set({ playing: true });
  }

  /** Go to the next landmark or chapter, or to the one before. @param {1 | -1} direction */
  seek(direction) {
    const stops = [...(this.film?.landmarks ?? []), ...this.chapters]
      .filter(({ position }) => (position - this.position) * direction > 0)
      .sort((a, b) => (a.position - b.position) * direction);
    if (stops.length) this.visit(stops[0]);
  }

  /** Go to a chapter, or to a landmark and light its words. @param {Chapter | Landmark} stop */
  visit(stop) {
    this.go(stop.position);
    if ("words" in stop) this.pick = { kind: "landmark", landmark: stop };
  }

  /** Point at what an address names. Whatever the run lacks is passed over. @param {Cue} cue */
  point({ goldClass, island, learner, follow, scene }) {
    const film = /** @type {Film} */ (this.film);
    const { classes, panels } = film.header;
    const number = classes.findIndex(({ name }) => name === goldClass);
    const panel = Math.max(
      panels.findIndex(({ label }) => label === learner),
      0,
    );
    const identity = film.identities(panel, this.position)[film.numbers.get(island) ?? -1];
    /** @type {Pick | null} */
    let pick = identity >= 0 ? { kind: "category", panel, identity } : null;
    if (number >= 0) pick = { kind: "class", number };
    const stepped = this.stepped || Boolean(scene);
    this.set({ pick, followed: film.numbers.get(follow) ?? null, stepped });
  }

  /**
   * Have a view drawn in every frame in which something may have changed.
   * @param {(now: number) => boolean | void} draw returns true while it is still moving
   * @returns {() => void} stops it
   */
  watch(draw) {
    this.#views.add(draw);
    this.redraw();
    return () => this.#views.delete(draw);
  }

  redraw() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    requestAnimationFrame(() => this.tick(performance.now()));
  }

  /** One frame. @param {number} now in milliseconds */
  tick(now) {
    this.#isScheduled = false;
    if (this.playing) this.#advance(now);
    if (this.pick?.kind === "landmark" && this.pick.landmark.position !== this.position)
      this.pick = null;
    let isMoving = this.playing;
    for (const draw of this.#views) if (draw(now)) isMoving = true;
    if (isMoving) this.redraw();
  }

  /** @param {number} now */
  #advance(now) {
    this.#fraction += (clamp(now - this.#lastTick, 0, LONGEST_FRAME) / 1000) * this.speed;
    this.#lastTick = now;
    const limit = Math.min(this.limit(), this.length);
    let position = Math.min(this.position + Math.floor(this.#fraction), limit);
    if (this.film && position <= this.film.frontier) position = this.film.frameAt(position);
    if (position > this.position) {
      this.#fraction -= position - this.position;
      this.position = position;
      this.stepped = this.speed <= SCENE_SPEED;
    }
    if (this.position >= limit) this.#fraction = Math.min(this.#fraction, 1);
    if (this.position === this.length) this.playing = false;
  }
}
