// Making elements. Text is always set as text, never parsed.

const ICONS = {
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M7.5 6h2.4v12H7.5zM14.1 6h2.4v12h-2.4z",
  reset: "M6.500 6v12M18 6l-7 6 7 6",
  end: "M17.500 6v12M6 6l7 6-7 6",
  back: "M15 6l-7 6 7 6",
  step: "M9 6l7 6-7 6",
  earlier: "M16.500 7.500l4.500 4.500-4.500 4.500L12 12zM7.500 8L3.500 12l4 4",
  later: "M7.500 7.500L12 12l-4.500 4.500L3 12zM16.500 8l4 4-4 4",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  whole: "M5 9V5h4M19 9V5h-4M5 15v4h4M19 15v4h-4",
  close: "M7 7l10 10M17 7L7 17",
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties those with a hyphen are attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) element.setAttribute(name, String(value));
    else Object.assign(element, { [name]: value });
  }
  element.append(...children);
  return element;
}

/** @param {keyof ICONS} name */
export function icon(name) {
  const space = "http://www.w3.org/2000/svg";
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(space, tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** A button with an icon. @type {(name: keyof ICONS, label: string, onclick: () => void, key?: string) => HTMLButtonElement} */
export function iconButton(name, label, onclick, key) {
  const title = key ? `${label} (${key})` : label;
  return make(
    "button",
    { type: "button", className: "sc-round", title, onclick, "aria-label": label },
    icon(name),
  );
}

/** @type {(label: string, onclick: () => void, title?: string) => HTMLButtonElement} */
export const button = (label, onclick, title = "") =>
  make("button", { type: "button", onclick, title }, label);

/** A dot of colour. @param {string} colour */
export function swatch(colour) {
  const dot = make("span", { className: "sc-dot" });
  dot.style.background = colour;
  return dot;
}

/** A button that opens a panel beneath it. @type {(label: string, ...content: Node[]) => HTMLDetailsElement} */
export function menu(label, ...content) {
  const summary = make("summary", {}, label);
  const details = make("details", { className: "sc-drop" }, summary, make("div", {}, ...content));
  /** @param {Event} event */
  const dismiss = (event) => {
    if (!event.composedPath().includes(details)) details.open = false;
  };
  details.ontoggle = () =>
    document[details.open ? "addEventListener" : "removeEventListener"]("pointerdown", dismiss);
  details.onkeydown = (event) => {
    if (event.key !== "Escape" || !details.open) return;
    event.stopPropagation();
    details.open = false;
    summary.focus();
  };
  return details;
}

/** Set a property only if that changes it, which spares the browser a layout. @type {<T, K extends keyof T>(element: T, name: K, value: T[K]) => void} */
export function put(element, name, value) {
  if (element[name] !== value) element[name] = value;
}

/** Returns a function that says whether its arguments differ from those of its last call. */
export function changeDetector() {
  /** @type {unknown[] | null} */
  let last = null;
  return (/** @type {unknown[]} */ ...values) => {
    const isSame = last !== null && values.every((value, n) => value === last?.[n]);
    last = values;
    return !isSame;
  };
}

/** An element's size, kept up to date without forcing a layout. @type {(element: Element, changed: () => void) => {width: number, height: number}} */
export function sizeOf(element, changed) {
  const size = { width: 0, height: 0 };
  new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width || !contentRect.height) return;
    Object.assign(size, {
      width: Math.floor(contentRect.width),
      height: Math.floor(contentRect.height),
    });
    changed();
  }).observe(element);
  return size;
}

const STILLNESS = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");

export const prefersStillness = () => STILLNESS?.matches ?? false;

/** @type {(content: Blob, name: string) => void} */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
