// Draws the charts that the server describes in data-chart attributes (view.Chart).
import { map } from "./map.js";
import { brief, readTheme, tick } from "./theme.js";

const kinds = { line, bars, scatter, map };
const drawn = new Set();
const longestLabel = 28;
const yearSteps = [1 / 12, 1 / 4, 1 / 2, 1, 2, 5, 10, 20, 50, 100];
const mostYearTicks = 7;

export function drawCharts(root) {
  for (const canvas of root.querySelectorAll("canvas[data-chart]")) {
    if (!drawn.has(canvas)) draw(canvas);
  }
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => drawn.forEach(draw));

async function draw(canvas) {
  drawn.add(canvas);
  const [{ Chart }] = await Promise.all([import("../lib/chart.min.js"), document.fonts.ready]);
  const spec = JSON.parse(canvas.dataset.chart);
  const theme = readTheme(canvas);
  Object.assign(Chart.defaults, { color: theme.muted, borderColor: theme.rule, animation: false, maintainAspectRatio: false });
  Object.assign(Chart.defaults.font, { family: theme.sans, size: 12 });
  Object.assign(Chart.defaults.plugins.legend, { display: false, position: "bottom", align: "start" });
  Object.assign(Chart.defaults.plugins.legend.labels, { usePointStyle: true, boxHeight: 7 });
  Object.assign(Chart.defaults.plugins.tooltip, { displayColors: false, padding: 10 });
  Chart.defaults.plugins.tooltip.callbacks.title = ([item]) => item?.raw.label;
  Chart.defaults.plugins.tooltip.callbacks.label = (item) => item.raw.text;
  const config = await kinds[spec.kind](spec, theme, canvas);
  Chart.getChart(canvas)?.destroy();
  new Chart(canvas, config);
  canvas.classList.add("drawn");
}

function valueAxis({ title, log } = {}) {
  return {
    type: log ? "logarithmic" : "linear",
    title: { display: Boolean(title), text: log ? `${title} (log scale)` : title },
    border: { display: false },
    ticks: { maxTicksLimit: 7, callback: (value) => (log && Math.log10(value) % 1 ? null : tick(value)) },
  };
}

function line({ series, stated, y }, theme) {
  const datasets = series.map(({ name, points }, i) => {
    const colour = theme.series[i % theme.series.length];
    const style = { borderColor: colour, backgroundColor: colour, borderWidth: 2, pointRadius: points.length > 24 ? 0 : 2.5 };
    return { label: name, data: points, order: 1, clip: false, ...style };
  });
  if (stated) {
    const style = { borderColor: theme.tone, backgroundColor: theme.tone, pointStyle: "rectRot", pointRadius: 6, pointHoverRadius: 7 };
    datasets.push({ label: "As written", data: [stated], clip: false, ...style });
  }
  return {
    type: "line",
    data: { datasets },
    options: {
      interaction: { mode: "nearest", intersect: false },
      layout: { padding: { top: 8, right: 10 } },
      scales: { x: yearAxis(datasets), y: { ...valueAxis(y), grace: "5%" } },
      plugins: { legend: { display: datasets.length > 1 } },
    },
  };
}

// yearAxis counts years, so that a gap in a series takes its true width.
function yearAxis(datasets) {
  const years = datasets.flatMap(({ data }) => data.map(({ x }) => x));
  const [min, max] = [years.reduce((a, b) => Math.min(a, b)), years.reduce((a, b) => Math.max(a, b))];
  const steps = years.every(Number.isInteger) ? yearSteps.filter(Number.isInteger) : yearSteps;
  const step = steps.find((step) => (max - min) / step <= mostYearTicks) ?? max - min;
  const first = Math.ceil(min / step);
  const ticks = Array.from({ length: Math.floor(max / step) - first + 1 }, (_, i) => ({ value: (first + i) * step }));
  return { type: "linear", min, max, grid: { display: false }, ticks: { callback: yearAndMonth }, afterBuildTicks: (axis) => (axis.ticks = ticks) };
}

function yearAndMonth(year) {
  if (Number.isInteger(year)) return String(year);
  return new Date(Math.floor(year), Math.round((year % 1) * 12)).toLocaleDateString("en", { month: "short" });
}

function bars({ series: [{ points }], y }, theme, canvas) {
  canvas.parentElement.style.height = `${points.length * 1.75 + 4}rem`;
  const shorten = (label) => (label.length > longestLabel ? `${label.slice(0, longestLabel - 1)}…` : label);
  return {
    type: "bar",
    data: {
      labels: points.map(({ label }) => label),
      datasets: [{ data: points, parsing: { xAxisKey: "y", yAxisKey: "label" }, backgroundColor: theme.series[0], borderRadius: 2 }],
    },
    options: {
      indexAxis: "y",
      layout: { padding: { right: 44 } },
      scales: { x: valueAxis(y), y: { grid: { display: false }, ticks: { autoSkip: false, callback: (i) => shorten(points[i].label) } } },
    },
    plugins: [{ id: "values", afterDatasetsDraw: (chart) => labelBars(chart, points, theme) }],
  };
}

function labelBars(chart, points, theme) {
  Object.assign(chart.ctx, { font: `12px ${theme.sans}`, fillStyle: theme.muted, textAlign: "left", textBaseline: "middle" });
  chart.getDatasetMeta(0).data.forEach((bar, i) => chart.ctx.fillText(brief(points[i].y), Math.max(bar.x, bar.base) + 6, bar.y));
}

function scatter({ series: [{ points }], x, y }, theme) {
  return {
    type: "scatter",
    data: { datasets: [{ data: points, backgroundColor: `${theme.series[0]}99`, borderWidth: 0, pointRadius: 4 }] },
    options: { interaction: { mode: "nearest" }, scales: { x: valueAxis(x), y: valueAxis(y) } },
  };
}
