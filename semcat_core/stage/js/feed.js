// Asks Python for frames and details as the playhead needs them, one request at a time.
/** @import { Store } from "./store.js" */
/** @import { Delivery, FilmKey, Moment, Stored } from "./types.js" */

import { Film } from "./film.js";
import { decode } from "./packet.js";
import { SCENE_SPEED } from "./store.js";
import { fetchStored } from "./stored.js";

const CLOSE_UPS = 12; // documents in one request
const RESTING = 150; // milliseconds at a document before its details are asked for
const PATIENCE = 4000; // milliseconds before a request is sent again
const EAGER = 60_000; // milliseconds for which the learners may work far ahead of the playhead
const LOOK_AHEAD = 10; // seconds of playback that are kept ready after that

/**
 * @typedef {{id: number, film: string, header?: boolean, chunk?: number, closeUps?: number[],
 *   attempt?: number}} Request
 * @typedef {Delivery & FilmKey & {id: number, problem?: string}} Reply
 */

export class Feed {
  /** What Python calls the present run with its names. */
  key = "";
  /** @type {((request: Request) => void) | null} */
  #send = null;
  /** @type {Request | null} */
  #pending = null;
  /** @type {Stored | null} */
  #stored = null;
  #isFetching = false;
  #askedAt = 0;
  #waited = 0;
  #position = -1;
  #movedAt = 0;
  #timer = 0;

  /**
   * @param {Store} store
   * @param {() => boolean} wantsFrames
   * @param {() => boolean} wantsDetails
   */
  constructor(store, wantsFrames, wantsDetails) {
    this.wantsFrames = wantsFrames;
    this.store = store;
    this.wantsDetails = wantsDetails;
    store.watch(() => this.#ask());
  }

  /** Whether frames are on their way. */
  get isBusy() {
    return this.#pending !== null || this.#isFetching;
  }

  disconnect() {
    this.#send = this.#pending = null;
  }

  /** Turn to a run, unless it is the present one. @param {FilmKey} run */
  open({ film, stored }) {
    if (film === this.key) return;
    [this.key, this.#stored, this.#pending, this.#waited] = [film, stored, null, 0];
    this.store.set({ film: null, problem: "" });
  }

  /**
   * Give the film some exact figures. Stored frames come from another machine, whose arithmetic
   * may differ. If they disagree with this one's learners, they are dropped for live ones.
   * @param {Moment} moment
   */
  note(moment) {
    const { store } = this;
    const { film } = store;
    if (!film || film.moments.has(moment.position)) return;
    if (this.#stored && !film.agreesWith(moment)) {
      this.#stored = null;
      return store.set({ film: null });
    }
    film.receive({ moments: [moment] });
    store.set({ revision: store.revision + 1 });
  }

  /** @param {Stored} stored */
  async #fetch(stored) {
    const { store } = this;
    this.#isFetching = true;
    const whole = await fetchStored(stored).catch((error) => console.warn(error));
    this.#isFetching = false;
    if (stored !== this.#stored) return store.redraw();
    if (!whole) this.#stored = null;
    const film = whole ? new Film(whole.header) : null;
    film?.receive(whole ?? {});
    store.set({ film, revision: store.revision + 1 });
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
      this.open(reply);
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
    if (this.#stored && !this.store.film) {
      if (!this.#isFetching && this.wantsFrames()) this.#fetch(this.#stored);
      return;
    }
    if (!this.#send || this.#pending) return;
    const wanted = this.#wanted(now);
    if (!wanted) return;
    this.#pending = { ...wanted, id: Math.max(Date.now(), 1) + Math.random(), film: this.key };
    this.#askedAt = now;
    this.#post(this.#pending);
  }

  /** Streamlit drops a request that crosses a redraw of the page, so it is repeated. @param {Request} request */
  #post(request, attempt = 0) {
    if (request !== this.#pending) return;
    this.#send?.({ ...request, attempt });
    window.setTimeout(() => this.#post(request, attempt + 1), PATIENCE);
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
