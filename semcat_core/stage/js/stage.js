// The stage: the document, a map for each learner, the narration and the curves.
/** @import { Store } from "./store.js" */
/** @import { Controls } from "./controls.js" */
/** @import { Film } from "./film.js" */

import { DocumentStrip, Narration } from "./captions.js";
import { PRINT, themeOf } from "./colours.js";
import { CurveView } from "./curve-view.js";
import { changeDetector, make, prefersStillness, put } from "./dom.js";
import { PanelView } from "./panel.js";
import { Show } from "./show.js";
import { tables } from "./table.js";
import { MOST_PANELS, toolbar } from "./tools.js";

const TABLE_DELAY = 250; // milliseconds at one document before its table is written

/**
 * @typedef {{word: (text: string) => string, why: (label: string, position: number) => string}} Links
 *
 * What differs between the dashboard, a file and a notebook.
 * @typedef {object} Host
 * @property {string} title heads saved pictures
 * @property {Links} [links]
 * @property {(position: number, caption: string) => void} [keepChapter]
 */

export class Stage {
  /** The learners that are shown, in the order in which they were chosen. @type {number[]} */
  panels = [];
  /** @type {Show | null} */
  show = null;
  /** @type {PanelView[]} */
  views = [];
  /** @type {CurveView[]} */
  curves = [];
  theme = PRINT;
  strip = new DocumentStrip();
  narration = new Narration();
  #top = make("div", { className: "sc-top" }, this.strip.element);
  #maps = make("div", { className: "sc-maps" });
  #tables = make("div", { className: "sc-tables", tabIndex: -1 });
  #curves = make("div", { className: "sc-curves" });
  /** @type {HTMLInputElement | null} */
  #search = null;
  /** Where the controls were before presenting began. @type {Element | null} */
  #home = null;
  #type = 1;
  #wasMoving = false;
  #isThemeStale = true;
  #tableTimer = 0;
  #filmChanged = changeDetector();
  #textChanged = changeDetector();
  #pictureChanged = changeDetector();
  #tableChanged = changeDetector();

  /**
   * @param {Store} store
   * @param {Controls} controls
   * @param {Host} host
   */
  constructor(store, controls, host) {
    this.store = store;
    this.controls = controls;
    this.host = host;
    const middle = make("div", { className: "sc-middle" }, this.#maps, this.#tables);
    this.element = make(
      "div",
      { className: "sc-stage", tabIndex: -1 },
      this.#top,
      middle,
      this.narration.element,
      this.#curves,
    );
    // Tests and benchmarks read what is drawn from here.
    Object.assign(this.element, { stage: this });
    // A page changes its theme without telling, but the ink's transition does.
    this.element.addEventListener(
      "transitionend",
      (event) => event.target === this.element && this.restyle(),
    );
    this.element.addEventListener(
      "fullscreenchange",
      () => document.fullscreenElement || this.present(false),
    );
    new ResizeObserver(() => this.restyle()).observe(this.element);
    document.fonts.ready.then(() => this.restyle());
    store.watch((now) => this.#draw(now));
  }

  /** The keys that the stage adds to the player's. */
  get keys() {
    return {
      "/": () => this.#search?.select(),
      p: () => this.present(),
      Escape: () => {
        const { pick, followed } = this.store;
        if (!pick && followed === null) this.present(false);
        this.store.set({ pick: null, followed: null });
      },
    };
  }

  restyle() {
    this.#isThemeStale = true;
    this.store.redraw();
  }

  /** Give the whole screen to the stage, or give it back. */
  present(isOn = !this.element.classList.contains("sc-presenting")) {
    const { element, controls } = this;
    if (isOn === element.classList.contains("sc-presenting")) return;
    element.classList.toggle("sc-presenting", isOn);
    if (isOn) {
      this.#home = controls.element.parentElement;
      element.append(controls.element);
      // Where the browser refuses, the stage still fills its window.
      element.requestFullscreen?.().catch((error) => console.info(error));
    } else {
      this.#home?.append(controls.element);
      if (document.fullscreenElement === element) document.exitFullscreen();
    }
    element.focus({ preventScroll: true });
    this.restyle();
  }

  /** @param {number[]} panels */
  showPanels(panels) {
    const film = /** @type {Film} */ (this.store.film);
    const show = new Show(
      this.store,
      film,
      [...panels].sort((a, b) => a - b),
    );
    const { metrics } = film.header;
    const groups = [
      ...metrics.filter(({ score }) => !score).map((metric) => [metric]),
      metrics.filter(({ score }) => score),
    ];
    this.panels = panels;
    this.show = show;
    this.views = [...show.maps.keys()].map((panel) => new PanelView(show, panel, this.host.links));
    this.curves = groups.filter((group) => group.length).map((group) => new CurveView(show, group));
    this.#maps.replaceChildren(...this.views.map((view) => view.element));
    this.#curves.replaceChildren(...this.curves.map((curve) => curve.element));
    this.store.set({ pick: null });
    this.restyle();
  }

  /** @param {Film | null} film */
  #open(film) {
    this.element.classList.toggle("sc-loading", !film);
    if (!film) return;
    this.showPanels([...film.header.panels.keys()].slice(0, MOST_PANELS));
    const { element, search } = toolbar(this, film);
    this.#search = search;
    this.#top.replaceChildren(this.strip.element, element);
  }

  /** @param {number} now */
  #draw(now) {
    const { store, element } = this;
    if (!element.isConnected) return false;
    if (this.#filmChanged(store.film)) this.#open(store.film);
    const { show, views } = this;
    if (!store.film || !show || !views.every(({ view }) => view.size.width)) {
      put(element, "ariaBusy", `${!store.problem}`);
      if (store.problem) put(this.narration.text, "textContent", store.problem);
      return false;
    }
    if (this.#isThemeStale) this.#readTheme();
    const isMoving = show.update(now, prefersStillness());
    const isWaiting = store.position > show.film.frontier && !store.problem;
    if (
      this.#textChanged(
        show,
        show.edition,
        store.playing,
        store.speed,
        store.chapters,
        store.problem,
        isWaiting && store.position,
      )
    ) {
      this.strip.write(show, this.host.links);
      this.narration.write(show, this.host.links);
      for (const view of views) view.write();
      element.dataset.document = `${show.position}`;
      this.#scheduleTables(show);
    }
    const hasChanged = this.#pictureChanged(show, show.edition, this.theme);
    for (const view of views)
      if (isMoving || this.#wasMoving || hasChanged || view.isStale) view.paint(this.theme);
    for (const curve of this.curves) curve.draw(this.theme, this.#type);
    this.#wasMoving = isMoving;
    put(element, "ariaBusy", `${isWaiting}`);
    element.classList.toggle("sc-moving", isMoving);
    return show.prepare() || isMoving;
  }

  #readTheme() {
    const { element } = this;
    this.#isThemeStale = false;
    this.theme = themeOf(element);
    this.#type = Number.parseFloat(getComputedStyle(element).fontSize) / 14;
    element.style.setProperty("--sc-sea", this.theme.sea);
    for (const { map } of this.views) Object.assign(map, { type: this.#type, labels: null });
  }

  /** @param {Show} show */
  #scheduleTables(show) {
    if (!this.#tableChanged(show, show.position, show.film.moments.get(show.position))) return;
    const write = () => {
      this.#tableTimer = 0;
      this.#tables.replaceChildren(...tables(show));
    };
    const isOpen = this.element.classList.contains("sc-tabled");
    if (isOpen && this.#tableTimer) return;
    clearTimeout(this.#tableTimer);
    this.#tableTimer = window.setTimeout(write, TABLE_DELAY);
  }
}
