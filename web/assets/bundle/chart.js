// The parts of Chart.js that the pages draw with. The bundler drops the rest.
import {
  BarController, BarElement, CategoryScale, Chart, Legend, LinearScale, LineController, LineElement,
  LogarithmicScale, PointElement, ScatterController, Tooltip,
} from "chart.js";
import { ChoroplethController, ColorScale, GeoFeature, ProjectionScale } from "chartjs-chart-geo";

Chart.register(
  BarController, BarElement, CategoryScale, ChoroplethController, ColorScale, GeoFeature, Legend, LinearScale,
  LineController, LineElement, LogarithmicScale, PointElement, ProjectionScale, ScatterController, Tooltip,
);

export { Chart };
export { feature } from "topojson-client";
