// What the stage shows at the store's document, apart from any screen: the page and the exports
// both paint from it.
/** @import { Film } from "./film.js" */
/** @import { Store } from "./store.js" */
/** @import { Colouring } from "./swarm.js" */
/** @import { Metric } from "./types.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Theme } from "./colours.js" */

import { coloursFor } from "./colours.js";
import { changeDetector } from "./dom.js";
import { UNMET } from "./film.js";
import { IslandMap } from "./island-map.js";
import { Atlas } from "./layout.js";
import { CHOSEN_AT, ENTRANCE_HEIGHT, paintGhost, paintScene } from "./scene.js";
import { SCENE_SPEED } from "./store.js";

export const BEAT = 200; // milliseconds between two layouts in fast playback, which shows net moves
const LONGEST_BEAT = 4 * BEAT;
const DRAG_BEAT = 90; // milliseconds between two layouts while the timeline is dragged
const CROWDED = 0.12; // While this share of the words is in the air, the beat waits for them to land.
const SCENE = 1300; // milliseconds
const HURRIED = 350; // A step this soon after the last one is not played out.
const KEPT_ATLASES = 8;
const [FADED, SHADED] = [0.16, 0.55]; // the opacity of other words, beside a pick and in a scene

/** @type {WeakMap<Film, Map<string, Atlas>>} */
const ATLASES = new WeakMap();

/** A learner's layouts in a map of some shape. @type {(film: Film, panel: number, aspect: number) => Atlas} */
export function atlasOf(film, panel, aspect) {
  const kept = ATLASES.get(film) ?? new Map();
  const key = `${panel} ${aspect}`;
  const atlas = kept.get(key) ?? new Atlas(film, panel, aspect);
  kept.delete(key);
  ATLASES.set(film, kept.set(key, atlas));
  if (kept.size > KEPT_ATLASES) kept.delete(kept.keys().next().value);
  return atlas;
}

export class Show {
  /** The document that the maps show. In fast playback it is up to a beat behind the store's. */
  position = -1;
  /** How far the document's scene has come, from 0 to 1, or null if it has none. @type {number | null} */
  sceneTime = null;
  /** Counts changes to what is shown, other than movement. */
  edition = 0;
  /** @type {Colouring} */
  colouring = { keys: [], colours: new Map() };
  /** The learner whose categories give the colours, where there is no gold standard. */
  colouredBy = -1;
  #lastFrame = 0;
  #lastLayout = Number.NEGATIVE_INFINITY;
  #sceneLength = SCENE;
  #coloursChanged = changeDetector();
  #framesChanged = changeDetector();
  #layoutChanged = changeDetector();
  #focusChanged = changeDetector();

  /**
   * @param {Store} store
   * @param {Film} film
   * @param {number[]} panels those that are shown
   */
  constructor(store, film, panels) {
    this.store = store;
    this.film = film;
    this.maps = new Map(panels.map((panel) => [panel, new IslandMap(film.header.words)]));
    for (const [panel, map] of this.maps) {
      map.name = ({ identity, members }) => film.name(panel, this.position, identity, members);
    }
  }

