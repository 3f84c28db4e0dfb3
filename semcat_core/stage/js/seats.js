// Where words sit within an island. Neighbouring seats are 1 apart.

const RING_GAP = 0.93;
const SHORE = 0.82; // from the outermost seats to the water

/** @type {Map<number, {points: Float32Array, radius: number}>} */
const PLANS = new Map();

/** How many seats fit on a ring. @param {number} radius */
const capacity = (radius) =>
  radius < 0.5 ? 1 : Math.floor(Math.PI / Math.asin(0.5 / radius) + 1e-6);

/** The radii of the rings inside an outer one, from the centre out. @param {number} outer */
function ringsWithin(outer) {
  const radii = [];
  for (let radius = outer; radius > -1e-6; radius -= RING_GAP)
    radii.unshift(radius < 0.5 ? 0 : radius);
  return radii;
}

/**
 * Seats in concentric rings, from the centre out, and the radius of their island. Successive seats
 * are neighbours, so one newcomer moves the others only a little.
 * @param {number} count
 */
export function seats(count) {
  let plan = PLANS.get(count);
  if (plan) return plan;
  let outer = Math.max(Math.sqrt(count / Math.PI) * 0.9 - 0.8, 0);
  /** @param {number[]} radii */
  const total = (radii) => radii.reduce((sum, radius) => sum + capacity(radius), 0);
  while (total(ringsWithin(outer)) < count) outer += 0.02;
  const radii = ringsWithin(outer);
  const points = new Float32Array(2 * count);
  let [seated, room] = [0, total(radii)];
  for (const radius of radii) {
    const here = Math.round(((count - seated) * capacity(radius)) / room);
    for (let n = 0; n < here; n++, seated++) {
      const angle = (2 * Math.PI * (n + 0.5)) / here - 2;
      points[2 * seated] = radius * Math.cos(angle);
      points[2 * seated + 1] = radius * Math.sin(angle);
    }
    room -= capacity(radius);
  }
  plan = { points, radius: outer + (count === 1 ? 0.62 : SHORE) };
  PLANS.set(count, plan);
  return plan;
}
