// One document as a small scene: its word arrives, the likeliest islands light up, one is chosen.
/** @import { Film } from "./film.js" */
/** @import { IslandMap } from "./island-map.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Theme } from "./colours.js" */

import { NEW_CATEGORY } from "./film.js";
import { clamp, smooth } from "./numbers.js";
import { fitted } from "./painter.js";

/** The share of a scene after which the choice is made, and words may move. */
export const CHOSEN_AT = 0.5;
export const ENTRANCE_HEIGHT = 15; // pixels from the top of the map

/** @typedef {Pick<NonNullable<ReturnType<Film["choice"]>>, "candidates" | "chosen">} Choice */

/** A rounded percentage that claims neither certainty nor impossibility. @param {number} percent */
export const percentage = (percent) =>
  percent > 99 ? ">99%" : percent < 1 ? "<1%" : `${percent}%`;

/**
 * @param {Painter} painter
 * @param {Theme} theme
 * @param {IslandMap} map
 * @param {{word: string, choice: Choice, colour: string, time: number}} scene time is from 0 to 1
 */
export function paintScene(painter, theme, map, { word, choice, colour, time }) {
  const { lens, type } = map;
  const arrived = smooth(time / 0.2);
  const reached = smooth((time - 0.12) / 0.3);
  const decided = smooth((time - CHOSEN_AT) / 0.15);
  const [fromX, fromY] = [lens.width / 2, ENTRANCE_HEIGHT * type * (2 * arrived - 1)];
  const candidates = choice.candidates.filter(
    (each) => each.percent > 0 || each.identity === choice.chosen,
  );
  if (!candidates.some((each) => each.identity === choice.chosen)) {
    candidates.push({ identity: choice.chosen, percent: -1 });
  }

  /** @type {(text: string, x: number, y: number, isFilled: boolean, alpha: number) => number} */
  function pill(text, x, y, isFilled, alpha) {
    const style = { size: Math.round(13 * type), bold: true };
    const shown = fitted(painter, text, style, lens.width / 3);
    const [half, rise] = [painter.measure(shown, style) / 2 + 7 * type, 10 * type];
    const [atX, atY] = [clamp(x, half, lens.width - half), Math.min(y, lens.height - rise)];
    const look = {
      fill: isFilled ? theme.ink : theme.paper,
      stroke: isFilled ? undefined : colour,
      alpha,
    };
    painter.box(atX - half, atY - rise, 2 * half, 2 * rise, rise, look);
    painter.text(shown, atX, atY, {
      ...style,
      colour: isFilled ? theme.paper : theme.ink,
      align: "center",
      alpha,
    });
    return half;
  }

  const badges = [];
  for (const { identity, percent } of candidates) {
    const land = map.swarm.lands.get(identity);
    const isChosen = identity === choice.chosen;
    const alpha = isChosen ? 1 : 1 - 0.45 * decided;
    const text =
      `${isChosen && decided > 0.3 ? "✓ " : ""}${percent < 0 ? "" : percentage(percent)}`.trim();
    if (!land?.members.length) {
      if (identity === NEW_CATEGORY)
        badges.push({ text: `new category ${text}`, x: lens.width, y: fromY, alpha, isChosen });
      continue;
    }
    const [x, y, radius] = [lens.x(land.x), lens.y(land.y), land.goal.radius * lens.pitch + 4];
    // The beam leaves straight down, bends towards the island and stops at its ring.
    const bendY = fromY + Math.max(y - fromY, 0) * 0.6;
    const distance = Math.hypot(x - fromX, y - bendY) || 1;
    const stop = Math.min(radius / distance, 1);
    const [toX, toY] = [x + (fromX - x) * stop, y + (bendY - y) * stop];
    /** @type {(a: number, b: number) => number} */
    const along = (a, b) => a + (b - a) * reached;
    painter.path(
      (pen) => {
        pen.moveTo(fromX, fromY);
        const endY = along(along(fromY, bendY), along(bendY, toY));
        pen.quadraticCurveTo(fromX, along(fromY, bendY), along(fromX, along(fromX, toX)), endY);
      },
      {
        stroke: colour,
        width: (1 + (5 * Math.max(percent, 0)) / 100) * type,
        alpha: 0.6 * alpha * arrived,
      },
    );
    const width = (1.5 + (isChosen ? 1.5 * decided : 0)) * type;
    const dash = isChosen && decided > 0.3 ? undefined : [4, 4];
    painter.circle(x, y, radius + 14 * (1 - reached), {
      stroke: colour,
      width,
      dash,
      alpha: alpha * reached,
    });
    const above = y - radius - 9 * type;
    if (text)
      badges.push({
        text,
        x,
        y: above > 32 * type ? above : y + radius + 9 * type,
        alpha,
        isChosen,
      });
  }
  for (const { text, x, y, alpha, isChosen } of badges.reverse()) {
    pill(text, x, y, isChosen && decided > 0.3, alpha * reached);
  }
  pill(word, fromX, fromY, true, arrived);
}

/**
 * A word that is only asked about: the scene at its end, and a hollow dot at the likeliest island.
 * @param {Painter} painter
 * @param {Theme} theme
 * @param {IslandMap} map
 * @param {{word: string, choice: Choice, colour: string}} ghost
 */
export function paintGhost(painter, theme, map, { word, choice, colour }) {
  paintScene(painter, theme, map, { word: `${word}?`, choice, colour, time: 1 });
  const land = map.swarm.lands.get(choice.chosen);
  if (!land?.members.length) return;
  const { lens, type } = map;
  const x = lens.x(land.x) + land.goal.radius * lens.pitch + 4;
  const look = { fill: theme.paper, stroke: theme.ink, width: 1.6 * type, dash: [3, 2] };
  painter.circle(x, lens.y(land.y), 6 * type, look);
}
