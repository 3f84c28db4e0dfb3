// The graph, on the stage's islands. The frames move its words, and Python sends its edges.
/** @import { Film } from "./film.js" */
/** @import { Store } from "./store.js" */
/** @import { Found } from "./pointer.js" */
/** @import { Painter } from "./painter.js" */
/** @import { GraphScene } from "./types.js" */

import { GREY, PRINT, themeOf } from "./colours.js";
import { button, changeDetector, make, menu, prefersStillness, put } from "./dom.js";
import { printMeasure, saveCsv, savePicture } from "./downloads.js";
import { paintEdges } from "./edges.js";
import { UNMET } from "./film.js";
import { IslandMap, SYMBOL_SIGNS } from "./island-map.js";
import { plural } from "./numbers.js";
import { MapCanvas } from "./pointer.js";
import { legend, POSTER_WIDTH, paintHeading } from "./poster.js";
import { atlasOf, BEAT } from "./show.js";

const CLOSE_PITCH = 26; // pixels between seats around a chosen word

export class GraphView {
  /** Called with a word that is clicked. @type {(word: string) => void} */
  choose = () => {};
  /** @type {GraphScene | null} */
  scene = null;
  /** @type {{film: Film, map: IslandMap, view: MapCanvas} | null} */
  parts = null;
  /** The document whose classes are drawn. */
  position = -1;
  #headline = make("b");
  #keys = make("div", { className: "sc-keys" });
  #body = make("div");
  #theme = PRINT;
  #isStale = true;
  #lastFrame = 0;
  #lastLayout = 0;
  #layoutChanged = changeDetector();
  #framingChanged = changeDetector();

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    const formats = /** @type {const} */ (["svg", "png"]).map((format) =>
      button(
        format.toUpperCase(),
        () => this.parts && savePicture(this.#picture(), format, `graph-${this.position}`),
      ),
    );
    const tables = [
      button("Words (CSV)", () => this.#saveWords()),
      button("Edges (CSV)", () => this.#saveEdges()),
    ];
    const downloads = menu("Download", make("div", { className: "sc-row" }, ...formats, ...tables));
    this.element = make(
      "div",
      { className: "sc-graph" },
      make("header", {}, this.#headline, downloads),
      this.#body,
    );
    Object.assign(this.element, { graph: this });
    this.element.addEventListener("transitionend", () => this.scene && this.open(this.scene));
    store.watch((now) => this.#draw(now));
  }

  /** @param {GraphScene} scene */
  open(scene) {
    this.scene = scene;
    this.#headline.textContent = scene.headline;
    const entries = this.#legend().map(([title, colour, key]) => {
      const sign = make("span", {}, SYMBOL_SIGNS[key % SYMBOL_SIGNS.length]);
      sign.style.color = colour;
      return make("div", { title }, sign, title);
    });
    this.#keys.hidden = !scene.colouring;
    this.#keys.replaceChildren(make("b", {}, scene.colouring?.name ?? ""), ...entries);
    this.#theme = PRINT;
    this.#isStale = true;
    this.store.redraw();
  }

  /** The title, colour and key of each group that is drawn. @returns {[string, string, number][]} */
  #legend() {
    const { colouring, shown, palette } = /** @type {GraphScene} */ (this.scene);
    const present = new Set(shown?.map((word) => colouring?.keys[word]) ?? colouring?.keys);
    const titles = colouring?.titles.filter(([key]) => present.has(key)) ?? [];
    return titles.map(([key, title]) => [title, palette[key % palette.length], key]);
  }

  /** @param {Film} film */
  #build(film) {
    const map = new IslandMap(film.header.words);
    const view = new MapCanvas(map, {
      change: () => {
        this.#isStale = true;
        this.store.redraw();
      },
      hover: (found) => this.#hover(found),
      click: ({ word }) => word !== undefined && this.choose(map.words[word]),
    });
    view.canvas.ariaLabel = "The graph. The table of clusters holds its classes.";
    this.#body.replaceChildren(view.element, this.#keys);
    return { film, map, view };
  }

