// The maps as tables, for a screen reader and for anyone who prefers them.
/** @import { Show } from "./show.js" */

import { make } from "./dom.js";
import { categoryTitle } from "./sentences.js";

/** A learner's categories, the largest first. @type {(show: Show, panel: number) => {title: string, words: string[], gold: string}[]} */
export function categoriesOf(show, panel) {
  const { words, classes } = show.film.header;
  const lands = [...(show.maps.get(panel)?.swarm.lands.values() ?? [])].filter(
    ({ members }) => members.length,
  );
  lands.sort((a, b) => b.members.length - a.members.length || a.identity - b.identity);
  return lands.map(({ identity, members, main, mainCount }) => ({
    title: categoryTitle(show, panel, identity),
    words: members.map((word) => words[word]),
    gold: classes.length && mainCount ? `${classes[main].name} (${mainCount})` : "",
  }));
}

/** A table for each learner. @param {Show} show */
export function tables(show) {
  const { panels, classes } = show.film.header;
  return [...show.maps.keys()].map((panel) => {
    const headings = [
      "Category",
      "Size",
      "Words",
      ...(classes.length ? ["Commonest gold class"] : []),
    ];
    const rows = categoriesOf(show, panel).map(({ title, words, gold }) => {
      const cells = [`${words.length}`, words.join(", "), gold].slice(0, headings.length - 1);
      return make(
        "tr",
        {},
        make("th", { scope: "row" }, title),
        ...cells.map((cell) => make("td", {}, cell)),
      );
    });
    return make(
      "table",
      {},
      make(
        "caption",
        {},
        `${panels[panel].title}, ${show.film.axis.at(show.position).toLowerCase()}`,
      ),
      make(
        "thead",
        {},
        make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text))),
      ),
      make("tbody", {}, ...rows),
    );
  });
}
