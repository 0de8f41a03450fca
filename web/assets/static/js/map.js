// A map of countries or US states, shaded in classes that hold equally many places.
import { element } from "./dom.js";
import { brief } from "./theme.js";

const projections = { countries: "equalEarth", "us-states": "albersUsa" };

// The map is framed on mainlands, and not on these, or a map of Europe would show the whole world.
const acrossTheDateLine = new Set(["country/RUS", "country/FJI"]);

export async function map({ series: [{ points }], atlas }, theme, canvas) {
  const [{ feature }, response] = await Promise.all([import("../lib/chart.min.js"), fetch(new URL(`../lib/${atlas}.json`, import.meta.url))]);
  const topology = await response.json();
  const byPlace = new Map(points.map((point) => [point.place, point]));
  const data = feature(topology, topology.objects.places).features.map((shape) => {
    const point = byPlace.get(shape.id) ?? { label: shape.properties.name, text: "Not in this answer" };
    return { ...point, feature: shape, value: point.y };
  });
  const framed = data.filter(({ place }) => place && !acrossTheDateLine.has(place));
  const outline = (framed.length > 1 ? framed : data).map(({ feature }) => (atlas === "countries" ? mainland(feature) : feature));
  const classes = classify(points.map(({ y }) => y), theme.shades);
  const shade = ({ raw }) => classes.findLast(({ low }) => raw?.value >= low)?.shade ?? theme.rule;
  canvas.closest("figure").querySelector(".legend").replaceChildren(
    ...classes.map(({ low, high, shade }) => key(shade, low === high ? brief(low) : `${brief(low)} to ${brief(high)}`)),
    key(theme.rule, "Not in this answer"),
  );
  return {
    type: "choropleth",
    data: {
      labels: data.map(({ label }) => label),
      datasets: [{ data, outline, backgroundColor: shade, hoverBackgroundColor: shade, borderColor: theme.paper, borderWidth: 0.5 }],
    },
    options: {
      scales: { projection: { axis: "x", projection: projections[atlas], padding: 6 }, color: { axis: "x", display: false } },
      plugins: { tooltip: { callbacks: { title: ([item]) => item?.raw.label, label: (item) => item.raw.text } } },
    },
  };
}

function mainland(shape) {
  if (shape.geometry.type !== "MultiPolygon") return shape;
  const coordinates = shape.geometry.coordinates.reduce((a, b) => (b[0].length > a[0].length ? b : a));
  return { type: "Feature", geometry: { type: "Polygon", coordinates } };
}

function classify(values, shades) {
  const sorted = values.toSorted((a, b) => a - b);
  const lows = [...new Set(shades.map((_, i) => sorted[Math.floor((i * sorted.length) / shades.length)]))];
  return lows.map((low, i) => ({ low, high: sorted.findLast((value) => !(value >= lows[i + 1])), shade: shades[i] }));
}

function key(shade, words) {
  const node = element("span", {}, words);
  node.style.setProperty("--shade", shade);
  return node;
}