  /** @param {number} now */
  #draw(now) {
    const { store, scene, element } = this;
    const { film } = store;
    if (!element.isConnected || !scene) return false;
    if (this.parts?.film !== film) this.parts = film && this.#build(film);
    // A replay and a neighbourhood are of the document that Python drew them for.
    const wanted = scene.classes || scene.rings ? scene.position : store.position;
    const isReady = this.parts?.view.size.width && film && wanted <= film.frontier;
    put(element, "ariaBusy", `${!isReady && !store.problem}`);
    if (!isReady || !this.parts) return false;
    const { map, view } = this.parts;
    if (this.#theme === PRINT) {
      this.#theme = themeOf(element);
      element.style.setProperty("--sc-sea", this.#theme.sea);
    }
    const isDue = !store.playing || now - this.#lastLayout >= BEAT;
    const isFirst = !map.swarm.layout;
    if (isDue && this.#layoutChanged(map, scene, wanted, view.size.width, view.size.height)) {
      [this.position, this.#lastLayout, this.#isStale] = [wanted, now, true];
      this.#lay(film, map, scene);
    }
    const elapsed = now - this.#lastFrame > 100 && !store.playing ? 16 : now - this.#lastFrame;
    const isMoving = map.advance(
      isFirst || prefersStillness() ? Number.POSITIVE_INFINITY : elapsed,
    );
    this.#lastFrame = now;
    if (isMoving || this.#isStale) {
      view.painter.begin(view.size.width, view.size.height, this.#theme.font);
      map.paint(view.painter, this.#theme, (lens) =>
        paintEdges(view.painter, lens, map, scene, isMoving),
      );
    }
    this.#isStale = isMoving;
    element.classList.toggle("sc-moving", isMoving);
    return isMoving;
  }

  /** @type {(film: Film, map: IslandMap, scene: GraphScene) => void} */
  #lay(film, map, scene) {
    const { panel, word, palette, rings, shown } = scene;
    const identities = scene.classes
      ? Int32Array.from(scene.classes)
      : film.identities(panel, this.position);
    const layout = atlasOf(film, panel, map.camera.aspect).at(this.position, identities);
    const keys = scene.colouring?.keys ?? identities;
    const present = [...new Set(keys)].filter((key) => key >= 0);
    const colours = new Map(present.map((key) => [key, palette[key % palette.length]]));
    const near = scene.edges
      .filter((edge) => edge[0] === word || edge[1] === word)
      .flatMap((edge) => edge.slice(0, 2));
    Object.assign(map, {
      colouring: { keys, colours, symbols: Boolean(scene.colouring || rings) },
      only: shown && new Set(shown),
      lit: word === null || rings || identities[word] === UNMET ? null : new Set([word, ...near]),
      ringed: word === null ? [] : [word],
      called: rings ? [...near, ...(shown ?? [])] : near,
      labels: null,
    });
    map.name = ({ identity, members }) =>
      scene.classes ? scene.titles[identity] : film.name(panel, this.position, identity, members);
    // Rings are drawn on a small map, so that their words are large.
    const reach = Math.max(1, ...(rings ?? []).filter((_, n) => n % 2).map(Math.abs));
    const height = 14 * Math.max(1, 1.5 / map.camera.aspect);
    const places = rings?.map((value) => (value * 6) / reach);
    map.swarm.aim(
      rings ? { ...layout, height, width: height * map.camera.aspect } : layout,
      map.colouring,
      { places },
    );
    if (!this.#framingChanged(map, word, Boolean(rings))) return;
    const dot = word === null || rings ? null : map.swarm.dots[word];
    if (dot && dot.identity !== UNMET)
      map.camera.centreOn(dot.seatX, dot.seatY, layout.width, CLOSE_PITCH);
    else map.camera.reset();
  }

  /** @param {number} identity */
  #title(identity) {
    const land = this.parts?.map.swarm.lands.get(identity);
    return this.scene?.titles[identity] ?? (land && this.parts?.map.name(land)) ?? "";
  }

  /** @param {number} word */
  #colourTitle(word) {
    const colouring = this.scene?.colouring;
    return colouring?.titles.find(([key]) => key === colouring.keys[word])?.[1] ?? "none";
  }

