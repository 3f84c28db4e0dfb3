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
function labelsAtScale(plot, { meta, text }) {
  const axis = plot._fullLayout?.xaxis;
  if (!meta?.labels || !axis) return text;
  const scale = axis.l2p(1) - axis.l2p(0);
  return meta.labels.map((label, n) => (meta.scales[n] <= scale ? label : ""));
}

function relabel(plot) {
  const text = plot.data.map((trace) => trace.meta?.labels && labelsAtScale(plot, trace));
  const stale = text.some((labels, n) => labels && `${labels}` !== `${plot.data[n].text}`);
  if (stale) window.Plotly.restyle(plot, { text });
}

function save(href, download) {
  Object.assign(document.createElement("a"), { href, download }).click();
}

// Figures are saved black on white, whatever the theme, and zoomed as they are shown.
async function saveImage(plot, format, name) {
  const figure = { data: plot.data, layout: painted(plot.layout, "#222", "#fff") };
  const size = { width: Math.max(plot.clientWidth, 640), height: plot.clientHeight };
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
    for (const trace of figure.data) trace.text = labelsAtScale(plot, trace);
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
