// Small numerical helpers.

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Rises smoothly from 0 to 1 as its argument does. @param {number} t */
export function smooth(t) {
  const u = clamp(t, 0, 1);
  return u * u * (3 - 2 * u);
}

/** A number from 0 to 1 that looks random and depends on the seed alone. @param {number} seed */
export function noise(seed) {
  let hash = Math.imul(seed ^ 0x9e3779b9, 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/**
 * The index of the last item that is at most a value, or -1.
 * @param {ArrayLike<number>} ascending
 * @param {number} value
 */
export function lastAtMost(ascending, value) {
  let [low, high] = [-1, ascending.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (ascending[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}

/** Running totals, beginning with `start`. @param {ArrayLike<number>} counts */
export function offsets(counts, start = 0) {
  const totals = new Int32Array(counts.length + 1).fill(start);
  for (let n = 0; n < counts.length; n++) totals[n + 1] = totals[n] + counts[n];
  return totals;
}

const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** @param {number} value */
export const whole = (value) => WHOLE.format(value);

/** @type {(count: number, one: string, many?: string) => string} */
export const plural = (count, one, many = `${one}s`) =>
  `${whole(count)} ${count === 1 ? one : many}`;
