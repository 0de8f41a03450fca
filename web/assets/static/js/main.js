// Every page works without scripts. These add streaming, charts and keyboard comforts.
import { drawCharts } from "./charts.js";
import { enhanceBox } from "./box.js";
import { enhanceData } from "./data.js";
import { enhanceReport } from "./report.js";
import { watchActivity } from "./progress.js";

const enhancers = { "#box": enhanceBox, ".report": enhanceReport, ".answer": drawCharts, "#search": watchActivity, "#data": enhanceData };
for (const [selector, enhance] of Object.entries(enhancers)) {
  document.querySelectorAll(selector).forEach((element) => enhance(element));
}

const openMenus = () => document.querySelectorAll(".menu[open]");

document.addEventListener("click", ({ target }) => {
  for (const menu of openMenus()) menu.open = menu.contains(target);
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});
