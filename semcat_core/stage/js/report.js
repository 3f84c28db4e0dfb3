// The host for a report: one HTML file with everything in it. stage/report.html has its elements.

import { GraphView } from "./graph.js";
import { decode, fromBase64, inflate } from "./packet.js";
import { mount } from "./standalone.js";
import { Store } from "./store.js";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

export async function open() {
  const [[place], [frames]] = [all("#stage"), all("#frames")];
  const host = { title: place.dataset.title ?? "", ownsKeys: true };
  const { store } = mount(place, await decode(fromBase64(frames.textContent ?? "")), host);
  for (const link of all("[data-chapter]"))
    link.onclick = () => store.go(Number(link.dataset.chapter));
  for (const holder of all("[data-graph]")) {
    // The file has the edges of one document, so the graph has a store that stays there.
    const scene = JSON.parse(holder.dataset.graph ?? "");
    const { film, length } = store;
    const graph = new GraphView(
      Object.assign(new Store(), { film, length, position: scene.position }),
    );
    holder.append(graph.element);
    graph.open(scene);
  }
  await drawCharts();
}

/** Plotly is in the file only if it has charts, and is compressed. */
async function drawCharts() {
  const [library] = all("#plotly");
  if (!library) return;
  const script = document.createElement("script");
  script.text = new TextDecoder().decode(await inflate(fromBase64(library.textContent ?? "")));
  document.head.append(script);
  const config = {
    displaylogo: false,
    responsive: true,
    typesetMath: false,
    showSendToCloud: false,
  };
  for (const plot of all("[data-figure]")) {
    const { data, layout } = JSON.parse(plot.dataset.figure ?? "");
    Reflect.get(window, "Plotly").newPlot(plot, data, layout, config);
  }
}
