// A Plotly chart that is updated in place, so that it never blanks and keeps its zoom.
const CONFIG = {
  displaylogo: false,
  typesetMath: false,
  modeBarButtons: [["zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", "resetScale2d"]],
};
const CLEAR = "rgba(0,0,0,0)";

function loadPlotly(src) {
  return (window.semcatPlotly ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src, onerror: reject });
    script.onload = () => resolve(window.Plotly);
    document.head.append(script);
  }));
}

function painted(layout, ink, paper) {
  const modebar = { bgcolor: CLEAR, color: "#8a8f98", activecolor: ink };
  const font = { ...layout.font, color: ink };
  return { ...layout, font, modebar, paper_bgcolor: paper, plot_bgcolor: CLEAR };
}

// A trace may carry labels that each show from some magnification on (views/graph_labels.py).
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

// Figures are saved black on white, whatever the theme, and zoomed as they are shown.
async function saveImage(plot, format, name) {
  const layout = painted({ ...plot.layout, ...plot.layout.meta }, "#222", "#fff");
  layout.font.family = "Helvetica, Arial, sans-serif"; // The page's own font would not go along.
  const figure = { data: plot.data, layout };
  const size = { width: Math.max(plot.clientWidth, 640), height: layout.height };
  const scale = format === "png" ? 3 : 1;
  save(await window.Plotly.toImage(figure, { format, scale, ...size }), `${name}.${format}`);
}

function build(parent) {
  const root = Object.assign(document.createElement("div"), { className: "sc-chart" });
  root.innerHTML = `<div class="sc-caption"><b></b><span>
    <button>SVG</button><button>PNG</button><button>CSV</button></span></div><div></div>`;
  const plot = root.lastElementChild;
  for (const button of root.querySelectorAll("button")) {
    const format = button.textContent.toLowerCase();
    button.title = format === "csv" ? "Download the figure's data" : "Download the figure";
    button.onclick = () =>
      format === "csv" ? root.send("csv", true) : saveImage(plot, format, root.name);
  }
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
    save(URL.createObjectURL(new Blob(["\ufeff", data.csv.text])), `${data.name}.csv`);
  }
}
