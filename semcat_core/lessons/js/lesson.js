// The frame of every lesson: a question, a prediction, something to try, and then the reason.
/** @import { Lesson, Outcome, Pictures, Server } from "./types.js" */

import { make } from "../../stage/js/dom.js";
import { decision } from "./decision.js";
import { dying } from "./dying.js";
import { order } from "./order.js";
import { particles } from "./particles.js";
import { sixTypes } from "./six-types.js";
import { voting } from "./voting.js";

const USUAL_SERVER = "http://localhost:8501/";

/** @type {Record<string, (data: never, server: Server | null) => Pictures>} */
const PICTURES = { decision, particles, dying, order, "six-types": sixTypes, voting };

/** @type {(lesson: Lesson, server: Server | null) => HTMLElement} */
export function draw(lesson, server) {
  const { before, after } = PICTURES[lesson.name](lesson.data, server);
  const verdict = make("p", { className: "sl-verdict", role: "status" });
  const [text, address] = lesson.link;
  const link = make(
    "a",
    { className: "sc-link", href: (server ? "" : USUAL_SERVER) + address },
    text,
  );
  const rest = make(
    "div",
    { hidden: true },
    make("p", {}, make("b", {}, "Try it. "), lesson.task),
    after,
    make("h3", {}, "Why"),
    ...lesson.reason.map((paragraph) => make("p", {}, paragraph)),
    make("p", {}, link, server ? "." : " (SemCat must be running on this computer)."),
  );
  const options = lesson.options.map((option, number) =>
    make("button", { type: "button", onclick: () => predict(number) }, option),
  );

  /** @param {number} guess */
  function predict(guess) {
    if (!rest.hidden) return;
    for (const [number, button] of options.entries()) {
      const mark = number === lesson.answer ? "✓ " : number === guess ? "✗ " : "";
      Object.assign(button, { ariaDisabled: "true", className: mark ? "sl-marked" : "" });
      button.prepend(mark);
    }
    const opening =
      guess === lesson.answer ? "Right." : `The answer is “${lesson.options[lesson.answer]}”.`;
    verdict.append(make("b", {}, opening), ` ${lesson.result}`);
    before?.classList.add("sl-answered");
    rest.hidden = false;
    verdict.scrollIntoView({ block: "start", behavior: "auto" });
  }

  return make(
    "article",
    { className: "sl-lesson" },
    server ? make("h2", {}, lesson.title) : "",
    make("p", {}, lesson.setting),
    before ?? "",
    make("p", {}, make("b", {}, `Predict. ${lesson.question}`)),
    make(
      "div",
      { className: "sl-row", role: "group", "aria-label": "Your prediction" },
      ...options,
    ),
    verdict,
    rest,
  );
}

/** The lessons that this tab has opened, each as the student left it. @type {Map<string, HTMLElement>} */
const opened = new Map();
/** Who waits for the outcome of each order. @type {Map<string, (outcome: Outcome) => void>} */
const waiting = new Map();
/** @type {Map<string, Outcome>} */
const known = new Map();
/** @type {(name: string, value: unknown) => void} */
let send;

/**
 * The dashboard's component. Streamlit calls it again whenever the page is drawn.
 * @param {{data: {lesson: Lesson, outcome: Outcome | null}, parentElement: HTMLElement,
 *   setStateValue: typeof send}} component
 */
export function component({ data: { lesson, outcome }, parentElement, setStateValue }) {
  send = setStateValue;
  if (outcome) {
    known.set(outcome.order.join(), outcome);
    waiting.get(outcome.order.join())?.(outcome);
  }
  /** @type {Server["run"]} */
  const run = (wanted) =>
    new Promise((resolve) => {
      const found = known.get(wanted.join());
      if (found) return resolve(found);
      waiting.set(wanted.join(), resolve);
      send("order", wanted);
    });
  const element = opened.get(lesson.name) ?? draw(lesson, { run });
  opened.set(lesson.name, element);
  if (element.parentElement === parentElement) return;
  parentElement.querySelector(".sl-lesson")?.remove();
  parentElement.append(element);
}
