// The lines of text on the stage: the document above the maps, and the narration below them.
/** @import { Show } from "./show.js" */
/** @import { Links } from "./stage.js" */

import { GREY } from "./colours.js";
import { button, changeDetector, make, swatch } from "./dom.js";
import { plural } from "./numbers.js";
import { categoryTitle, classesOf, colourKey, story } from "./sentences.js";

/** The document, with its target marked and the words that decided it underlined. */
export class DocumentStrip {
  words = make("div");
  source = make("div", { className: "sc-source" });
  element = make("div", { className: "sc-document" }, this.words, this.source);
  #changed = changeDetector();

  /** @type {(show: Show, links?: Links) => void} */
  write(show, links) {
    const { film, position, ghost } = show;
    if (!this.#changed(show, position, ghost, film.closeUps.get(position))) return;
    if (ghost) {
      const ignored = ghost.unknown.length
        ? `Ignored as unknown: ${ghost.unknown.join(", ")}. `
        : "";
      this.words.replaceChildren(make("b", {}, "The question: "), ghost.heard);
      this.source.replaceChildren(`${ignored}Nothing is learned. The reasons are below the stage.`);
      this.source.title = this.source.textContent ?? "";
      return;
    }
    const read = film.document(position);
    if (!read) {
      this.words.replaceChildren("Nothing has been read yet. Press Play, or → for one document.");
      this.source.replaceChildren(
        "A document is one mention of a target word, with the words around it.",
      );
      return;
    }
    /** @type {(text: string, kind: string) => HTMLElement} */
    const token = (text, kind) => {
      const element = links
        ? make("a", { className: "sc-link", href: links.word(text) }, text)
        : make("span", {}, text);
      const deciders = [...show.maps.keys()].filter((panel) =>
        film
          .choice(panel, position)
          ?.reasons?.parts.some((part) => part[0] === kind && part[1] === text),
      );
      const lines = deciders.map(
        (panel, n) => `0 ${2.5 * (n + 1)}px ${film.header.panels[panel].colour}`,
      );
      if (lines.length) {
        Object.assign(element.style, { boxShadow: lines.join(), fontWeight: "600" });
        element.title = `Decisive for ${deciders.map((panel) => film.header.panels[panel].title).join(" and ")}`;
      }
      return element;
    };
    const tokens = read.context.map((word) => token(word, "context"));
    tokens.splice(
      read.before,
      0,
      make("mark", {}, token(film.header.words[read.target], "target")),
    );
    this.words.replaceChildren(...tokens.flatMap((each) => [each, " "]));
    const [title, before, target, after] = read.source ?? ["", "", "", ""];
    const opening = before.length > 60 ? `…${[...before].slice(-55).join("")}` : before;
    this.source.replaceChildren(
      target && title ? `${title}: ` : title,
      opening,
      make("b", {}, target),
      after,
    );
    this.source.title = before + target + after;
  }
}

/** One line: what the user waits for or has picked, or else the latest landmark or chapter. */
export class Narration {
  text = make("p");
  key = make("span", { className: "sc-legend" });
  element = make("div", { className: "sc-narration" }, this.text, this.key);

  /** @type {(show: Show, links?: Links) => void} */
  write(show, links) {
    const content = this.#content(show, links);
    const text = content
      .map((part) => (typeof part === "string" ? part : part.textContent))
      .join("");
    if (text !== this.text.title) {
      // A screen reader hears of a change only when the stage is still.
      this.text.ariaLive = show.store.playing ? "off" : "polite";
      this.text.title = text;
      this.text.replaceChildren(...content);
    }
    if (this.key.textContent !== colourKey(show)) this.key.textContent = colourKey(show);
  }

  /** @type {(show: Show, links?: Links) => (Node | string)[]} */
  #content(show, links) {
    const { store, film } = show;
    const { pick, followed } = store;
    const { words, classes, panels } = film.header;
    const clear = button("Clear", () => store.set({ pick: null, followed: null }), "Escape");
    if (store.problem && store.position >= film.frontier) return [make("b", {}, store.problem)];
    if (store.position > film.frontier) {
      return [
        `Learning on to ${film.axis.at(store.position).toLowerCase()}… `,
        button("Stop here", () => store.go(film.frontier)),
      ];
    }
    if (store.playing && store.position === film.frontier) return ["Waiting for the learners…"];
    if (pick?.kind === "class") {
      const { name, words: members } = classes[pick.number];
      const dot = swatch(show.colouring.colours.get(pick.number) ?? GREY);
      return [
        dot,
        "The gold class ",
        make("b", {}, name),
        ` has ${plural(members.length, "word")}. `,
        clear,
      ];
    }
    if (pick?.kind === "category") {
      const members = show.picked();
      if (!members) return ["The category that you picked has no words at this document. ", clear];
      const title = make("b", {}, categoryTitle(show, pick.panel, pick.identity));
      const listed = members
        .slice(0, 40)
        .map((word) => words[word])
        .join(", ");
      return [
        clear,
        swatch(panels[pick.panel].colour),
        title,
        ` has ${plural(members.length, "word")}: ${listed}`,
      ];
    }
    if (followed !== null && !pick) {
      const text = words[followed];
      const name = make(
        "b",
        {},
        links ? make("a", { className: "sc-link", href: links.word(text) }, text) : text,
      );
      const gold = classesOf(show, followed).join(", ");
      return [
        "Following ",
        name,
        gold && ` (${gold})`,
        ". The ticks under the timeline are its moves. ",
        clear,
      ];
    }
    const told = story(show);
    if (!told) return ["Hover over a word, click an island, or scroll to zoom in."];
    return [swatch(told.colour), make("b", {}, told.text), make("small", {}, ` ${told.lead}`)];
  }
}
