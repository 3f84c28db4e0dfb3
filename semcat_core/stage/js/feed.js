// Asks Python for frames and details as the playhead needs them, one request at a time.
/** @import { Store } from "./store.js" */
/** @import { Delivery } from "./types.js" */

import { Film } from "./film.js";
import { decode } from "./packet.js";
import { SCENE_SPEED } from "./store.js";

const CLOSE_UPS = 12; // documents in one request
const RESTING = 150; // milliseconds at a document before its details are asked for
const EAGER = 60_000; // milliseconds for which the learners may work far ahead of the playhead
const LOOK_AHEAD = 10; // seconds of playback that are kept ready after that

/**
 * @typedef {{id: number, film: string, header?: boolean, chunk?: number, closeUps?: number[]}} Request
 * @typedef {Delivery & {id: number, film: string, problem?: string}} Reply
 */

export class Feed {
  /** What Python calls the present run with its names. */
  key = "";
  /** @type {((request: Request) => void) | null} */
  #send = null;
  /** @type {Request | null} */
  #pending = null;
  #askedAt = 0;
  #waited = 0;
  #position = -1;
  #movedAt = 0;
  #timer = 0;

  /**
   * @param {Store} store
   * @param {() => boolean} wantsDetails
   */
  constructor(store, wantsDetails) {
    this.store = store;
    this.wantsDetails = wantsDetails;
    store.watch(() => this.#ask());
  }

  /** Whether frames are on their way. */
  get isBusy() {
    return this.#pending !== null;
  }

  disconnect() {
    this.#send = this.#pending = null;
  }

  /**
   * Take what Python has sent. It sends its last reply again whenever the page is redrawn.
   * @param {Uint8Array} packet
   * @param {(request: Request) => void} send
   * @returns {Promise<void>}
   */
  async receive(packet, send) {
    const { store } = this;
    this.#send = send;
    /** @type {Reply} */
    const reply = await decode(packet);
    if (reply.film !== this.key) {
      [this.key, this.#pending, this.#waited] = [reply.film, null, 0];
      store.set({ film: null, problem: "" });
    } else if (reply.id === this.#pending?.id) {
      if (reply.chunks) this.#waited += performance.now() - this.#askedAt;
      this.#pending = null;
      const film = store.film ?? (reply.header ? new Film(reply.header) : null);
      film?.receive(reply);
      store.set({ film, revision: store.revision + 1, problem: reply.problem ?? store.problem });
      if (reply.problem) store.set({ playing: false });
    } else if (!reply.id) this.#pending = null; // The page has changed, and forgotten the request.
    this.#ask();
  }

  #ask() {
    const now = performance.now();
    if (this.store.position !== this.#position)
      [this.#position, this.#movedAt] = [this.store.position, now];
    if (!this.#send || this.#pending) return;
    const wanted = this.#wanted(now);
    if (!wanted) return;
    this.#pending = { ...wanted, id: Math.max(Date.now(), 1) + Math.random(), film: this.key };
    this.#askedAt = now;
    this.#send(this.#pending);
  }

  /** @param {number} now */
  #wanted(now) {
    const { film, position, playing, speed, problem, stepped } = this.store;
    if (!film) return problem ? null : { header: true };
    const chunk = film.isComplete || problem ? null : { chunk: film.reels.length };
    if (position > film.frontier) return chunk;
    if (this.wantsDetails() && (!playing || speed <= SCENE_SPEED)) {
      const next = Array.from({ length: CLOSE_UPS }, (_, n) => position + n);
      const missing = next.filter((at) => at > 0 && at <= film.frontier && !film.closeUps.has(at));
      if (!problem && missing.length && missing[0] < position + CLOSE_UPS / 2) {
        if (stepped || now - this.#movedAt >= RESTING) return { closeUps: missing };
        clearTimeout(this.#timer);
        this.#timer = window.setTimeout(() => this.#ask(), RESTING);
      }
    }
    return this.#waited < EAGER || film.frontier < position + LOOK_AHEAD * speed ? chunk : null;
  }
}
