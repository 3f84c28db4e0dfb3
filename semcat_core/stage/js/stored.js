// The recording that ships with SemCat. The browser fetches it itself, so it waits for no learner.
/** @import { Stored, Whole } from "./types.js" */

import { decode } from "./packet.js";

/** The recording, with the user's names. @type {(stored: Stored) => Promise<Whole>} */
export async function fetchStored({ address, given }) {
  const response = await fetch(new URL(address, document.baseURI));
  /** @type {Whole} */
  const whole = await decode(new Uint8Array(await response.arrayBuffer()));
  for (const { index, panels } of whole.chunks ?? [])
    for (const [panel, frames] of panels.entries())
      if (frames && given) frames.given = given[index][panel];
  return whole;
}
