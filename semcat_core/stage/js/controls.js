// The player: its buttons, its timeline and its keys.
/** @import { Store } from "./store.js" */

import { speedText } from "./axis.js";
import { changeDetector, icon, iconButton, make, put } from "./dom.js";
import { whole } from "./numbers.js";
import { speedsFor } from "./store.js";
import { Timeline } from "./timeline.js";

export class Controls {
  #runChanged = changeDetector();
  #stateChanged = changeDetector();
  #modeChanged = changeDetector();

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    this.timeline = new Timeline(store);
    this.play = iconButton("play", "Play", () => store.toggle());
    this.play.classList.add("sc-play");
    this.buttons = {
      reset: iconButton("reset", "Reset", () => store.go(0), "Home"),
      back: iconButton("back", "Back", () => store.back(), "←"),
      step: iconButton("step", "Step", () => store.step(), "→"),
      end: iconButton("end", "To the end", () => store.go(store.length), "End"),
      earlier: iconButton("earlier", "Previous landmark", () => store.seek(-1), "["),
      later: iconButton("later", "Next landmark", () => store.seek(1), "]"),
    };
    this.box = make("input", {
      ...{ type: "text", inputMode: "numeric", autocomplete: "off", "aria-label": "Document" },
      title: "Type a document's number (G)",
      onfocus: () => {
        store.set({ playing: false });
        this.box.select();
      },
      onchange: () => this.#typed(),
    });
    this.total = make("span");
    this.timeBox = make("input", {
      ...{ type: "text", inputMode: "decimal", autocomplete: "off", size: 4 },
      title: "Type a time, to go to where all the text up to it has been read",
      onfocus: () => {
        store.set({ playing: false });
        this.timeBox.select();
      },
      onchange: () => this.#typedTime(),
    });
    this.timeTitle = make("span");
    this.timePlace = make("label", { className: "sc-place" }, this.timeTitle, this.timeBox);
    this.speed = make("select", {
      ...{ "aria-label": "Speed", title: "Documents a second (+ and −)" },
      onchange: () => store.set({ speed: Number(this.speed.value) }),
    });
    const { reset, back, step, end, earlier, later } = this.buttons;
    this.element = make(
      "div",
      { className: "sc-player", role: "group", "aria-label": "Controls" },
      make("div", { className: "sc-row" }, reset, back, this.play, step, end),
      this.timeline.element,
      make("div", { className: "sc-row" }, earlier, later),
      make("label", { className: "sc-place" }, "Document", this.box, this.total),
      this.timePlace,
      this.speed,
    );
    store.watch(() => this.#draw());
  }

  /** Go to the number in the box, in which thousands may be set apart by any sign. */
  #typed() {
    const text = this.box.value.trim();
    const isNumber = /^(\d+|\d{1,3}([,.'\s]\d{3})+)$/.test(text);
    this.box.setCustomValidity(
      isNumber ? "" : `Type a whole number up to ${whole(this.store.length)}.`,
    );
    if (!this.box.reportValidity()) return;
    this.store.go(Number(text.replace(/\D/g, "")));
    this.box.blur();
    this.box.value = whole(this.store.position);
  }

  /** Go to the time in its box: a number, or an age such as "24 months", "2 years" or "2;6". */
  #typedTime() {
    const { store, timeBox } = this;
    const time = store.axis.read(timeBox.value);
    timeBox.setCustomValidity(time === null ? "Type a number, such as 24 or 24.5." : "");
    if (!timeBox.reportValidity() || time === null) return;
    store.go(store.axis.position(time));
    timeBox.blur();
    this.#writeTime();
  }

  #writeTime() {
    const { axis, position } = this.store;
    const time = axis.time(position);
    this.timeBox.value = time === null ? "" : axis.number(time);
    this.timeBox.setCustomValidity("");
  }

  #draw() {
    const { store, buttons, box } = this;
    const { position, length, playing, film } = store;
    if (this.#runChanged(length, store.axis)) {
      this.timePlace.style.display = store.axis.clock ? "" : "none";
      this.timeTitle.textContent = store.axis.clock?.title ?? "";
      const options = speedsFor(length).speeds.map(
        (speed) => new Option(speedText(speed), `${speed}`),
      );
      this.speed.replaceChildren(...options);
      this.total.textContent = `of ${whole(length)}`;
      box.style.width = `${whole(length).length + 1.5}ch`;
    }
    put(this.speed, "value", `${store.speed}`);
    if (this.#modeChanged(playing)) {
      const label = playing ? "Pause" : "Play";
      this.play.replaceChildren(icon(playing ? "pause" : "play"));
      Object.assign(this.play, { ariaLabel: label, title: `${label} (Space)` });
    }
    if (!this.#stateChanged(position, store.axis, film?.landmarks, store.chapters)) return;
    this.#writeTime();
    box.value = whole(position);
    box.setCustomValidity("");
    const stops = [...(film?.landmarks ?? []), ...store.chapters];
    // A button that was really disabled would drop the keyboard's focus.
    for (const [button, isUseful] of /** @type {[HTMLElement, boolean][]} */ ([
      [buttons.reset, position > 0],
      [buttons.back, position > 0],
      [buttons.step, position < length],
      [buttons.end, position < length],
      [buttons.earlier, stops.some((stop) => stop.position < position)],
      [buttons.later, stops.some((stop) => stop.position > position)],
    ])) {
      button.classList.toggle("sc-idle", !isUseful);
    }
    put(buttons.earlier, "hidden", !film);
    put(buttons.later, "hidden", !film);
  }

  /** @param {1 | -1} direction */
  #changeSpeed(direction) {
    const { speeds } = speedsFor(this.store.length);
    this.store.set({
      speed: speeds[speeds.indexOf(this.store.speed) + direction] ?? this.store.speed,
    });
  }

  /**
   * Act on a key, unless it is meant for something else.
   * @param {KeyboardEvent} event
   * @param {Record<string, () => void>} more further keys
   */
  press(event, more = {}) {
    const { store } = this;
    const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
    const isSlider = target === this.timeline.slider;
    if (
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      (event.altKey && event.key.length > 1)
    )
      return;
    const typing =
      "input, textarea, select, [contenteditable=true], [role=listbox], [role=menu], [role=dialog]";
    if (!isSlider && target.closest?.(typing)) return;
    const isArrow = event.key.startsWith("Arrow");
    if (isArrow && target.closest?.("[role=slider], [role=radiogroup], [role=tablist]")) return;
    if (event.key === " " && target.closest?.("button, summary, a")) return;
    const leap = Math.max(Math.round(store.length / 100), 1);
    const forward = () => (event.shiftKey ? store.go(store.position + leap) : store.step());
    const back = () => (event.shiftKey ? store.go(store.position - leap) : store.back());
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => store.toggle(),
      ArrowRight: forward,
      ArrowLeft: back,
      ArrowUp: isSlider ? forward : undefined,
      ArrowDown: isSlider ? back : undefined,
      Home: () => store.go(0),
      End: () => store.go(store.length),
      "[": () => store.seek(-1),
      "]": () => store.seek(1),
      "+": () => this.#changeSpeed(1),
      "=": () => this.#changeSpeed(1),
      "-": () => this.#changeSpeed(-1),
      g: () => this.box.focus(),
      ...more,
    };
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
}
