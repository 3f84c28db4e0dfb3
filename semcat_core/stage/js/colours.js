// Colours for many groups, and the inks of the page.

export const GREY = "#8a8f98";
const PALETTE_SIZE = 56;

/** @typedef {{ink: string, paper: string, muted: string, sea: string, line: string, font: string, dark: boolean}} Theme */

/** @param {number[]} channels each from 0 to 255 */
const hex = (channels) =>
  `#${channels.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;

/** The red, green and blue of "#rrggbb" or "rgb(…)". @param {string} colour */
export function channelsOf(colour) {
  if (colour[0] === "#")
    return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return (colour.match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
}

/** @type {(from: string, to: string, share: number) => string} */
export function mix(from, to, share) {
  const other = channelsOf(to);
  return hex(channelsOf(from).map((value, n) => value + (other[n] - value) * share));
}

/** Ottosson's Oklab as sRGB, or null outside that gamut. @param {number[]} lab */
function fromOklab([lightness, a, b]) {
  const l = (lightness + 0.39634 * a + 0.2158 * b) ** 3;
  const m = (lightness - 0.10556 * a - 0.06385 * b) ** 3;
  const s = (lightness - 0.08948 * a - 1.29149 * b) ** 3;
  const linear = [
    4.07674 * l - 3.30771 * m + 0.23097 * s,
    -1.26844 * l + 2.60976 * m - 0.34132 * s,
    -0.0042 * l - 0.70342 * m + 1.70761 * s,
  ];
  if (linear.some((value) => value < 0 || value > 1)) return null;
  return hex(linear.map((v) => 255 * (v < 0.00313 ? 12.92 * v : 1.055 * v ** (1 / 2.4) - 0.055)));
}

/** Colours that show on white and on black, each as far as can be from those before it. */
function distinctColours() {
  const candidates = [];
  for (const lightness of [0.6, 0.5, 0.69, 0.78]) {
    for (const chroma of lightness > 0.65 ? [0.14, 0.095] : [0.14, 0.095, 0.18]) {
      for (let hue = 250; hue < 610; hue += 6) {
        const angle = (hue * Math.PI) / 180;
        const lab = [lightness, chroma * Math.cos(angle), chroma * Math.sin(angle)];
        const colour = fromOklab(lab);
        if (colour) candidates.push({ lab, colour, distance: Number.POSITIVE_INFINITY });
      }
    }
  }
  const chosen = [];
  while (chosen.length < PALETTE_SIZE) {
    const best = candidates.reduce((a, b) => (b.distance > a.distance ? b : a));
    chosen.push(best.colour);
    for (const each of candidates) {
      const [l, a, b] = each.lab.map((value, n) => value - best.lab[n]);
      each.distance = Math.min(each.distance, Math.hypot(0.8 * l, a, b));
    }
  }
  return chosen;
}

const PALETTE = distinctColours();

/**
 * A colour for each group, the most distinct going to the largest. Negative keys are in no group.
 * @param {ArrayLike<number>} keys each word's group
 * @returns {Map<number, string>} by key, the largest group first
 */
export function coloursFor(keys) {
  /** @type {Map<number, number>} */
  const sizes = new Map();
  for (const key of Array.from(keys)) if (key >= 0) sizes.set(key, (sizes.get(key) ?? 0) + 1);
  const ranked = [...sizes].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  return new Map(ranked.map(([key], rank) => [key, PALETTE[rank % PALETTE.length]]));
}

/** @type {(ink: string, paper: string, font: string) => Theme} */
export function themeFrom(ink, paper, font) {
  const dark = channelsOf(ink)[1] > 128;
  const sea = mix(paper, "#5b8fc7", dark ? 0.08 : 0.11);
  const [muted, line] = [mix(ink, paper, 0.32), mix(ink, paper, 0.85)];
  return { ink: mix(ink, ink, 0), paper: mix(paper, paper, 0), muted, sea, line, font, dark };
}

/** The theme that an element is shown in. @param {Element} element */
export function themeOf(element) {
  const { color, backgroundColor, fontFamily } = getComputedStyle(element);
  return themeFrom(color, backgroundColor, fontFamily);
}

/** Saved pictures are dark on white, in a font that every machine has. */
export const PRINT = themeFrom("#1f232b", "#ffffff", "Helvetica, Arial, sans-serif");
