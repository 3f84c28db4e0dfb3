// A Plotly chart that is updated in place, so that it never blanks and keeps its zoom.
const CONFIG = {
  displaylogo: false,
  typesetMath: false,
  modeBarButtons: [["zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", "resetScale2d"]],
};
const CLEAR = "rgba(0,0,0,0)";
const MENU_STYLE = `
  .sc-download { font-size: 0.75rem; white-space: nowrap; }
  .sc-download summary { cursor: pointer; opacity: 0.7; list-style: none; }
  .sc-download summary::after { content: " ▾" / ""; }
  .sc-download > div {
    position: absolute; right: 0; z-index: 1002; display: grid; padding: 0.25rem;
    background: var(--st-background-color); border: 1px solid #8a8f9866; border-radius: 6px;
  }
  .sc-chart .sc-download button {
    padding: 0.2rem 0.6rem; font-size: 0.875rem; opacity: 1; text-align: left;
    color: inherit; background: none; border: 0; cursor: pointer;
  }`;

function loadPlotly(src) {
  window.semcatPlotly ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src, onerror: reject });
    script.onload = () => resolve(window.Plotly);
    document.head.append(script);
  });
  return window.semcatPlotly;
}

function painted(layout, ink, paper) {
  const modebar = { bgcolor: CLEAR, color: "#8a8f98", activecolor: ink };
  const font = { ...layout.font, color: ink };
  return { ...layout, font, modebar, paper_bgcolor: paper, plot_bgcolor: CLEAR };
}

// A trace may carry labels that each show from some magnification on (figures/graph/labels.py).
function labelsAt(scale, { labels, scales }) {
  return labels.map((label, n) => (scales[n] <= scale ? label : ""));
}

function scaleOf({ _fullLayout: { xaxis } }) {
  return xaxis.l2p(1) - xaxis.l2p(0);
}

// The scale that a layout will most likely be drawn at. A right guess saves drawing twice.
function comingScale(plot, layout) {
  const same = ["uirevision", "width", "height"].every((key) => plot.layout?.[key] === layout[key]);
  const span = ({ range }) => range[1] - range[0];
  const fitted = Math.min(layout.width / span(layout.xaxis), layout.height / span(layout.yaxis));
  return same ? scaleOf(plot) : fitted;
}

function relabel(plot) {
  const text = plot.data.map(({ meta }) => meta?.labels && labelsAt(scaleOf(plot), meta));
  const stale = text.some((labels, n) => labels && `${labels}` !== `${plot.data[n].text}`);
  if (stale) window.Plotly.restyle(plot, { text });
}

function save(href, download) {
  Object.assign(document.createElement("a"), { href, download }).click();
}

// On the page a long legend scrolls. A picture cannot, so it grows until the legend fits.
async function makeRoomForLegend(data, layout) {
  const draft = document.body.appendChild(document.createElement("div"));
  draft.style.cssText = "position: fixed; top: 0; visibility: hidden";
  try {
    await window.Plotly.newPlot(draft, data, structuredClone(layout), { staticPlot: true });
    const { legend, showlegend } = draft._fullLayout;
    if (!showlegend || !legend) return;
    const hidden = Math.max(legend._height - legend._effHeight, 0);
    if (!hidden) return;
    layout.height += legend.orientation === "h" ? legend._height : hidden + 60;
    layout.legend = { ...layout.legend, maxheight: layout.height };
  } finally {
    window.Plotly.purge(draft);
    draft.remove();
  }
}

// Figures are saved black on white, whatever the theme, and zoomed as they are shown.
async function saveImage(plot, format, name) {
  const layout = painted({ ...plot.layout, ...plot.layout.meta }, "#222", "#fff");
  layout.font.family = "Helvetica, Arial, sans-serif"; // The page's own font would not go along.
  layout.width = Math.max(plot.clientWidth, 640);
  await makeRoomForLegend(plot.data, layout);
  const options = { format, scale: format === "png" ? 3 : 1 };
  const size = { width: layout.width, height: layout.height };
  const image = await window.Plotly.toImage({ data: plot.data, layout }, { ...options, ...size });
  save(image, `${name}.${format}`);
}

function fillMenu(root, tables) {
  const menu = root.querySelector("details");
  if (menu.dataset.tables === `${tables}`) return;
  menu.dataset.tables = `${tables}`;
  const item = (textContent, act) =>
    Object.assign(document.createElement("button"), {
      textContent,
      onclick: () => {
        menu.open = false;
        act();
      },
    });
  const picture = (format) =>
    item(format.toUpperCase(), () => saveImage(root.lastElementChild, format, root.name));
  const table = (name) =>
    item(name === "data" ? "CSV" : `CSV of the ${name}`, () => root.send("csv", name));
  menu.lastElementChild.replaceChildren(picture("svg"), picture("png"), ...tables.map(table));
}

function build(parent) {
  const root = Object.assign(document.createElement("div"), { className: "sc-chart" });
  root.innerHTML = `<style>${MENU_STYLE}</style>
    <div class="sc-caption" style="position: relative"><b></b>
    <details class="sc-download"><summary>Download</summary><div></div></details></div><div></div>`;
  const plot = root.lastElementChild;
  const menu = root.querySelector("details");
  menu.onkeydown = ({ key }) => {
    if (key === "Escape") menu.open = false;
  };
  // Safari gives a pressed button no focus, so the pointer tells whether the menu was left.
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (!menu.contains(relatedTarget) && !menu.matches(":hover")) menu.open = false;
  });
  new ResizeObserver(() => {
    const { clientWidth: width, clientHeight: height, layout } = plot;
    if (width && layout && (width !== layout.width || height !== layout.height)) root.draw();
  }).observe(plot);
  // Streamlit repaints its theme without telling components, but the ink's transition does.
  root.addEventListener("transitionend", (event) => event.target === root && root.draw());
  return parent.appendChild(root);
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".sc-chart") ?? build(parentElement);
  const plot = root.lastElementChild;
  const changed = root.figure !== data.figure || root.revision !== data.revision;
  Object.assign(root, { send: setTriggerValue, name: data.name });
  Object.assign(root, { figure: data.figure, revision: data.revision });
  root.querySelector("b").textContent = data.title;
  fillMenu(root, data.tables);
  plot.style.height = `${data.height}px`;
  root.draw = async () => {
    const Plotly = await loadPlotly(data.plotly);
    if (!plot.isConnected) return;
    const figure = JSON.parse(root.figure);
    const layout = painted(figure.layout, getComputedStyle(root).color, CLEAR);
    Object.assign(layout, { uirevision: root.revision, width: plot.clientWidth || undefined });
    layout.height = plot.clientHeight || layout.height;
    for (const trace of figure.data) {
      if (trace.meta?.labels) trace.text = labelsAt(comingScale(plot, layout), trace.meta);
    }
    await Plotly.react(plot, figure.data, layout, { ...CONFIG, scrollZoom: data.scrollZoom });
    relabel(plot);
    plot.removeAllListeners("plotly_relayout");
    plot.on("plotly_relayout", () => relabel(plot));
    plot.removeAllListeners("plotly_click");
    plot.on("plotly_click", ({ points }) => {
      const value = points[0]?.customdata;
      if (data.clickable && value != null) root.send("click", { value });
    });
  };
  if (changed) root.draw();
  if (data.csv && data.csv.id !== root.saved) {
    root.saved = data.csv.id;
    save(URL.createObjectURL(new Blob(["\ufeff", data.csv.text])), `${data.csv.name}.csv`);
  }
}
