// One learner on the stage: its title, its map, and a line on what it just did.
/** @import { Show } from "./show.js" */
/** @import { Theme } from "./colours.js" */
/** @import { Found } from "./pointer.js" */
/** @import { Links } from "./stage.js" */

import { GREY } from "./colours.js";
import { make, put, swatch } from "./dom.js";
import { plural } from "./numbers.js";
import { MapCanvas } from "./pointer.js";
import { answer, categoryTitle, classesOf, decision, whereabouts } from "./sentences.js";
import { SCENE_SPEED } from "./store.js";

export class PanelView {
  /** Whether the canvas must be painted though nothing moves. */
  isStale = true;

  /**
   * @param {Show} show
   * @param {number} panel
   * @param {Links} [links]
   */
  constructor(show, panel, links) {
    this.show = show;
    this.panel = panel;
    this.links = links;
    this.map = /** @type {import("./island-map.js").IslandMap} */ (show.maps.get(panel));
    this.view = new MapCanvas(this.map, {
      change: () => {
        this.isStale = true;
        show.store.redraw();
      },
      hover: (found) => this.#hover(found),
      click: (found) => this.#click(found),
    });
    const { title, colour } = show.film.header.panels[panel];
    const key = make("i", { className: `sc-key sc-dash-${panel % 4}` });
    this.count = make("span");
    this.notice = make("p", { className: "sc-empty" });
    this.line = make("span");
    this.why = make("a", { className: "sc-link", hidden: true }, "Why?");
    this.view.element.append(this.notice);
    this.element = make(
      "section",
      { className: "sc-panel" },
      make("header", {}, key, make("b", {}, title), this.count),
      this.view.element,
      make("footer", {}, this.line, this.why),
    );
    this.element.style.setProperty("--sc-own", colour);
  }

  /** Bring the words around the map up to date. */
  write() {
    const { show, panel, links } = this;
    const { store, film, position } = show;
    const { title, label, batch } = film.header.panels[panel];
    const islands = this.map.swarm.layout?.islands.size ?? 0;
    const count = plural(islands, "category", "categories");
    put(this.count, "textContent", count);
    put(
      this.view.canvas,
      "ariaLabel",
      `Map of ${title}: ${count}. The table holds the same facts.`,
    );
    let notice = "";
    if (!islands && batch) {
      const isDue = position === film.header.length;
      notice = isDue
        ? "Reading all the documents…"
        : "A batch learner reads everything at once, at the last document.";
    } else if (!islands) notice = "Each word will be a dot, and each category an island.";
    put(this.notice, "textContent", notice);
    const words = show.picked() ?? (store.followed === null ? null : [store.followed]);
    const isReadable = !store.playing || store.speed <= SCENE_SPEED;
    const isTold = isReadable && !show.ghost && (!words || show.sceneTime !== null);
    const decided = isTold ? decision(show, panel) : "";
    const line = decided || (words ? whereabouts(show, panel, words) : answer(show, panel));
    put(this.line, "textContent", line);
    put(this.line, "title", line);
    put(this.why, "hidden", !(links && decided));
    if (links && decided) this.why.setAttribute("href", links.why(label, position));
  }

  /** @param {Theme} theme */
  paint(theme) {
    const { painter, size } = this.view;
    painter.begin(size.width, size.height, theme.font);
    this.show.paint(this.panel, painter, theme);
    this.isStale = false;
  }

  /** @param {Found} found */
  #hover({ word, land }) {
    const { show } = this;
    const { words, classes } = show.film.header;
    if ((word ?? null) !== show.store.hovered) show.store.set({ hovered: word ?? null });
    if (word !== undefined) {
      const { keys, colours } = show.colouring;
      const lines = [...show.maps.keys()].map((panel) => {
        return make(
          "div",
          {},
          `${show.film.header.panels[panel].title}: ${whereabouts(show, panel, [word])}`,
        );
      });
      const gold = classes.length ? ` ${classesOf(show, word).join(", ") || "no gold class"}` : "";
      return [swatch(colours.get(keys[word]) ?? GREY), make("b", {}, words[word]), gold, ...lines];
    }
    if (!land?.members.length) return [];
    const facts = [plural(land.members.length, "word")];
    if (classes.length && land.mainCount > 1)
      facts.push(`${land.mainCount} coloured as ${classes[land.main].name}`);
    return [
      make("b", {}, categoryTitle(show, this.panel, land.identity)),
      make("div", {}, facts.join(", ")),
    ];
  }

  /** @param {Found} found */
  #click({ word, land }) {
    const { store } = this.show;
    const { panel } = this;
    if (word !== undefined) store.set({ followed: word, pick: null });
    else
      store.set({
        followed: null,
        pick: land ? { kind: "category", panel, identity: land.identity } : null,
      });
  }
}