  /**
   * Catch up with the store, and say whether anything is still moving.
   * @param {number} now in milliseconds
   * @param {boolean} isStill whether things are put in their places at once
   */
  update(now, isStill) {
    const { store } = this;
    const elapsed = isStill ? Number.POSITIVE_INFINITY : Math.min(now - this.#lastFrame, 100);
    // After a rest, the first frame of a movement takes no more than its share.
    const step = now - this.#lastFrame > 100 && !isStill && !store.playing ? 16 : elapsed;
    this.#lastFrame = now;
    const isCrowded = [...this.maps.values()].some(({ swarm }) => swarm.flying > CROWDED);
    const waited = now - this.#lastLayout;
    const isDue = store.playing
      ? store.speed <= SCENE_SPEED || waited >= (isStill || isCrowded ? LONGEST_BEAT : BEAT)
      : store.stepped || isStill || waited >= DRAG_BEAT;
    if (isDue) this.#lay(now, isStill);
    this.#focus();
    let isMoving = !isDue && !store.playing;
    if (this.sceneTime !== null && this.sceneTime < 1) {
      this.sceneTime = Math.min(this.sceneTime + step / this.#sceneLength, 1);
      isMoving = true;
    }
    for (const map of this.maps.values()) if (map.advance(step)) isMoving = true;
    return isMoving;
  }

  /** Lay out some anchors ahead of need, for a few milliseconds. Says whether more are left. */
  prepare() {
    const until = performance.now() + 4;
    for (const [panel, { camera }] of this.maps) {
      const atlas = atlasOf(this.film, panel, camera.aspect);
      while (atlas.extend()) if (performance.now() > until) return true;
    }
    return false;
  }

  /** @type {(now: number, isStill: boolean) => void} */
  #lay(now, isStill) {
    const { store, film } = this;
    const position = store.shown;
    const sizes = [...this.maps.values()].map(
      ({ camera, type }) => `${camera.width} ${camera.height} ${type}`,
    );
    if (this.#framesChanged(store.revision)) {
      this.#colour();
      this.edition++;
    }
    const hasScene = store.stepped && position === store.position;
    const moment = film.moments.get(position);
    if (!this.#layoutChanged(position, sizes.join(), this.colouring, moment, hasScene)) return;
    let wait = 0;
    if (position !== this.position || hasScene !== (this.sceneTime !== null)) {
      const isHurried = !store.playing && now - this.#lastLayout < HURRIED;
      this.#sceneLength = store.playing ? Math.min(SCENE, 700 / store.speed) : SCENE;
      this.sceneTime = hasScene ? (isHurried ? 1 : 0) : null;
      if (this.sceneTime === 0) wait = CHOSEN_AT * this.#sceneLength;
      this.#lastLayout = now;
    }
    const isFirst = this.position < 0;
    this.position = position;
    this.edition++;
    const word = film.document(position)?.target;
    for (const [panel, map] of this.maps) {
      const layout = atlasOf(film, panel, map.camera.aspect).at(position);
      const lens = map.camera.lens(layout.width);
      const top = {
        x: (lens.width / 2 - lens.x(0)) / lens.pitch,
        y: (ENTRANCE_HEIGHT - lens.y(0)) / lens.pitch,
      };
      map.colouring = this.colouring;
      map.swarm.aim(layout, this.colouring, {
        wait,
        entrance: wait && word !== undefined ? { word, ...top } : undefined,
      });
      if (isFirst || isStill) map.advance(Number.POSITIVE_INFINITY);
    }
  }

  /** Colour by gold class, or else by the first learner's categories at the end. */
  #colour() {
    const { header, frontier, isComplete } = this.film;
    this.colouredBy = header.classes.length
      ? -1
      : Math.max(
          header.panels.findIndex((panel) => !panel.batch),
          0,
        );
    // While frames arrive, the latest categories stand in, and are renewed as the frontier doubles.
    const stage = this.colouredBy < 0 || isComplete ? -1 : Math.floor(Math.log2(frontier + 1));
    if (!this.#coloursChanged(stage, this.colouredBy >= 0 && this.film.moments.has(header.length)))
      return;
    const keys =
      this.colouredBy < 0 ? header.wordClasses : this.film.identities(this.colouredBy, frontier);
    this.colouring = { keys, colours: coloursFor(keys) };
  }

  /** The word that is asked about, if its answers are for the document that is shown. */
  get ghost() {
    const { ghost } = this.store;
    return ghost?.position === this.position ? ghost : null;
  }

  /** The words of the store's pick, or null. */
  picked() {
    const { pick } = this.store;
    if (pick?.kind === "class") return Array.from(this.film.header.classes[pick.number].words);
    if (pick?.kind === "landmark") return pick.landmark.words;
    return (
      (pick && this.maps.get(pick.panel)?.swarm.layout?.islands.get(pick.identity)?.members) ?? null
    );
  }

  #focus() {
    const { hovered, followed, pick, ghost } = this.store;
    if (!this.#focusChanged(hovered, followed, pick, ghost, this.edition)) return;
    this.edition++;
    this.#focusChanged(hovered, followed, pick, ghost, this.edition);
    const picked = this.picked();
    const target = this.sceneTime === null ? null : this.film.document(this.position)?.target;
    const ringed = [...new Set([hovered, followed, target])].filter(
      (word) => typeof word === "number",
    );
    for (const [panel, map] of this.maps) {
      const read = this.sceneTime === null ? null : this.film.choice(panel, this.position);
      const choice = this.ghost?.panels[panel] ?? read;
      // In a scene, the islands that were weighed stand out from the rest.
      const rivals = choice?.candidates.filter(({ percent }) => percent > 0) ?? [];
      const weighed = [choice?.chosen ?? UNMET, ...rivals.map(({ identity }) => identity)].flatMap(
        (identity) => map.swarm.layout?.islands.get(identity)?.members ?? [],
      );
      const lit = picked ?? (weighed.length ? [...weighed, ...ringed] : null);
      Object.assign(map, {
        lit: lit && new Set(lit),
        dimmed: picked ? FADED : SHADED,
        ringed,
        labels: null,
      });
      const dot = followed === null ? null : map.swarm.dots[followed];
      if (dot && dot.identity !== UNMET && map.swarm.layout && this.#hasMoved(panel, dot)) {
        map.camera.centreOn(dot.seatX, dot.seatY, map.swarm.layout.width);
      }
    }
  }

  /** @type {Map<number, string>} */
  #lastSeats = new Map();

  /** Whether the followed word has a new seat, so that the user can pan away while it rests. @type {(panel: number, dot: import("./swarm.js").Dot) => boolean} */
  #hasMoved(panel, { word, seatX, seatY }) {
    const before = this.#lastSeats.get(panel);
    return before !== this.#lastSeats.set(panel, `${word} ${seatX} ${seatY}`).get(panel);
  }

  /**
   * A learner's value of a metric, and the document that it is from.
   * @param {number} panel
   * @param {Metric} metric
   */
  value(panel, metric) {
    const { position } = this;
    const islands = this.maps.get(panel)?.swarm.layout?.islands;
    if (!islands?.size) return null;
    const sizes = [...islands.values()].map((island) => island.members.length);
    const mean = sizes.reduce((sum, size) => sum + size) / sizes.length;
    if (metric.key === "clusters") return { position, value: sizes.length };
    if (metric.key !== "size_variance") return this.film.score(panel, position, metric.key);
    return {
      position,
      value: sizes.reduce((sum, size) => sum + (size - mean) ** 2, 0) / sizes.length,
    };
  }

  /** Each shown learner's value of a metric, where it is known for this very document. @param {Metric} metric */
  exactValues(metric) {
    return new Map(
      [...this.maps.keys()].map((panel) => {
        const found = this.value(panel, metric);
        return [panel, found?.position === this.position ? found.value : null];
      }),
    );
  }

  /** Paint one learner's map. @type {(panel: number, painter: Painter, theme: Theme) => void} */
  paint(panel, painter, theme) {
    const { film, position, sceneTime } = this;
    const map = /** @type {IslandMap} */ (this.maps.get(panel));
    map.paint(painter, theme);
    const { ghost } = this;
    if (ghost) {
      const [choice, { colour }] = [ghost.panels[panel], film.header.panels[panel]];
      if (choice) paintGhost(painter, theme, map, { word: ghost.word, choice, colour });
      return;
    }
    const [choice, read] =
      sceneTime === null ? [] : [film.choice(panel, position), film.document(position)];
    if (sceneTime === null || !choice || !read) return;
    const { words, panels } = film.header;
    paintScene(painter, theme, map, {
      word: words[read.target],
      choice,
      colour: panels[panel].colour,
      time: sceneTime,
    });
  }
}
