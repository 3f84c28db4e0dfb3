// The host for a notebook, by anywidget. stage/widget.py is its other half.

import { decode } from "./packet.js";
import { mount } from "./standalone.js";

const RESTING = 300; // milliseconds at a document before the kernel hears of it

/**
 * @typedef {{get: (name: string) => any, set: (name: string, value: unknown) => void,
 *   save_changes: () => void, on: (event: string, listener: () => void) => void}} Model
 */

/** @param {{model: Model, el: HTMLElement}} widget */
export async function render({ model, el }) {
  /** @type {DataView} */
  const { buffer, byteOffset, byteLength } = model.get("_packet");
  const packet = new Uint8Array(buffer, byteOffset, byteLength);
  const { store } = mount(el, await decode(packet), { title: model.get("title") });
  const follow = () => store.go(model.get("position"));
  follow();
  model.on("change:position", () => model.get("position") !== store.position && follow());
  let timer = 0;
  const tell = () => {
    model.set("position", store.position);
    model.save_changes();
  };
  store.watch(() => {
    clearTimeout(timer);
    if (!store.playing && store.position !== model.get("position"))
      timer = window.setTimeout(tell, RESTING);
  });
  return () => store.set({ playing: false });
}
