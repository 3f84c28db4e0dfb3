// The stage's toolbar: search, the gold classes, the choice of learners, chapters and downloads.
/** @import { Stage } from "./stage.js" */
/** @import { Film } from "./film.js" */

import { coloursFor, GREY } from "./colours.js";
import { button, make, menu, swatch } from "./dom.js";
import { downloadMenu } from "./downloads.js";

export const MOST_PANELS = 3;
const SUGGESTED = 12;

let lists = 0;

/** A box that finds a word and follows it. @type {(stage: Stage, film: Film) => [HTMLInputElement, HTMLElement]} */
export function searchBox({ store }, film) {
  const { words } = film.header;
  const folded = words.map((word) => word.toLowerCase());
  const list = make("datalist", { id: `sc-words-${Date.now()}-${lists++}` });
  const box = make("input", {
    type: "search",
    placeholder: "Find a word",
    title: "/",
    "aria-label": "Find a word",
  });
  box.setAttribute("list", list.id);
  const matches = () => {
    const typed = box.value.trim().toLowerCase();
    const found = [...words.keys()].filter((word) => folded[word].startsWith(typed));
    return typed ? found.sort((a, b) => words[a].length - words[b].length) : [];
  };
  const exact = () =>
    film.numbers.get(box.value.trim()) ?? folded.indexOf(box.value.trim().toLowerCase());
  box.oninput = () => {
    box.setCustomValidity("");
    list.replaceChildren(
      ...matches()
        .slice(0, SUGGESTED)
        .map((word) => new Option(words[word])),
    );
    store.set({ followed: exact() < 0 ? null : exact(), pick: null });
  };
  box.onkeydown = (event) => {
    if (event.key === "Escape") box.blur();
    if (event.key !== "Enter" || !box.value.trim()) return;
    const word = exact() < 0 ? matches()[0] : exact();
    box.setCustomValidity(word === undefined ? "That is not a target word of this run." : "");
    if (!box.reportValidity()) return;
    box.value = words[word];
    box.blur();
    store.set({ followed: word, pick: null });
  };
  return [box, list];
}

/** The legend, in which a click picks a class. @type {(stage: Stage, film: Film) => HTMLElement} */
function classMenu({ store }, { header }) {
  const colours = coloursFor(header.wordClasses);
  const chips = header.classes.map(({ name }, number) => {
    const chip = button(name, () => {
      store.set({ pick: { kind: "class", number }, followed: null });
      details.open = false;
    });
    chip.prepend(swatch(colours.get(number) ?? GREY));
    return chip;
  });
  const details = menu("Gold classes", make("div", { className: "sc-chips" }, ...chips));
  return details;
}

/** @type {(stage: Stage, film: Film) => HTMLElement} */
function learnerMenu(stage, { header }) {
  const boxes = header.panels.map((_, panel) =>
    make("input", { type: "checkbox", onchange: () => choose(panel) }),
  );
  const tick = () => {
    for (const [panel, box] of boxes.entries()) box.checked = stage.panels.includes(panel);
  };
  /** One more than fits takes the place of the longest shown. @param {number} panel */
  function choose(panel) {
    const others = stage.panels.filter((each) => each !== panel);
    const panels = boxes[panel].checked ? [...others, panel].slice(-MOST_PANELS) : others;
    if (panels.length) stage.showPanels(panels);
    tick();
  }
  tick();
  const labels = header.panels.map(({ title, colour }, n) =>
    make("label", {}, boxes[n], swatch(colour), title),
  );
  return menu("Learners", make("small", {}, `Up to ${MOST_PANELS} are shown at once.`), ...labels);
}

/** Marks the present document as a chapter. @type {(stage: Stage) => HTMLElement} */
function markMenu({ store, host }) {
  let position = 0;
  const heading = make("small");
  const caption = make("input", {
    type: "text",
    maxLength: 200,
    placeholder: "What happens here?",
    "aria-label": "Caption",
  });
  const commit = () => {
    const text = caption.value.trim();
    const others = store.chapters.filter((chapter) => chapter.position !== position);
    if (text === (store.chapters.find((chapter) => chapter.position === position)?.caption ?? ""))
      return;
    const chapters = text ? [...others, { position, caption: text }] : others;
    store.set({ chapters: chapters.sort((a, b) => a.position - b.position) });
    host.keepChapter?.(position, text);
  };
  const close = () => Object.assign(details, { open: false });
  const remove = button("Remove", () => {
    caption.value = "";
    close();
  });
  caption.onkeydown = (event) => event.key === "Enter" && close();
  const details = menu(
    "Mark",
    heading,
    caption,
    make("div", { className: "sc-row" }, button("Keep", close), remove),
  );
  // However the menu is closed, what was typed is kept.
  details.addEventListener("toggle", () => {
    if (!details.open) return commit();
    store.go(store.shown);
    position = store.position;
    heading.textContent = `${store.axis.at(position)} becomes a chapter of the report.`;
    caption.value = store.chapters.find((chapter) => chapter.position === position)?.caption ?? "";
    remove.hidden = !caption.value;
    caption.focus();
  });
  return details;
}

/** @type {(stage: Stage, film: Film) => {element: HTMLElement, search: HTMLInputElement}} */
export function toolbar(stage, film) {
  const { classes, panels } = film.header;
  const [search, suggestions] = searchBox(stage, film);
  const table = button(
    "Table",
    () => {
      table.ariaPressed = `${stage.element.classList.toggle("sc-tabled")}`;
    },
    "Show the maps as tables",
  );
  table.ariaPressed = "false";
  const first = [search, suggestions, ...(classes.length ? [classMenu(stage, film)] : [])];
  /** @type {HTMLElement[]} */
  const second = [
    table,
    downloadMenu(stage),
    button("Present", () => stage.present(), "Give the whole screen to the stage (P)"),
  ];
  if (stage.host.keepChapter) second.unshift(markMenu(stage));
  if (panels.length > MOST_PANELS) first.push(learnerMenu(stage, film));
  const rows = [first, second].map((items) => make("div", { className: "sc-row" }, ...items));
  return { element: make("div", { className: "sc-tools" }, ...rows), search };
}
