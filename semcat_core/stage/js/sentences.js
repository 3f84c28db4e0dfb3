// What the stage says about what it shows.
/** @import { Show } from "./show.js" */

import { NEW_CATEGORY, UNMET } from "./film.js";
import { plural, whole } from "./numbers.js";
import { percentage } from "./scene.js";

const LISTED = 3;

/** @param {string[]} items */
const listed = (items) =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;

/** A category's name, after its number where that is known. @type {(show: Show, panel: number, identity: number) => string} */
export function categoryTitle({ film, maps, position }, panel, identity) {
  const exact = film.moments.get(position)?.panels[panel].categories[identity];
  if (exact) return `#${exact[0]} ${exact[1]}`;
  const members = maps.get(panel)?.swarm.layout?.islands.get(identity)?.members;
  return members ? film.name(panel, position, identity, members) : "";
}

/** What a learner did with the latest document. @type {(show: Show, panel: number) => string} */
export function decision(show, panel) {
  const { film, position } = show;
  const choice = film.choice(panel, position);
  if (!choice || choice.chosen === UNMET) return "";
  const title = categoryTitle(show, panel, choice.chosen);
  const percent = choice.candidates.find(({ identity }) => identity === choice.chosen)?.percent;
  const { votes = false, parts = [] } = choice.reasons ?? {};
  const share =
    percent === undefined ? "" : ` (${percentage(percent)}${votes ? " of the vote" : ""})`;
  const words = parts.map(([kind, word]) => (kind === "target" ? "the word itself" : word));
  const reasons = words.length ? `, ${votes ? "led by" : "mostly for"} ${listed(words)}` : "";
  return `Chose ${title ? `“${title}”` : "a category with no island"}${share}${reasons}.`;
}

/** Where a learner would put the word that is asked about. @type {(show: Show, panel: number) => string} */
export function answer(show, panel) {
  const { ghost } = show;
  const choice = ghost?.panels[panel];
  if (!ghost || !choice) return "";
  const title = categoryTitle(show, panel, choice.chosen);
  const elsewhere = choice.chosen === NEW_CATEGORY ? "a new category" : "a category with no island";
  return `Would put ${ghost.word} in ${title ? `“${title}”` : elsewhere}.`;
}

/** What the colours stand for. @param {Show} show */
export function colourKey({ film, colouredBy }) {
  if (colouredBy < 0) return "Colour: gold class, hidden from learners.";
  const when = film.isComplete ? "at the end" : "later in the run";
  return `Colour: category ${when}, in ${film.header.panels[colouredBy].title}.`;
}

/** The gold classes of a word. @type {(show: Show, word: number) => string[]} */
export const classesOf = ({ film }, word) =>
  film.header.classes.filter(({ words }) => words.includes(word)).map(({ name }) => name);

/** Where a learner has some words. @type {(show: Show, panel: number, words: number[]) => string} */
export function whereabouts(show, panel, words) {
  const identities = show.maps.get(panel)?.swarm.layout?.identities ?? [];
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const word of words) {
    if (identities[word] >= 0)
      counts.set(identities[word], (counts.get(identities[word]) ?? 0) + 1);
  }
  const ranked = [...counts].sort((a, b) => b[1] - a[1]);
  if (!ranked.length) return words.length === 1 ? "Not met yet." : "None of them has been met yet.";
  /** @param {number} identity */
  const title = (identity) => `“${categoryTitle(show, panel, identity)}”`;
  if (words.length === 1) return `In ${title(ranked[0][0])}.`;
  if (ranked[0][1] === words.length)
    return `All ${whole(words.length)} are in ${title(ranked[0][0])}.`;
  const parts = ranked
    .slice(0, LISTED)
    .map(([identity, count]) => `${count} in ${title(identity)}`);
  return `In ${plural(ranked.length, "category", "categories")}: ${parts.join(", ")}${ranked.length > LISTED ? ", …" : "."}`;
}

/** The latest chapter, or else the latest landmark of a learner that is shown. @param {Show} show */
export function story({ store, film, maps, position }) {
  const chapter = store.chapters.findLast((each) => each.position <= position);
  const recent = film.landmarks.findLast(
    (each) => each.position <= position && maps.has(each.panel),
  );
  const landmark = store.pick?.kind === "landmark" ? store.pick.landmark : recent;
  const lingers =
    chapter &&
    position - chapter.position <= film.header.length / 20 &&
    store.pick?.kind !== "landmark";
  if (chapter && (lingers || !landmark))
    return { lead: film.axis.at(chapter.position), text: chapter.caption, colour: "#d5395a" };
  if (!landmark) return null;
  const { title, colour } = film.header.panels[landmark.panel];
  return {
    lead: `${title}, ${film.axis.at(landmark.position).toLowerCase()}`,
    text: landmark.sentence,
    colour,
  };
}