  /** @param {Found} found */
  #hover({ word }) {
    const { scene, parts } = this;
    if ((word ?? null) !== this.store.hovered) this.store.set({ hovered: word ?? null });
    if (word === undefined || !scene || !parts) return [];
    const lines = [`Class: ${this.#title(parts.map.swarm.dots[word].identity)}`];
    if (scene.colouring) lines.push(`${scene.colouring.name}: ${this.#colourTitle(word)}`);
    lines.push(
      `${plural(scene.mentions[word], "mention")}, ${plural(scene.degrees[word], "edge")}`,
    );
    return [make("b", {}, parts.map.words[word]), ...lines.map((line) => make("div", {}, line))];
  }

  #saveWords() {
    const { scene, parts } = this;
    if (!scene || !parts) return;
    const { map } = parts;
    const dots = map.swarm.dots.filter(
      ({ word, identity }) => identity !== UNMET && (map.only?.has(word) ?? true),
    );
    const rows = dots.map(({ word, identity }) => [
      ...[map.words[word], this.#title(identity), scene.mentions[word], scene.degrees[word]],
      ...(scene.colouring ? [this.#colourTitle(word)] : []),
    ]);
    const columns = [
      "word",
      "class",
      "mentions",
      "edges",
      ...(scene.colouring ? [scene.colouring.name] : []),
    ];
    saveCsv([columns, ...rows], `graph-words-${scene.position}`);
  }

  #saveEdges() {
    const { scene, parts } = this;
    if (!scene || !parts) return;
    const { words } = parts.map;
    const rows = scene.edges.map(([one, other, cosine]) => [words[one], words[other], cosine]);
    saveCsv([["word", "neighbour", "cosine"], ...rows], `graph-edges-${scene.position}`);
  }

  /** The graph as it is zoomed now, with a title and a legend. */
  #picture() {
    const { film, map } = /** @type {NonNullable<typeof this.parts>} */ (this.parts);
    const scene = /** @type {GraphScene} */ (this.scene);
    const { width, height } = map.camera;
    const frame = {
      width: POSTER_WIDTH - 40,
      height: Math.round(((POSTER_WIDTH - 40) * height) / width),
    };
    const copy = Object.assign(new IslandMap(map.words), map, {
      labels: null,
      camera: map.camera.resized(frame),
    });
    const entries = this.#legend().map(([title, colour, key]) => ({
      title,
      colour,
      sign: SYMBOL_SIGNS[key % SYMBOL_SIGNS.length],
    }));
    const keys = legend(entries, printMeasure());
    return {
      height: frame.height + keys.height + 96,
      /** @param {Painter} painter */
      paint: (painter) => {
        painter.box(0, 0, POSTER_WIDTH, frame.height + keys.height + 96, 0, { fill: PRINT.paper });
        paintHeading(painter, scene.title, film.axis.within(this.position, film.header.length));
        const key = `Each island is a class. Colour: ${scene.colouring?.name ?? "class"}.`;
        painter.text(`${scene.headline} ${key}`, 20, 56, { size: 15, colour: GREY });
        painter.box(20, 74, frame.width, frame.height, 10, { fill: PRINT.sea });
        painter.within(20, 74, frame.width, frame.height, () =>
          copy.paint(painter, PRINT, (lens) => paintEdges(painter, lens, copy, scene, false)),
        );
        keys.paint(painter, frame.height + 84);
      },
    };
  }
}
